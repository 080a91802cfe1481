"""What the live API would send a seat, made without a server."""

from collections.abc import Sequence
from uuid import UUID

from games.bots.offline import glance
from games.bots.scripted import Match
from games.engine.events import Event, cut
from games.engine.narration import narrate
from games.engine.table import Table


class Feed:
    def __init__(self, table: Table, commitment: str, levels: Sequence[str | None]) -> None:
        self._table, self._commitment, self._levels = table, commitment, levels
        self._names = [f"Seat {seat}" for seat in range(len(levels))]
        self._versions = [table.events]
        self._seen: list[list[Event]] = [[] for _ in levels]
        self._read = [0] * len(levels)
        self.add = self._versions.append

    def bare(self, seat: int) -> list[Event]:
        """The seat's events without their words, which no house bot reads."""
        self._seen[seat] += [event for _, event in self._unread(seat)]
        return self._seen[seat]

    def narrated(self, seat: int) -> list[Event]:
        seen = self._seen[seat]
        for version, event in self._unread(seat):
            if event.get("cards"):
                event["cards"] = event["cards"].copy()
            text = narrate(event, self._names, self._table.rules.theme)
            seen.append({"version": version, **event, "text": text})
        return seen.copy()

    def _unread(self, seat: int) -> list[tuple[int, Event]]:
        read, self._read[seat] = self._read[seat], len(self._versions)
        return [
            (version, cut(event, seat))
            for version, events in enumerate(self._versions[read:], read + 1)
            for event in events
        ]

    def document(self, seat: int) -> Match:
        return glance(self._table, seat) | {
            "id": str(UUID(self._commitment[:32])),
            "version": len(self._versions),
        }
