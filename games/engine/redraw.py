"""Another table that a viewer could not tell from the real one."""

from random import Random

from games.engine.cards import BOMBS
from games.engine.chance import Chance
from games.engine.table import Table


def redraw(table: Table, seat: int | None, rng: Random) -> Table:
    """A copy with all that a seat, or a spectator (None), cannot see dealt afresh.

    The other seats forget the pile, since what they know would give the real one away. Their
    orders stay as they are, so a caller that must not know those replaces them.
    """
    copy = table.copy()
    copy.chance = Chance(rng.randbytes(32))
    others = [other for other in table.living if other != seat]
    copy.forget_the_pile()
    if seat is not None:
        copy.known[seat] = table.known[seat].copy()

    seen = set() if seat is None else {*table.known[seat]}
    if table.face_up and table.deck[:1] == ["imploding_kitten"]:
        seen.add(0)
    free = [place for place in range(len(table.deck)) if place not in seen]
    unseen = [table.deck[place] for place in free]
    unseen += [card for other in others for card in table.hands[other]]
    # Sorted first, so that the result owes nothing to where the cards really lie.
    unseen.sort()

    pile = [card for card in unseen if card not in BOMBS]
    rng.shuffle(pile)
    for other in others:
        copy.hands[other] = sorted(pile.pop() for _ in table.hands[other])
    pile += [card for card in unseen if card in BOMBS]
    rng.shuffle(pile)
    # All would see a face-up card on top.
    while table.face_up and free[:1] == [0] and pile[0] == "imploding_kitten":
        rng.shuffle(pile)
    for place, card in zip(free, pile, strict=True):
        copy.deck[place] = card
    return copy
