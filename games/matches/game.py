"""A match in memory: its settings, who sits at it, its table and its clock."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any
from uuid import UUID

from accounts.refusals import NOT_FOUND, UNAUTHORIZED, Code, Refusal
from games.clocks import Moment, Sleep
from games.engine.orders import Orders
from games.engine.rules import PRESETS, Rules
from games.engine.table import Table

NOT_SEATED = Code("not_seated", 403, "You have no seat in this match.")
NOT_HOST = Code("not_host", 403, "Only the host may do that.")
WRONG_STATUS = Code("wrong_status", 409, "The match is not at the stage where that can be done.")

# The `bot` of a seat that a bot account plays through the API.
EXTERNAL = "external"
CHAT_MODES = ("text", "phrases", "off")
STAND_IN_REASONS = ("missed", "host", "vacation", "moderator")

_STAGES = {
    "lobby": "has not started",
    "playing": "has started and is not over",
    "finished": "has finished",
    "cancelled": "was cancelled",
}


@dataclass(frozen=True, slots=True)
class Setup:
    """What seldom changes."""

    rules: Rules = PRESETS["classic"]
    capacity: int = 2
    pace: str = "correspondence"
    visibility: str = "private"
    turn_seconds: int | None = 86400
    window_seconds: int = 86400
    first: int | None = None
    rated: bool = False
    vacations: bool = True
    # Until the host chooses, these two follow the pace and the visibility.
    stand_ins: bool | None = None
    chat: str = ""
    host: int | None = 0
    # "host", "moderator", or empty.
    paused_by: str = ""
    # A rematch keeps seats for the old table.
    held_for: tuple[UUID, ...] = ()
    # Those whom the host removed.
    barred: tuple[UUID, ...] = ()
    rematch: UUID | None = None

    @property
    def live(self) -> bool:
        return self.pace == "live"

    @property
    def public(self) -> bool:
        return self.visibility == "public"

    @property
    def allows_vacations(self) -> bool:
        return self.vacations and not self.live

    @property
    def uses_stand_ins(self) -> bool:
        return self.public or not self.live if self.stand_ins is None else self.stand_ins

    @property
    def chat_mode(self) -> str:
        return self.chat or ("phrases" if self.public else "text")


@dataclass(frozen=True, slots=True)
class Away:
    """A vacation."""

    begins: Moment
    ends: Moment
    stand_in: bool


@dataclass(frozen=True, slots=True)
class Sitter:
    """Who has a seat. It copies what a move needs of the player, to spare reading their row."""

    # None for a house bot, and once the account is deleted.
    player: UUID | None
    name: str
    # In force until the deal. After it the table keeps them.
    orders: Orders
    guest: bool = False
    bot: str = ""
    salt: str = ""
    sleep: Sleep | None = None
    away: Away | None = None
    # Why the `normal` bot plays this seat, if it does.
    stand_in: str = ""
    # Clocks that ran out: in a row, and in all.
    misses: int = 0
    timeouts: int = 0

    @property
    def house_bot(self) -> bool:
        return self.bot not in ("", EXTERNAL)

    @property
    def present(self) -> bool:
        """Whether a player, not one of our bots, answers for the seat."""
        return self.player is not None and not self.stand_in


@dataclass(frozen=True, slots=True)
class Wait:
    """The clock of the present prompt, or of the lobby."""

    since: Moment
    # By seat, the sleeping hours as they were when it began: moving them cannot stretch it.
    sleeps: tuple[tuple[int, Sleep], ...] = ()
    # Pauses (seat None) and vacations that have ended since.
    stops: tuple[tuple[int | None, Moment, Moment], ...] = ()
    paused_at: Moment | None = None


@dataclass(slots=True)
class Game:
    """Threads share one, so only a `Draft`'s own copy is ever changed."""

    id: UUID
    code: str
    seed: str
    created_at: datetime
    wait: Wait
    setup: Setup
    seats: tuple[Sitter, ...] = ()
    status: str = "lobby"
    ended_at: datetime | None = None
    # Public, and raised by what the table can see.
    version: int = 0
    # Private, and raised by every write.
    revision: int = 0
    table: Table | None = None
    # The seats whose orders changed since the last move. The next one logs them.
    reordered: tuple[int, ...] = ()
    # The part of the document that all viewers share, once it is built.
    shown: tuple[int | None, dict[str, Any]] | None = field(default=None, init=False, compare=False)

    @property
    def prompt(self) -> int:
        return self.table.prompt if self.table else 0

    @property
    def names(self) -> list[str]:
        return [sitter.name for sitter in self.seats]

    @property
    def players(self) -> list[UUID]:
        return [sitter.player for sitter in self.seats if sitter.player]

    @property
    def bots(self) -> list[str]:
        return [sitter.bot for sitter in self.seats if sitter.house_bot]

    @property
    def awaited(self) -> list[int]:
        return self.table.waiting_on if self.table and not self.setup.paused_by else []

    @property
    def awaited_people(self) -> list[int]:
        return [seat for seat in self.awaited if self.seats[seat].present]

    @property
    def awaited_bots(self) -> list[int]:
        return [seat for seat in self.awaited if not self.seats[seat].present]

    def in_play(self, seat: int) -> bool:
        return self.status == "playing" and seat in self.running().living

    def orders(self, seat: int) -> Orders:
        return self.table.orders[seat] if self.table else self.seats[seat].orders

    def find_seat(self, player: UUID | None) -> int | None:
        if player is not None:
            for seat, sitter in enumerate(self.seats):
                if sitter.player == player:
                    return seat
        return None

    def viewpoint(self, player: UUID | None) -> int | None:
        """The player's seat, or None for a spectator. A private match has none."""
        seat = self.find_seat(player)
        if seat is None and not self.setup.public:
            raise no_such_match(player)
        return seat

    def seat_of(self, player: UUID) -> int:
        seat = self.viewpoint(player)
        if seat is None:
            raise NOT_SEATED()
        return seat

    def require_host(self, player: UUID) -> None:
        if self.seat_of(player) != self.setup.host:
            raise NOT_HOST()

    def require(self, *statuses: str) -> None:
        if self.status not in statuses:
            raise WRONG_STATUS(f"The match {_STAGES[self.status]}.")

    def running(self) -> Table:
        self.require("playing")
        assert self.table is not None
        return self.table


def no_such_match(viewer: UUID | None) -> Refusal:
    """The same whether the match is private or does not exist."""
    if viewer is None:
        return UNAUTHORIZED("There is no public match with this id. A private one needs a token.")
    return NOT_FOUND("There is no such match.")
