"""What the live API would send a seat, made without a server.

The match is a private, live one among guests' programs and house bots. A test plays one both ways.
"""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from uuid import UUID

from games.bots.offline import glance
from games.bots.scripted import Match
from games.engine.events import Event, cut
from games.engine.narration import narrate
from games.engine.table import Table

_CLOCK = {"turn": 45, "window": 5}
_ALLOWED = {name: timedelta(seconds=seconds) for name, seconds in _CLOCK.items()}


class Feed:
    def __init__(self, table: Table, commitment: str, levels: Sequence[str | None]) -> None:
        self._table = table
        self._names = [f"Seat {seat}" for seat in range(len(levels))]
        self._versions = [[{"type": "joined", "seat": seat}] for seat in range(len(levels))]
        self._versions.append(table.events)
        self.add = self._versions.append
        self._seen: list[list[Event]] = [[] for _ in levels]
        self._read = [0] * len(levels)
        self._sitters = [
            {
                "name": self._names[seat],
                "bot": level,
                "player": None if level else str(UUID(int=seat + 1)),
                "guest": not level,
                "stand_in": None,
                "vacation_until": None,
            }
            for seat, level in enumerate(levels)
        ]
        self._settled: Match = {
            "id": str(UUID(commitment[:32])),
            "code": "AREN44",
            "status": "playing",
            "commitment": commitment,
            "created_at": _stamp(datetime.now(UTC)),
            "ended_at": None,
            "capacity": len(levels),
            "pace": "live",
            "visibility": "private",
            "rated": False,
            "vacations": False,
            "stand_ins": False,
            "chat": "text",
            "host": 0,
            "first": None,
            "paused_by": None,
            "rematch": None,
        }

    def bare(self, seat: int) -> list[Event]:
        """The seat's events without their words, which no house bot reads."""
        self._seen[seat] += [event for _, event in self._unread(seat)]
        return self._seen[seat]

    def whole(self, seat: int) -> tuple[Match, list[Event]]:
        """The match document and the events. Changing them changes nothing at the table."""
        table, seen, moment = self._table, self._seen[seat], datetime.now(UTC)
        now = _stamp(moment)
        for version, event in self._unread(seat):
            if event.get("cards"):
                event["cards"] = event["cards"].copy()
            event["text"] = narrate(event, self._names, table.rules.theme)
            event["version"], event["at"] = version, now
            seen.append(event)

        match = self._settled | glance(table, seat)
        match["version"], match["prompt"] = len(self._versions), table.prompt
        match["now"], match["clock"] = now, _CLOCK.copy()
        allowed = _ALLOWED["window" if table.phase == "window" else "turn"]
        match["table"]["deadline"] = _stamp(moment + allowed)
        match["you"]["salt"] = ""
        for shown, sitter in zip(match["seats"], self._sitters, strict=True):
            shown |= sitter
        return match, seen.copy()

    def _unread(self, seat: int) -> list[tuple[int, Event]]:
        read, self._read[seat] = self._read[seat], len(self._versions)
        return [
            (version, cut(event, seat))
            for version, events in enumerate(self._versions[read:], read + 1)
            for event in events
        ]


def _stamp(moment: datetime) -> str:
    return moment.isoformat().replace("+00:00", "Z")
