"""Measure the memory of idle streams, and how soon a move reaches the other seats.

uv run python -m benchmarks.streams [--streams 10000]
"""

import resource
import socket
import tempfile
import time
from argparse import ArgumentParser
from contextlib import ExitStack
from pathlib import Path
from random import Random
from statistics import quantiles

import httpx

from benchmarks.footprint import cpu_seconds, megabytes
from tests.fixtures.any_move import choose, stop_in
from tests.fixtures.service import Service
from tests.fixtures.streams import listening

PER_MATCH = 4


def open_idle_streams(service: Service, count: int, stack: ExitStack) -> None:
    for _ in range(count // 100):
        with service.guest("Idle") as player:
            for _ in range(100 // PER_MATCH):
                match = player.post("/matches", json={"bots": ["easy"], "first": 0}).json()
                request = (
                    f"GET /api/v1/matches/{match['id']}/stream HTTP/1.1\r\nHost: 127.0.0.1\r\n"
                    f"Authorization: {player.headers['Authorization']}\r\n\r\n"
                )
                for _ in range(PER_MATCH):
                    line = stack.enter_context(
                        socket.create_connection(("127.0.0.1", service.port))
                    )
                    line.sendall(request.encode())
                    assert line.recv(12) == b"HTTP/1.1 200"


def delays(players: list[httpx.Client], luck: Random) -> list[float]:
    """For each move of a match, the milliseconds from sending it until every seat has heard."""
    match, taken = stop_in("turn", players, luck, pace="live"), []
    path = f"/matches/{match['id']}"
    with ExitStack() as stack:
        streams = [stack.enter_context(listening(each, f"{path}/stream")) for each in players]
        views = [next(stream).data["match"] for stream in streams]
        while waiting := views[0]["table"]["waiting_on"]:
            view = views[waiting[0]]
            body = {"prompt": view["prompt"], "move": choose(view["you"]["options"], luck)}
            began = time.perf_counter()
            players[waiting[0]].post(f"{path}/moves", json=body).raise_for_status()
            views = [next(stream).data["match"] for stream in streams]
            taken.append(1000 * (time.perf_counter() - began))
            time.sleep(0.01)
    return taken


def report_delays(service: Service, when: str) -> None:
    players, luck, taken = [*map(service.guest, "ABCD")], Random(1), []
    while len(taken) < 1500:
        taken += delays(players, luck)
    cuts = quantiles(taken, n=100)
    print(f"A move reaches four seats {when}: p50 {cuts[49]:.1f} ms, p99 {cuts[98]:.1f} ms")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--streams", type=int, default=10_000)
    count = parser.parse_args().streams
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (count + 1000, most))
    with tempfile.TemporaryDirectory() as folder:
        with Service(Path(folder), "--workers", "2") as service:
            report_delays(service, "on two web processes")
        with Service(Path(folder)) as service, ExitStack() as stack:
            report_delays(service, "on one")
            before = megabytes(service)
            open_idle_streams(service, count, stack)
            spent = cpu_seconds(service)
            time.sleep(30)
            share, after = (cpu_seconds(service) - spent) / 30, megabytes(service)
            print(f"{count} idle streams: {after - before:.0f} MB more, {after:.0f} MB in all")
            print(f"With them the service idles at {share:.1%} of a core")
            report_delays(service, "beside them")


if __name__ == "__main__":
    main()
