import random
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from graphene.utils.str_converters import to_camel_case
from graphql import graphql_sync

from accounts import access
from accounts.tokens import add_personal_token
from games.operations.registry import Call
from tests.fixtures.any_move import choose
from tests.fixtures.graphql import SCHEMA, ask, everything, post, refusal
from tests.fixtures.matches import Table, api
from tests.fixtures.players import make_guest

pytestmark = pytest.mark.django_db

MOVE = """
mutation($id: ID!, $prompt: Int!, $move: MoveInput!) {
  makeMove(match: $id, prompt: $prompt, move: $move) {
    match { status prompt you { options { type cards choose { target card position cards } } } }
  }
}
"""
LOOK = "query($id: ID!) { match(id: $id) { prompt table { waitingOn } you { hand } } }"
OPTIONS = """
query($id: ID!) {
  match(id: $id) { prompt you { options { type cards choose { target card position cards } } } }
}
"""


def comparable(value):
    """A document of either API, less what tells the two apart."""
    if isinstance(value, dict):
        kept = {to_camel_case(k): v for k, v in value.items() if v is not None and k != "now"}
        return {name: comparable(inner) for name, inner in kept.items()}
    if isinstance(value, list):
        return [*map(comparable, value)]
    return value.lower() if isinstance(value, str) else value


def without_nulls(option):
    kept = {name: value for name, value in option.items() if value is not None}
    return kept | ({"choose": without_nulls(kept["choose"])} if "choose" in kept else {})


def test_a_guest_plays_a_whole_match_by_copying_options():
    ada, bob = make_guest("Ada"), make_guest("Bob")
    create = "mutation { createMatch(rules: {preset: MODERN, imploding: true}) {match {id code}} }"
    match = ask(ada, create)["match"]
    join = "mutation($code: String!) { joinRoom(code: $code) { match { status } } }"
    assert ask(bob, join, code=f" {match['code'].lower()} ")["match"]["status"] == "PLAYING"
    luck, status = random.Random(1), "PLAYING"
    while status == "PLAYING":
        for player in (ada, bob):
            seen = ask(player, OPTIONS, id=match["id"])
            if options := [*map(without_nulls, seen["you"]["options"])]:
                move = choose(options, luck)
                made = ask(player, MOVE, id=match["id"], prompt=seen["prompt"], move=move)
                status = made["match"]["status"]
    assert status == "FINISHED"


def test_answers_mirror_rest_and_agree_with_graphql_cores_own_executor(clock):
    table = Table(3, rules={"preset": "modern", "imploding": True})
    ada = table.players[0]
    call = Call(access.from_token(ada.token), {})

    def compare(field, rest, selection):
        query = f"{{ {field.replace('ID', f'"{table.id}"')} {selection} }}"
        ours, stock = post(ada, query).json(), graphql_sync(SCHEMA, query, context_value=call)
        assert ours == stock.formatted
        assert comparable(*ours["data"].values()) == comparable(rest)

    compare("match(id: ID)", table.view(), everything("Match"))
    table.stack(hands=["favor skip", "nope", "nope"]).move(0, "play", cards=["favor"], target=1)
    compare("match(id: ID)", table.view(), everything("Match"))
    table.play_out()
    events = {"nodes": table.events()}
    compare("events(match: ID, first: 1000)", events, f"{{ nodes {everything('Event')} }}")
    compare("record(match: ID)", table.call(0, "GET", "/record"), everything("Record"))
    compare(
        "cards(theme: DOGS)", api(ada, "GET", "cards?theme=dogs")["results"], everything("CardInfo")
    )


def test_aliases_fragments_and_directives():
    table = Table(2)
    query = """
    query($id: ID!, $brief: Boolean = false) {
      it: match(id: $id) { __typename ...Seats seats { who: name } version @skip(if: $brief) }
    }
    fragment Seats on Match { seats { ... on Seat { seat } } }
    """
    seats = [{"seat": 0, "who": "Ada"}, {"seat": 1, "who": "Bob"}]
    brief = {"__typename": "Match", "seats": seats}
    for _ in range(2):
        assert ask(table.players[0], query, id=table.id, brief=True) == brief
        assert ask(table.players[0], query, id=table.id) == brief | {"version": table.game.version}


def test_create_guest_gives_a_token_that_works():
    made = ask(None, 'mutation { createGuest(name: " Zoë ") { token player { name guest } } }')
    assert made["player"] == {"name": "Zoë", "guest": True}
    assert access.from_token(made["token"]).is_guest


def test_orders_that_are_left_out_or_null_stay():
    table = Table(2)
    change = """
    mutation($id: ID!, $attack: NopeOrder, $theft: NopeOrder) {
      setOrders(match: $id, attack: $attack, theft: $theft) { attack theft }
    }
    """
    ask(table.players[0], change, id=table.id, attack="NOPE")
    orders = ask(table.players[0], change, id=table.id, attack=None, theft="GUARD")
    assert orders == {"attack": "NOPE", "theft": "GUARD"}


def test_null_is_kept_where_it_means_something(guest):
    create = (
        "mutation { createMatch(clock: {turn: null, window: null}) {match {clock {turn window}}} }"
    )
    assert ask(guest, create)["match"]["clock"] == {"turn": None, "window": 86400}


def test_an_idempotency_key_gives_the_same_match_again(guest):
    create = "mutation($key: String) { createMatch(idempotencyKey: $key) { match { id } } }"
    first, again, other = (ask(guest, create, key=key) for key in ("a", "a", "b"))
    assert first == again != other


def test_refusals_carry_the_rest_code():
    table = Table(2).safe()
    ada, bob = table.players
    draw = {"id": table.id, "prompt": table.game.prompt, "move": {"type": "DRAW"}}
    assert refusal(bob, MOVE, **draw)["code"] == "illegal_move"
    assert refusal(ada, MOVE, **draw | {"prompt": 99})["code"] == "stale_prompt"
    assert refusal(None, MOVE, **draw)["code"] == "unauthorized"
    assert refusal(make_guest(), LOOK, id=table.id)["code"] == "not_found"
    assert ask(ada, MOVE, **draw) == ask(ada, MOVE, **draw)
    resign = "mutation($id: ID!) { resign(match: $id) { match { status } } }"
    assert ask(bob, resign, id=table.id) == {"match": {"status": "FINISHED"}}


def test_scopes_hold():
    table = Table(2)
    ada = table.players[0]
    ada.headers = {"Authorization": f"Bearer {add_personal_token(ada, 'Reader', ['read'])[1]}"}
    assert ask(ada, LOOK, id=table.id)["table"] == {"waitingOn": [0]}
    draw = {"id": table.id, "prompt": table.game.prompt, "move": {"type": "DRAW"}}
    assert refusal(ada, MOVE, **draw)["code"] == "missing_scope"


def test_one_refused_field_leaves_the_others(guest):
    answer = post(guest, '{ match(id: "nonsense") { id } cards { id } }').json()
    assert answer["data"]["match"] is None
    assert {"id": "SEE_THE_FUTURE"} in answer["data"]["cards"]
    assert [(e["path"], e["extensions"]) for e in answer["errors"]] == [
        (["match"], {"code": "not_found"})
    ]


@pytest.mark.parametrize(
    ("query", "field"),
    [
        ("{ myMatches(first: 0) { nodes { id } } }", "first"),
        ("{ myMatches(first: 2000000000) { nodes { id } } }", "first"),
        ('{ myMatches(after: "nonsense") { nodes { id } } }', "after"),
        ("mutation { createMatch(rules: {handSize: 99}) { match { id } } }", "rules.handSize"),
    ],
)
def test_a_bad_argument_is_named_as_the_schema_spells_it(guest, query, field):
    refused = refusal(guest, query)
    assert (refused["code"], refused["errors"][0]["field"]) == ("invalid", field)
    assert refused["message"].startswith(f"{field}: ")


def test_arguments_that_no_rest_path_could_hold_are_not_found():
    table = Table(2, seats=3)
    ada = table.players[0]
    remove = "mutation($id: ID!) { removeSeat(match: $id, seat: -1) { match { id } } }"
    assert refusal(ada, remove, id=table.id)["code"] == "not_found"
    assert len(table.game.seats) == 2
    for code in ("", "\0", "\ud800"):
        look = "query($code: String!) { room(code: $code) { id } }"
        assert refusal(ada, look, code=code)["code"] == "not_found"


def test_connections_page_through_a_list(guest):
    made = {api(guest, "POST", "matches")["id"] for _ in range(5)}
    query = """
    query($after: String) {
      myMatches(first: 2, after: $after) {
        edges { cursor node { id } } pageInfo { hasNextPage endCursor }
      }
    }
    """
    pages = [ask(guest, query)]
    while pages[-1]["pageInfo"]["hasNextPage"]:
        pages.append(ask(guest, query, after=pages[-1]["pageInfo"]["endCursor"]))
    edges = [edge for page in pages for edge in page["edges"]]
    assert sorted(edge["node"]["id"] for edge in edges) == sorted(made)
    assert ask(guest, query, after=edges[0]["cursor"])["edges"] == edges[1:3]


def test_a_page_of_50_matches_takes_as_many_statements_as_a_page_of_one(
    settings, guest, django_assert_num_queries
):
    settings.KITTENS_RATE_SCALE = 100
    for _ in range(50):
        api(guest, "POST", "matches", {"seats": 3, "bots": ["easy"]})
    query = f"query($n: Int) {{ myMatches(first: $n) {{ nodes {everything('Match')} }} }}"
    for size in (1, 50):
        with django_assert_num_queries(3):
            assert len(ask(guest, query, n=size)["nodes"]) == size


def test_a_move_takes_the_same_statements_as_over_rest():
    table = Table(2).safe()
    table.move(0, "draw")
    statements = []
    for who, send in [
        (
            1,
            lambda p, n: api(
                p, "POST", f"matches/{table.id}/moves", n | {"move": {"type": "draw"}}
            ),
        ),
        (0, lambda p, n: ask(p, MOVE, id=table.id, **n, move={"type": "DRAW"})),
    ]:
        prompt = {"prompt": table.game.prompt}
        with CaptureQueriesContext(connection) as captured:
            send(table.players[who], prompt)
        statements.append([re.match(r"\s*\w+", each["sql"])[0] for each in captured])
    assert statements[0] == statements[1] != []
