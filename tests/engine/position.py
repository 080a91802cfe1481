"""Sets out a position, and plays on from it in the words of the rules."""

import pytest

from games.engine import moves
from games.engine.chance import Chance
from games.engine.deal import lay_out
from games.engine.legality import IllegalMove
from games.engine.options import options
from games.engine.orders import default_orders
from games.engine.rules import choose_rules
from games.engine.view import own_seat, public_table

DECK = "tabby calico siamese sphynx tuxedo kitten kitten"


def position(preset="classic", *, hands, deck=DECK, discard="", seed=0, **rules):
    """Seat 0 is on turn, and every seat has the live default orders. The deck is top first."""
    table = lay_out(
        choose_rules(preset, **rules),
        Chance(seed.to_bytes(32)),
        [hand.split() for hand in hands],
        [default_orders() for _ in hands],
        deck.split(),
        first=0,
    )
    table.discard = discard.split()
    return Position(table)


class Position:
    """Reads like its table. Each verb returns the position, so they chain."""

    def __init__(self, table):
        self.table, self.log = table, []

    def __getattr__(self, name):
        return getattr(self.table, name)

    def _note(self, events):
        self.log += events
        return self

    def move(self, seat, type, **fields):
        return self._note(moves.make_move(self.table, seat, {"type": type, **fields}))

    def lay(self, seat, cards, **choices):
        """Play cards, and leave their window open."""
        return self.move(seat, "play", cards=cards.split(), **choices)

    def play(self, seat, cards, **choices):
        return self.lay(seat, cards, **choices).all_pass()

    def all_pass(self):
        while self.phase == "window":
            self.passes(self.waiting_on[0])
        return self

    def passes(self, seat):
        return self.move(seat, "pass")

    def nope(self, seat):
        return self.move(seat, "nope")

    def draw(self, *seats):
        for seat in seats:
            self.move(seat, "draw")
        return self

    def give(self, seat, card):
        return self.move(seat, "give", card=card)

    def bury(self, seat, position):
        return self.move(seat, "bury", position=position)

    def resign(self, seat):
        return self._note(moves.resign(self.table, seat))

    def time_out(self):
        return self._note(moves.time_out(self.table))

    def order(self, seat, **orders):
        moves.set_orders(self.table, seat, orders)
        return self

    def refusal(self, seat, type, **fields):
        before = self.table.copy()
        with pytest.raises(IllegalMove) as refused:
            self.move(seat, type, **fields)
        assert self.table == before
        return refused.value

    def plays(self, seat):
        """The fixed sets of cards on offer."""
        return {" ".join(each["cards"]) for each in options(self.table, seat) if "cards" in each}

    def hand(self, seat):
        return " ".join(self.hands[seat])

    def last(self, kind):
        return [event for event in self.log if event["type"] == kind][-1]

    def you(self, seat):
        return own_seat(self.table, seat)

    def knows(self, seat):
        return {each["position"]: each["card"] for each in self.you(seat)["known"]}

    @property
    def public(self):
        return public_table(self.table)

    @property
    def owing(self):
        return self.turn, self.turns_owed
