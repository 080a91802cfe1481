"""Measure `kittens up`: its start, its idling, a match's storage, and its memory under a soak.

uv run python -m benchmarks.footprint [--soak SECONDS]
"""

import tempfile
import time
from argparse import ArgumentParser
from pathlib import Path
from random import Random
from statistics import median

import psycopg

from tests.fixtures.any_move import stop_in
from tests.fixtures.deployment import family
from tests.fixtures.service import Service, wait_until

IDLE_SECONDS = 30
_STORED = "SELECT sum(pg_total_relation_size(relid))::bigint FROM pg_stat_user_tables"


def megabytes(service: Service, kind: str = "") -> float:
    processes = [each for each in family(service.process.pid) if each.name().startswith(kind)]
    return sum(each.memory_full_info().pss for each in processes) / 1e6


def cpu_seconds(service: Service) -> float:
    return sum(sum(each.cpu_times()[:4]) for each in family(service.process.pid))


def seconds_to_start(service: Service) -> float:
    greetings = service.output().count("is ready at")
    began = time.monotonic()
    with service:
        wait_until(lambda: service.output().count("is ready at") > greetings)
        return time.monotonic() - began


def stored_bytes(service: Service) -> int:
    with psycopg.connect(service.database_url, autocommit=True) as database:
        database.execute("VACUUM")
        return database.execute(_STORED).fetchone()[0]


def soak(service: Service, seconds: int) -> None:
    players, luck = [service.guest(name) for name in "ABCD"], Random(1)
    empty, matches, began = stored_bytes(service), 0, time.monotonic()
    for tenth in range(1, 11):
        while time.monotonic() < began + seconds * tenth / 10:
            # With a stream open, so that what streams keep is counted too.
            with players[0].stream("GET", "/stream") as stream:
                stream.raise_for_status()
                stop_in("over", players, luck, seats=4)
            matches += 1
        whole, postgres = megabytes(service), megabytes(service, "postgres")
        print(f"{matches:6} matches: Python {whole - postgres:.0f} MB, Postgres {postgres:.0f} MB")
    each = (stored_bytes(service) - empty) / matches
    print(f"A finished four-seat match: {each / 1000:.0f} KB with its indexes")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--soak", type=int, default=600, metavar="SECONDS")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        service = Service(Path(folder))
        service.log.touch()
        first, *later = (seconds_to_start(service) for _ in range(4))
        print(f"Ready in {first:.1f} s at first, then {median(later):.1f} s (median of three)")
        with service:
            time.sleep(10)
            before = cpu_seconds(service)
            time.sleep(IDLE_SECONDS)
            share = (cpu_seconds(service) - before) / IDLE_SECONDS
            print(f"Idle: {megabytes(service):.0f} MB PSS, {share:.1%} of a core")
            if args.soak:
                soak(service, args.soak)


if __name__ == "__main__":
    main()
