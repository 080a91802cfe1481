"""Time each operation through REST, GraphQL and the pages, on a small and a large database."""

import re
import time
from collections.abc import Callable, Iterator
from functools import cache, partial
from random import Random
from statistics import median, quantiles
from typing import Any

import httpx
from graphene.utils.str_converters import to_camel_case

from benchmarks.crowd import FORTNIGHT, Crowd
from games.operations.registry import all_operations
from tests.fixtures.any_move import choose, stop_in
from tests.fixtures.graphql import SCHEMA, everything

REQUESTS = 60
OPERATIONS = {operation.run.__name__: operation for operation in all_operations()}

type Request = Callable[[], httpx.Response]
type Way = Callable[..., Request]


def rest(client: httpx.Client, name: str, /, **given: Any) -> Request:
    operation = OPERATIONS[name]
    path = re.sub(r"<\w+:(\w+)>", lambda part: given.pop(part[1]), operation.path)
    place = "params" if operation.method == "GET" else "json"
    return partial(client.request, operation.method, f"/{path}", **{place: given})


@cache
def _query(name: str, given: tuple[str, ...]) -> str:
    """It asks for every field, as REST gives them. A list's are asked for once, as `nodes`."""
    operation, called = OPERATIONS[name], to_camel_case(name)
    root = SCHEMA.query_type if operation.method == "GET" else SCHEMA.mutation_type
    field = root.fields[called]
    names = {argument.out_name: spelled for spelled, argument in field.args.items()}
    declared = " ".join(f"${each}: {field.args[names[each]].type}" for each in given)
    passed = " ".join(f"{names[each]}: ${each}" for each in given)
    wanted = everything(field.type)
    if operation.paged:
        wanted = f"{{nodes {everything(field.type.fields['nodes'].type)}}}"
    text = f"{root.name.lower()}({declared}) {{{called}({passed}) {wanted}}}"
    return text.replace("()", "")


def _as_enums(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _as_enums(inner) for name, inner in value.items()}
    if isinstance(value, list):
        return [*map(_as_enums, value)]
    return value.upper() if isinstance(value, str) and re.fullmatch("[a-z_]+", value) else value


def graphql(client: httpx.Client, name: str, /, **given: Any) -> Request:
    body = {"query": _query(name, (*given,)), "variables": _as_enums(given)}
    return partial(client.post, client.base_url.join("/graphql"), json=body)


def operations(crowd: Crowd, ask: Way) -> Iterator[tuple[str, Request]]:
    """One round. What a request needs is made before it is yielded, and so is not timed."""
    service, luck, me = crowd.service, Random(), crowd.client
    ada, bob = crowd.guests[:2]
    yield "create a match", ask(ada, "create_match", seats=3)
    lobby = ada.post("/matches", json={"seats": 3, "visibility": "public"}).json()
    yield "join", ask(bob, "join_room", code=lobby["code"])
    yield "public matches (50)", ask(me, "public_matches", stage="playing")
    match = stop_in("turn", [ada, bob], luck, clock=FORTNIGHT, first=0)
    move = choose(ada.get(f"/matches/{match['id']}").json()["you"]["options"], luck)
    yield "move", ask(ada, "make_move", id=match["id"], prompt=match["prompt"], move=move)
    yield "send chat", ask(ada, "send_chat", id=match["id"], text="Good luck!")
    yield "read chat", ask(bob, "chat_messages", id=match["id"])
    yield "read a match", ask(me, "match", id=crowd.any_public_match(luck))
    yield "my matches (50)", ask(me, "my_matches")
    yield "events (200)", ask(me, "events", id=crowd.long_match)
    yield "record", ask(me, "record", id=crowd.long_match)
    yield "profile", ask(me, "player", id=crowd.regular_id)
    yield "leaderboard", ask(me, "leaderboard", pace="correspondence")
    with service.guest("Quick") as newcomer:
        yield "quick match", ask(newcomer, "enter_quick_match")


def pages(crowd: Crowd) -> Iterator[tuple[str, Request]]:
    lobby = crowd.client.post("/matches", json={"seats": 3}).json()["id"]
    paths = {
        "front page": "/",
        "lobby": f"/m/{lobby}",
        "table": f"/m/{crowd.any_public_match(Random())}",
        "public matches": "/watch",
        "my matches": "/matches",
        "replay": f"/m/{crowd.long_match}/replay",
        "fairness check": f"/m/{crowd.long_match}/fairness",
        "profile": f"/players/{crowd.regular_id}",
        "leaderboard": "/leaderboard?pace=correspondence",
        "quick match": "/quick",
        "dashboard": "/admin/",
        "dashboard's matches": "/admin/games/match/",
        "dashboard's players": "/admin/accounts/player/",
    }
    for name, path in paths.items():
        yield name, partial(crowd.browser.get, path)
    crowd.client.post(f"/matches/{lobby}/cancel").raise_for_status()


def export(crowd: Crowd) -> Iterator[tuple[str, Request]]:
    """It grows with the player's own matches, so the first has as many on both databases."""
    for name, client in (("export", crowd.guests[0]), ("the regular's export", crowd.client)):
        yield name, partial(crowd.browser.get, client.post("/me/export").json()["url"])


def _milliseconds(request: Request) -> float:
    began = time.perf_counter()
    answer = request().raise_for_status()
    taken = 1000 * (time.perf_counter() - began)
    assert answer.url.path != "/graphql" or "errors" not in answer.json(), answer.text
    return taken


def measure(small: Crowd, large: Crowd) -> None:
    ways = {
        "REST": partial(operations, ask=rest),
        "GraphQL": partial(operations, ask=graphql),
        "page": pages,
        "zip": export,
    }
    print("| operation | way | small: median | large: median | large: p95 | large / small |")
    for way, one_round in ways.items():
        taken: dict[str, tuple[list[float], list[float]]] = {}
        # Taking turns spreads any disturbance over both.
        for _ in range(1 + (4 if one_round is export else REQUESTS)):
            for which, crowd in enumerate((small, large)):
                for name, request in one_round(crowd):
                    taken.setdefault(name, ([], []))[which].append(_milliseconds(request))
        for name, ((_, *on_small), (_, *on_large)) in taken.items():
            less, more, p95 = median(on_small), median(on_large), quantiles(on_large, n=20)[-1]
            print(f"| {name} | {way} | {less:.1f} | {more:.1f} | {p95:.1f} | {more / less:.2f} |")
