"""What a sharp player remembers of the events that its seat saw."""

from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import dataclass, field, replace

from games.engine.cards import BOMBS, CARDS, Card, in_play
from games.engine.events import Event
from games.engine.rules import Rules

HELD = tuple(card for card in CARDS if card not in BOMBS)
INDEX = {card: index for index, card in enumerate(HELD)}
DEFUSE = INDEX["defuse"]


@dataclass(slots=True)
class Dossier:
    """What is known of one seat."""

    cards: int = 0
    # Cards followed into this hand, by INDEX. A theft between two others splits them in fractions.
    traced: list[float] = field(default_factory=lambda: [0.0] * len(HELD))
    # Cards that it drew unseen. Only those can be spare Defuses: the deal holds none.
    blind: float = 0
    # Cards gained since it let a play hurt it, and since it walked into a bomb.
    since_hurt: int = 0
    since_bomb: int = 0
    # How many cards from the top of the draw pile it has looked at.
    sees: int = 0
    draws: int = 0
    plays: int = 0
    # How often its bomb was, and was not, the first card that another seat would draw.
    on_top: int = 0
    deeper: int = 0


class Memory:
    def __init__(self, me: int, seats: int, rules: Rules) -> None:
        self.me, self.rules = me, rules
        self.seats = [Dossier() for _ in range(seats)]
        cards = in_play(seats, rules.imploding)
        # The cards that are neither discarded, nor traced to a hand, nor in `coming`.
        self.unseen = [float(cards[card]) for card in HELD]
        # The next cards to be drawn, bombs aside. A burial cannot change their order.
        self.coming: list[Card] = []
        self.owed = 1
        self.burier: int | None = None
        # Draws to go until the card that would show the last burial to have been on top.
        self.trap: int | None = None
        # Plays that avoided the present top card, by seats that could know it and by others.
        self.knowing_dodges = 0
        self.blind_dodges = 0

    def read(self, events: Iterable[Event]) -> None:
        for event in events:
            if reader := READERS.get(event["type"]):
                reader(self, event)

    @property
    def trap_chance(self) -> float:
        """How likely a rival is to bury a bomb as the first card that another seat would draw."""
        rivals = [dossier for seat, dossier in enumerate(self.seats) if seat != self.me]
        on_top = sum(dossier.on_top for dossier in rivals)
        return (on_top + 1.2) / (on_top + sum(dossier.deeper for dossier in rivals) + 2)

    def copy(self) -> Memory:
        twin = copy(self)
        twin.seats = [replace(each, traced=each.traced.copy()) for each in self.seats]
        twin.unseen, twin.coming = self.unseen.copy(), self.coming.copy()
        return twin

    def sit_down(self, seat: int, hand: list[Card], top: list[Card]) -> None:
        """Turn a spectator's memory into that of a seat with this hand, which saw these cards."""
        self.me, dossier = seat, self.seats[seat]
        self._untrace(dossier)
        for card in hand:
            self._show(INDEX[card])
            dossier.traced[INDEX[card]] += 1
        self._foresee(top)

    def _untrace(self, dossier: Dossier) -> None:
        self.unseen = [sum(both) for both in zip(self.unseen, dossier.traced, strict=True)]
        dossier.blind, dossier.traced = 0, [0.0] * len(HELD)

    def _foresee(self, top: list[Card]) -> None:
        for card in [card for card in top if card not in BOMBS][len(self.coming) :]:
            self._show(INDEX[card])
            self.coming.append(card)

    def _gain(self, seat: int, card: Card | None) -> None:
        dossier = self.seats[seat]
        dossier.cards += 1
        dossier.since_hurt += 1
        dossier.since_bomb += 1
        if card:
            dossier.traced[INDEX[card]] += 1

    def _lose(self, seat: int, card: Card) -> None:
        dossier, index = self.seats[seat], INDEX[card]
        traced = dossier.traced
        dossier.cards -= 1
        if traced[index] >= 1:
            traced[index] -= 1
            return
        self._show(index, 1 - traced[index])
        traced[index] = 0
        if index == DEFUSE:
            dossier.blind = max(0, dossier.blind - 1)
        if (total := sum(traced)) > dossier.cards >= 0:
            for other, count in enumerate(traced):
                traced[other] = count * dossier.cards / total
                self.unseen[other] += count - traced[other]
            total = dossier.cards
        if total >= dossier.cards:
            dossier.blind = 0

    def _show(self, index: int, count: float = 1) -> None:
        """Take a card out of the unseen ones or, if none is left, out of others' fractions."""
        self.unseen[index] -= count
        for dossier in self.seats:
            if self.unseen[index] >= 0:
                return
            doubt = min(dossier.traced[index] % 1, -self.unseen[index])
            dossier.traced[index] -= doubt
            self.unseen[index] += doubt
        self.unseen[index] = max(0, self.unseen[index])

    def _dealt(self, event: Event) -> None:
        seat = event["seat"]
        for card in event["cards"] or ["defuse"]:
            self._show(INDEX[card])
            self._gain(seat, card)
        dossier = self.seats[seat]
        dossier.cards = dossier.since_hurt = dossier.since_bomb = self.rules.hand_size + 1

    def _turn_began(self, event: Event) -> None:
        self.owed = event["turns"]

    def _drew(self, event: Event) -> None:
        seat, card = event["seat"], event["card"]
        if self.coming:
            card = self.coming.pop(0)
        elif card:
            self._show(INDEX[card])
        else:
            self.seats[seat].blind += 1
        self._gain(seat, card)
        self._lift_top(seat, bomb=False)

    def _drew_bomb(self, event: Event) -> None:
        self.seats[event["seat"]].since_bomb = 0
        self._lift_top(event["seat"], bomb=True)
        self.burier = self.trap = None

    def _lift_top(self, seat: int, bomb: bool) -> None:
        self.seats[seat].draws += 1
        self.knowing_dodges = self.blind_dodges = 0
        for dossier in self.seats:
            if dossier.sees:
                dossier.sees -= 1
        if self.trap == 0:
            self._learn_habit(bomb)
        elif self.trap:
            self.trap -= 1

    def _learn_habit(self, on_top: bool) -> None:
        assert self.burier is not None
        self.seats[self.burier].on_top += on_top
        self.seats[self.burier].deeper += not on_top
        self.trap = None

    def _defused(self, event: Event) -> None:
        self._lose(event["seat"], "defuse")

    def _buried(self, event: Event) -> None:
        self.burier, self.trap = event["seat"], self.owed - 1
        for seat, dossier in enumerate(self.seats):
            if seat != self.burier:
                dossier.sees = 0

    def _went_out(self, event: Event) -> None:
        dossier = self.seats[event["seat"]]
        self._untrace(dossier)
        dossier.cards = 0
        for card in event["cards"]:
            self._show(INDEX[card])

    def _played(self, event: Event) -> None:
        seat = event["seat"]
        dossier = self.seats[seat]
        dossier.plays += 1
        for card in event["cards"]:
            self._lose(seat, card)
        if seat != self.me and len(event["cards"]) == 1 and card not in _NO_ESCAPE:
            if dossier.sees or self.burier == seat:
                self.knowing_dodges += 1
            else:
                self.blind_dodges += 1

    def _noped(self, event: Event) -> None:
        self._lose(event["seat"], "nope")

    def _hurt(self, event: Event) -> None:
        self.seats[event["target"]].since_hurt = 0

    def _shuffled(self, event: Event) -> None:
        for card in self.coming:
            self.unseen[INDEX[card]] += 1
        self.coming, self.burier, self.trap = [], None, None
        self.knowing_dodges = self.blind_dodges = 0
        for dossier in self.seats:
            dossier.sees = 0

    def _peeked(self, event: Event) -> None:
        self.seats[event["seat"]].sees = 3
        if cards := event["cards"]:
            self._foresee(cards)
            if self.trap is not None and self.trap < len(cards):
                self._learn_habit(cards[self.trap] in BOMBS)

    def _gave(self, event: Event) -> None:
        self._move(event["seat"], event["target"], event["card"], chosen=True)

    def _stole(self, event: Event) -> None:
        self._hurt(event)
        self._move(event["target"], event["seat"], event["card"], chosen=False)

    def _demanded(self, event: Event) -> None:
        self._hurt(event)
        if event["hit"]:
            self._move(event["target"], event["seat"], event["card"], chosen=False)
            return
        dossier, index = self.seats[event["target"]], INDEX[event["card"]]
        self.unseen[index] += dossier.traced[index]
        dossier.traced[index] = 0
        if index == DEFUSE:
            dossier.blind = 0

    def _reclaimed(self, event: Event) -> None:
        self._gain(event["seat"], event["card"])

    def _move(self, loser: int, gainer: int, card: Card | None, chosen: bool) -> None:
        source, sink = self.seats[loser], self.seats[gainer]
        if card:
            self._lose(loser, card)
        else:
            kept = source.traced[DEFUSE] if chosen else 0
            if source.cards - kept < 1:
                kept = 0
            share = 1 / max(1, source.cards - kept)
            for index, count in enumerate(source.traced):
                if count and not (kept and index == DEFUSE):
                    source.traced[index] -= count * share
                    sink.traced[index] += count * share
            if not chosen or share == 1:
                sink.blind += source.blind * share
                source.blind -= source.blind * share
            source.cards -= 1
        self._gain(gainer, card)


_NO_ESCAPE = ("favor", "see_the_future")

READERS: dict[str, Callable[[Memory, Event], None]] = {
    "dealt": Memory._dealt,
    "turn_began": Memory._turn_began,
    "drew": Memory._drew,
    "drew_bomb": Memory._drew_bomb,
    "defused": Memory._defused,
    "buried": Memory._buried,
    "exploded": Memory._went_out,
    "resigned": Memory._went_out,
    "played": Memory._played,
    "noped": Memory._noped,
    "attacked": Memory._hurt,
    "asked": Memory._hurt,
    "shuffled": Memory._shuffled,
    "peeked": Memory._peeked,
    "gave": Memory._gave,
    "stole": Memory._stole,
    "demanded": Memory._demanded,
    "reclaimed": Memory._reclaimed,
}
