"""A change to a match while it is being worked out. Nothing is stored until it is complete."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any
from uuid import UUID

from games.clocks import Moment
from games.engine.events import Event
from games.engine.options import Move
from games.engine.orders import Orders
from games.engine.table import Table
from games.matches.game import Game, Wait
from games.models import FollowUp

Kind = FollowUp.Kind


@dataclass(frozen=True, slots=True)
class Entry:
    """One version in the log: a row of `Step`."""

    version: int
    prompt: int
    at: datetime
    events: list[Event]
    seat: int | None = None
    by: str = ""
    move: Move | None = None
    orders: dict[str, Orders] | None = None


class Draft:
    def __init__(self, before: Game) -> None:
        self.before = before
        self.game = replace(
            before, revision=before.revision + 1, table=before.table and before.table.copy()
        )
        self.at = datetime.fromtimestamp(round(time.time(), 3), UTC)
        self.now: Moment = self.at.timestamp()
        self.entries: list[Entry] = []
        self.follow_ups: list[tuple[str, UUID | None]] = []
        # Other writes that belong in the same transaction.
        self.also: list[Callable[[], object]] = []

    @property
    def rearranged(self) -> bool:
        """Whether more has changed than an ordinary move changes."""
        game, before = self.game, self.before
        same = game.setup is before.setup and game.seats is before.seats
        return not same or game.status != before.status or bool(self.also)

    @property
    def changed(self) -> bool:
        return bool(self.entries) or self.rearranged or self.game != self._untouched()

    def _untouched(self) -> Game:
        return replace(self.before, revision=self.game.revision)

    def set_up(self, **changes: Any) -> None:
        self.game.setup = replace(self.game.setup, **changes)

    def set_seat(self, seat: int, **changes: Any) -> None:
        seats = self.game.seats
        if (sitter := replace(seats[seat], **changes)) != seats[seat]:
            self.game.seats = (*seats[:seat], sitter, *seats[seat + 1 :])

    def set_wait(self, **changes: Any) -> None:
        self.game.wait = replace(self.game.wait, **changes)

    def notice(self, kind: str, **fields: int | None) -> None:
        """Tell the table of something that is not a move."""
        self.log([{"type": kind, **fields}], self.game.prompt)

    def log(self, events: list[Event], prompt: int, **move: Any) -> None:
        self.game.version += 1
        self.entries.append(Entry(self.game.version, prompt, self.at, events, **move))

    def step(
        self, seat: int | None, move: Move, by: str, play: Callable[[Table], list[Event]]
    ) -> None:
        """Let the engine change the table, and log what came of it."""
        game, table = self.game, self.game.running()
        prompt, orders = table.prompt, {str(n): table.orders[n].copy() for n in game.reordered}
        self.log(play(table), prompt, seat=seat, by=by, move=move, orders=orders or None)
        game.reordered = ()
        if table.prompt != prompt:
            self.ask()

    def ask(self) -> None:
        """Start the clock of a new prompt, or end the match if there is none."""
        game, table = self.game, self.game.running()
        sleeps = [(seat, sleep) for seat in table.waiting_on if (sleep := game.seats[seat].sleep)]
        game.wait = Wait(self.now, (*sleeps,), paused_at=game.wait.paused_at)
        if table.phase == "over":
            self.end("finished", Kind.FINISHED)
            self.follow_ups.append((Kind.SCORE, None))

    def end(self, status: str, kind: str) -> None:
        self.game.status, self.game.ended_at = status, self.at
        self.set_up(paused_by="")
        self.set_wait(paused_at=None)
        self.tell_all(kind)

    def tell_all(self, kind: str) -> None:
        self.follow_ups += [(kind, player) for player in self.game.players]

    def remind_the_awaited(self) -> None:
        """Leave word for those whom a correspondence match has begun to wait for."""
        game, before = self.game, self.before
        if game.setup.live:
            return
        told = before.awaited_people if game.wait.since == before.wait.since else []
        movers = [entry.seat for entry in self.entries if entry.by == "player"]
        for seat in game.awaited_people:
            if seat not in told or game.prompt != before.prompt:
                kind = Kind.ASKED_AGAIN if seat in movers else Kind.ASKED
                self.follow_ups.append((kind, game.seats[seat].player))
