"""Deadline arithmetic. Times are seconds since the epoch, and are always passed in."""

import heapq
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

type Moment = float
type Span = tuple[Moment, Moment]

NEVER = math.inf
MINUTES_A_DAY = 24 * 60


@dataclass(frozen=True, slots=True)
class Sleep:
    """Sleeping hours, in minutes after midnight on the player's own wall clock."""

    zone: str
    begins: int
    ends: int

    @property
    def minutes(self) -> int:
        return (self.ends - self.begins) % MINUTES_A_DAY

    def nights(self, since: Moment) -> Iterator[Span]:
        """Every night, from the last one that could cover `since`."""
        today = datetime.fromtimestamp(since, ZoneInfo(self.zone))
        midnight = today.replace(hour=0, minute=0, second=0, microsecond=0, fold=0)
        # Sums within one zone follow the wall clock, so a night may gain or lose an hour.
        bedtime = midnight + timedelta(days=-1, minutes=self.begins)
        while True:
            begins = bedtime.timestamp()
            yield begins, max(begins, (bedtime + timedelta(minutes=self.minutes)).timestamp())
            bedtime += timedelta(days=1)

    def awake_from(self, moment: Moment) -> Moment:
        """The moment itself, or the end of the night that it falls in."""
        begins, ends = next(night for night in self.nights(moment) if night[1] > moment)
        return ends if begins <= moment else moment


def deadline(
    start: Moment, allowance: float, stops: Iterable[Span] = (), sleep: Sleep | None = None
) -> Moment:
    """When a clock runs out that stands still during `stops` and sleep. They may overlap."""
    spans: Iterable[Span] = sorted(stops)
    if sleep:
        spans = heapq.merge(spans, sleep.nights(start))
    for begins, ends in spans:
        if start == NEVER or begins >= start + allowance:
            break
        if ends > start:
            allowance -= max(0, begins - start)
            start = ends
    return start + allowance


def overlap(spans: Iterable[Span], within: Span) -> float:
    """How many seconds of some separate spans lie within another."""
    return sum(max(0, min(ends, within[1]) - max(begins, within[0])) for begins, ends in spans)
