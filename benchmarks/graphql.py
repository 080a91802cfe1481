"""Compare the server's CPU for a move over GraphQL with that for one over REST.

uv run python -m benchmarks.graphql [--moves 3000]
"""

import tempfile
import time
from argparse import ArgumentParser
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

import httpx

from tests.fixtures.any_move import choose
from tests.fixtures.deployment import family
from tests.fixtures.service import Service

type Json = dict[str, Any]
type Sender = Callable[[httpx.Client, str, int, Json], None]

ROUNDS, TARGET = 5, 1.4
OPTIONS = "options { type cards choose { target card position cards } }"
BRIEF = f"status prompt you {{ {OPTIONS} }}"
WHOLE = f"""
id code status version prompt now commitment pace clock {{ turn window }}
rules {{ preset handSize attacks nopes pairs triples fives imploding theme }}
seats {{ seat name bot alive cards defused place }}
table {{
  phase turn turnsOwed attacked direction waitingOn deadline deck bombs faceUpOnTop discard
  buried {{ seat drawsSince }} pending {{ seat cards target card nopes }}
}}
you {{ seat hand known {{ position card }} risk {OPTIONS} }}
"""


def over_rest(player: httpx.Client, match: str, prompt: int, move: Json) -> None:
    player.post(f"/matches/{match}/moves", json={"prompt": prompt, "move": move}).raise_for_status()


def over_graphql(fields: str, player: httpx.Client, match: str, prompt: int, move: Json) -> None:
    query = (
        "mutation($id: ID!, $prompt: Int!, $move: MoveInput!) "
        f"{{ makeMove(match: $id, prompt: $prompt, move: $move) {{ match {{ {fields} }} }} }}"
    )
    variables = {"id": match, "prompt": prompt, "move": in_capitals(move)}
    url = player.base_url.join("/graphql")
    answer = player.post(url, json={"query": query, "variables": variables}).json()
    assert "errors" not in answer, answer


def in_capitals(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: in_capitals(inner) for name, inner in value.items()}
    if isinstance(value, list):
        return [*map(in_capitals, value)]
    return value.upper() if isinstance(value, str) else value


def cpu_clocks(service: Service) -> list[int]:
    """Linux's clock for each process, as `clock_getcpuclockid` gives it. /proc is too coarse."""
    return [~process.pid << 3 | 2 for process in family(service.process.pid)]


def cost(service: Service, players: list[httpx.Client], send: Sender, moves: int) -> float:
    """Milliseconds of CPU in all the service's processes for a move, less the reads between."""
    clocks = cpu_clocks(service)
    luck, spent, made = Random(1), 0, 0
    while made < moves:
        match = players[0].post("/matches", json={"seats": len(players)}).json()
        for player in players[1:]:
            match = player.post(f"/rooms/{match['code']}/join").json()
        path = f"/matches/{match['id']}"
        while waiting := players[0].get(path).json()["table"]["waiting_on"]:
            player = players[waiting[0]]
            seen = player.get(path).json()
            move = choose(seen["you"]["options"], luck)
            before = sum(map(time.clock_gettime_ns, clocks))
            send(player, match["id"], seen["prompt"], move)
            spent += sum(map(time.clock_gettime_ns, clocks)) - before
            made += 1
    return spent / made / 1e6


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=3000, help="for each way")
    moves = parser.parse_args().moves // ROUNDS
    ways: dict[str, Sender] = {
        "REST": over_rest,
        "GraphQL, the next options": partial(over_graphql, BRIEF),
        "GraphQL, the match document": partial(over_graphql, WHOLE),
    }
    with tempfile.TemporaryDirectory() as folder, Service(Path(folder)) as service:
        players = [*map(service.guest, "ABCD")]
        # The ways take turns, so that a busy moment hits all alike. The first round warms up.
        _, *rounds = [
            {way: cost(service, players, send, moves) for way, send in ways.items()}
            for _ in range(1 + ROUNDS)
        ]
    ratios = {way: median(each[way] / each["REST"] for each in rounds) for way in ways}
    for way, ratio in ratios.items():
        print(f"{way}: {median(each[way] for each in rounds):.2f} ms, {ratio:.2f} times REST")
    if max(ratios.values()) > TARGET:
        raise SystemExit(f"That is over {TARGET}.")


if __name__ == "__main__":
    main()
