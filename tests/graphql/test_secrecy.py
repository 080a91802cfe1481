"""Every path of the schema is asked twice, in two matches that differ only in their secrets."""

import json
from contextlib import ExitStack, contextmanager
from random import Random

import pytest
from django.db import transaction
from graphql import get_named_type, is_required_argument

from games.engine.cards import CARDS
from games.engine.redraw import redraw
from games.matches.store import changes_a_match
from games.models import Step
from tests.fixtures.graphql import SCHEMA, everything, post, socket
from tests.fixtures.matches import Table
from tests.fixtures.players import make_account

# Written out here, so that a slip in the engine's own table cannot excuse itself.
SECRET_FIELDS = {
    "dealt": "cards",
    "drew": "card",
    "peeked": "cards",
    "buried": "position",
    "gave": "card",
    "stole": "card",
}
ADA, BOB, OPPONENT, EXPLODED = range(4)


def a_match_full_of_secrets(visibility):
    """Ada and Bob have had each kind of secret, and a window waits for Ada."""
    people = [make_account(name, f"{name}@example.org") for name in ("ada", "bob", "cy", "di")]
    table = Table(*people, first=EXPLODED, visibility=visibility)
    hands = ["defuse see_the_future favor tabby tabby nope", "attack skip calico nope", "skip", ""]
    table.stack(hands, "kitten kitten sphynx tuxedo siamese shuffle kitten")
    table.call(BOB, "PUT", "/orders", {"theft": "pass"})
    table.move(EXPLODED, "draw")
    table.move(ADA, "play", cards=["see_the_future"])
    table.move(ADA, "play", cards=["favor"], target=BOB)
    table.move(BOB, "give", card="calico")
    table.move(ADA, "play", cards=["tabby", "tabby"], target=BOB)
    table.move(ADA, "draw")
    table.move(ADA, "bury", position=3)
    table.move(BOB, "draw")
    table.move(OPPONENT, "play", cards=["skip"])
    assert table.view()["table"]["waiting_on"] == [ADA]
    assert {event["type"] for event in table.events()} >= SECRET_FIELDS.keys()
    return table


@changes_a_match
def redeal(draft, seat):
    draft.game.table = table = redraw(draft.game.table, seat, Random(1))
    for other in {ADA, BOB} - {seat}:
        table.orders[other] = table.orders[other] | {"theft": "guard", "favor": "cheapest"}


def rewrite_the_log(match, seat):
    def another(secret):
        if isinstance(secret, list):
            return [*map(another, secret)]
        return secret + 1 if isinstance(secret, int) else next(c for c in CARDS if c != secret)

    for step in Step.objects.filter(match=match):
        for event in step.events:
            field = SECRET_FIELDS.get(event["type"])
            if field and (seat is None or seat not in (event["seat"], event.get("target"))):
                event[field] = another(event[field])
        Step.objects.filter(match=match, version=step.version).update(events=step.events)


def requests(table):
    """One for each query, and for each mutation that is aimed at a match, with all its fields."""
    known = {
        "match": f'"{table.id}"',
        "id": f'"{table.id}"',
        "code": f'"{table.code}"',
        "player": f'"{table.players[ADA].id}"',
        "prompt": table.game.prompt,
        "move": "{type: NOPE}",
    }
    for kind, root in (("query", SCHEMA.query_type), ("mutation", SCHEMA.mutation_type)):
        for name, field in root.fields.items():
            if kind == "mutation" and not {"match", "code"} & field.args.keys():
                continue
            arguments = " ".join(
                f"{each}: {known.get(each) or any_value(argument.type)}"
                for each, argument in field.args.items()
                if is_required_argument(argument)
            )
            called = f"{name}({arguments})" if arguments else name
            yield name, f"{kind} {{ {called} {everything(field.type)} }}"


def any_value(kind):
    kind = get_named_type(kind)
    return next(iter(getattr(kind, "values", ())), {"Int": "0"}.get(kind.name, '"ada"'))


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def walk(table, viewer):
    answers = {}
    for name, query in requests(table):
        with undone():
            answers[name] = post(viewer, query).json()
        # A request that did not get as far as its operation would prove nothing.
        assert "data" in answers[name], answers[name]
    return answers


def differences(table, viewer, seat):
    before = walk(table, viewer)
    redeal(table.id, seat)
    rewrite_the_log(table.id, seat)
    after = walk(table, viewer)
    return before, {name for name in before if before[name] != after[name]}


@pytest.mark.parametrize("role", ["opponent", "exploded", "spectator", "stranger", "outsider"])
def test_no_path_gives_a_secret_away(clock, settings, role):
    settings.KITTENS_RATE_SCALE = 100
    table = a_match_full_of_secrets("private" if role == "outsider" else "public")
    seat = {"opponent": OPPONENT, "exploded": EXPLODED}.get(role)
    viewer = table.players[seat] if seat else None if role == "stranger" else make_account()
    answers, changed = differences(table, viewer, seat)
    assert changed == set()
    assert (answers["match"]["data"]["match"] is None) == (role == "outsider")
    for secret in (table.game.seed, "ada@example.org", table.players[ADA].token):
        assert secret not in json.dumps(answers)


def test_the_walk_notices_a_seat_that_sees_secrets(clock):
    table = a_match_full_of_secrets("public")
    assert differences(table, table.players[ADA], None)[1] >= {"match", "myMatches", "events"}


def test_subscriptions_tell_each_viewer_only_what_the_queries_do(server):
    ada, opponent, out, spectator = map(server.guest, ("Ada", "Bob", "Cy", "Di"))
    match = ada.post("/matches", json={"seats": 3, "first": 0, "visibility": "public"}).json()
    for player in (opponent, out):
        player.post(f"/rooms/{match['code']}/join")
    path, where = f"/matches/{match['id']}", f'"{match["id"]}"'
    prompt = out.post(f"{path}/resign").json()["prompt"]
    follow = f"subscription {{ matchChanged(id: {where}, after: 0) {everything('MatchChange')} }}"
    look = f"{{ match(id: {where}) {everything('Match')} events(match: {where}) "
    look += f"{{ nodes {everything('Event')} }} }}"
    with ExitStack() as stack:
        viewers = (opponent, out, spectator, None)
        sockets = [stack.enter_context(socket(server, viewer)) for viewer in viewers]
        for opened in sockets:
            opened.subscribe(follow)
        earlier = [opened.next()["events"] for opened in sockets]
        ada.post(f"{path}/moves", json={"prompt": prompt, "move": {"type": "draw"}})
        for opened, events in zip(sockets, earlier, strict=True):
            told = opened.next()
            opened.subscribe(look, called="2")
            asked = opened.receive()["payload"]["data"]
            assert events + told["events"] == asked["events"]["nodes"]
            assert told["match"] == asked["match"] | {"now": told["match"]["now"]}
