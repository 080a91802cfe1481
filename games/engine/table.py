"""Everything that lies on the table, secrets included."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from games.engine.cards import Card
from games.engine.chance import Chance
from games.engine.events import Event
from games.engine.orders import Orders
from games.engine.rules import Rules

type Phase = Literal["turn", "window", "give", "bury", "over"]

PHASES = ("turn", "window", "give", "bury", "over")


@dataclass(slots=True)
class Play:
    """Cards that have been laid and have not taken effect yet."""

    seat: int
    cards: list[Card]
    target: int | None = None
    card: Card | None = None
    nopes: list[int] = field(default_factory=list)

    @property
    def cancelled(self) -> bool:
        return len(self.nopes) % 2 == 1

    @property
    def last_seat(self) -> int:
        """The seat that laid the last card."""
        return self.nopes[-1] if self.nopes else self.seat

    def as_json(self) -> dict[str, Any]:
        return {
            "seat": self.seat,
            "cards": self.cards.copy(),
            "target": self.target,
            "card": self.card,
            "nopes": self.nopes.copy(),
        }


@dataclass(slots=True)
class Table:
    """Lists with one entry a seat are in seat order. Hands are sorted, and `deck[0]` is on top."""

    rules: Rules
    chance: Chance
    hands: list[list[Card]]
    orders: list[Orders]
    deck: list[Card]
    known: list[dict[int, Card]]
    defused: list[int]
    places: list[int | None]
    living: list[int]
    turn: int
    discard: list[Card] = field(default_factory=list)
    phase: Phase = "turn"
    prompt: int = 1
    turns_owed: int = 1
    attacked: bool = False
    direction: int = 1
    waiting_on: list[int] = field(default_factory=list)
    passed: list[int] = field(default_factory=list)
    pending: Play | None = None
    burying: Card | None = None
    face_up: bool = False
    buried_by: int | None = None
    draws_since: int = 0
    # What the present step has done so far. It is not part of the position.
    events: list[Event] = field(default_factory=list, compare=False, repr=False)

    @property
    def play(self) -> Play:
        """The pending play, in the phases that have one."""
        assert self.pending is not None
        return self.pending

    def seats_after(self, seat: int, direction: int) -> list[int]:
        """The other living seats, in the order in which play would reach them."""
        living = self.living if direction == 1 else self.living[::-1]
        later = [other for other in living if (other - seat) * direction > 0]
        return later + [other for other in living if (other - seat) * direction < 0]

    def next_seat(self, direction: int) -> int:
        seat = self.turn
        while True:
            seat = (seat + direction) % len(self.hands)
            if self.places[seat] is None:
                return seat

    def ask(self, phase: Phase, seats: list[int]) -> None:
        self.phase, self.waiting_on, self.passed = phase, seats, []

    def forget_the_pile(self) -> None:
        self.known = [{} for _ in self.known]

    def copy(self) -> Table:
        return replace(
            self,
            chance=Chance(self.chance.key, self.chance.counter),
            hands=[hand.copy() for hand in self.hands],
            orders=[orders.copy() for orders in self.orders],
            deck=self.deck.copy(),
            known=[known.copy() for known in self.known],
            defused=self.defused.copy(),
            places=self.places.copy(),
            living=self.living.copy(),
            discard=self.discard.copy(),
            waiting_on=self.waiting_on.copy(),
            passed=self.passed.copy(),
            pending=self.pending and Play(**self.pending.as_json()),
            events=[],
        )
