"""Counts of requests, in memory that the web processes of one server share."""

import mmap
from bisect import bisect_left

KINDS = ("move", "graphql", "api", "page")
BUCKETS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, float("inf"))

# A process's row holds its open streams, and then for each kind its buckets, seconds and failures.
_SECONDS, _FAILURES = len(BUCKETS), len(BUCKETS) + 1
_START = {kind: 1 + number * (_FAILURES + 1) for number, kind in enumerate(KINDS)}
_WIDTH = 1 + len(KINDS) * (_FAILURES + 1)


class Tally:
    """Made before the fork. Each process writes only its own row, so none needs a lock."""

    def __init__(self, processes: int) -> None:
        self._cells = memoryview(mmap.mmap(-1, processes * _WIDTH * 8)).cast("d")
        self._row = self._cells[:_WIDTH]

    def take_row(self, number: int) -> None:
        self._row = self._cells[number * _WIDTH :][:_WIDTH]
        # The streams of a process that died went with it.
        self._row[0] = 0

    def add_streams(self, change: int) -> None:
        self._row[0] += change

    def add_request(self, kind: str, seconds: float, failed: bool) -> None:
        start = _START[kind]
        self._row[start + bisect_left(BUCKETS, seconds)] += 1
        self._row[start + _SECONDS] += seconds
        self._row[start + _FAILURES] += failed

    def streams(self) -> float:
        return self._total(0)

    def buckets(self, kind: str) -> list[float]:
        return [self._total(_START[kind] + number) for number in range(len(BUCKETS))]

    def seconds(self, kind: str) -> float:
        return self._total(_START[kind] + _SECONDS)

    def failures(self, kind: str) -> float:
        return self._total(_START[kind] + _FAILURES)

    def _total(self, column: int) -> float:
        return sum(self._cells[column::_WIDTH])
