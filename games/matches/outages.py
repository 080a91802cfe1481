"""Time when no web server answered, which every clock gets back."""

import time
from bisect import bisect_right
from operator import itemgetter

from accounts.connections import run
from games.clocks import Moment, Span
from games.models import Outage

BEAT_SECONDS = 0.5
# A longer silence is an outage.
LONGEST_GAP = 3
# No prompt outlasts this many, and older ones are not worth their memory.
_MOST_KEPT = 1000

_LAST_OUTAGE = "(SELECT max(id) FROM games_outage)"
_BEAT = f"""
WITH last AS (SELECT at FROM games_heartbeat FOR UPDATE),
gap AS (
    INSERT INTO games_outage (begins, ends) SELECT at, to_timestamp(%(now)s) FROM last
    WHERE at < to_timestamp(%(now)s - {LONGEST_GAP}) RETURNING id
)
INSERT INTO games_heartbeat AS beat (id, at)
SELECT 1, greatest(to_timestamp(%(now)s), (SELECT at FROM last))
ON CONFLICT (id) DO UPDATE SET at = excluded.at
RETURNING coalesce((SELECT id FROM gap), {_LAST_OUTAGE})
"""
_READ = f"SELECT (SELECT date_part('epoch', at) FROM games_heartbeat), {_LAST_OUTAGE}"


class Outages:
    """This process's copy of the outages, so that working out a deadline needs no query."""

    def __init__(self) -> None:
        self.latest: int | None = None
        self._spans: list[Span] = []

    def after(self, moment: Moment) -> list[Span]:
        return self._spans[bisect_right(self._spans, moment, key=itemgetter(1)) :]

    def beat(self) -> None:
        """Note that this process is serving."""
        [(latest,)] = run(_BEAT, {"now": time.time()})
        self._catch_up(latest)

    def served_until(self) -> Moment:
        """The latest moment by which a player could have moved. No later deadline may expire."""
        [(beat, latest)] = run(_READ)
        self._catch_up(latest)
        return min(time.time(), (beat or 0) + 2 * BEAT_SECONDS)

    def _catch_up(self, latest: int | None) -> None:
        if latest != self.latest:
            rows = Outage.objects.order_by("-id")[:_MOST_KEPT]
            self._spans = sorted((row.begins.timestamp(), row.ends.timestamp()) for row in rows)
            self.latest = latest


outages = Outages()
