"""Which cards exist, how many a deck holds and what each is worth."""

from collections import Counter

type Card = str

CATS = ("tabby", "calico", "siamese", "sphynx", "tuxedo")
CATLIKE = frozenset((*CATS, "wild"))
BOMBS = frozenset(("kitten", "imploding_kitten"))

BOX = {
    "kitten": 4,
    "defuse": 6,
    "attack": 4,
    "skip": 4,
    "shuffle": 4,
    "favor": 4,
    "see_the_future": 5,
    "nope": 5,
} | dict.fromkeys(CATS, 4)
EXPANSION = {"reverse": 4, "targeted_attack": 3, "wild": 4, "imploding_kitten": 1}
CARDS = (*BOX, *EXPANSION)
SEATS_PER_BOX = 5

_CHEAPEST_FIRST = (
    "wild",
    "favor",
    "shuffle",
    "see_the_future",
    "reverse",
    "skip",
    "nope",
    "attack",
    "targeted_attack",
    "defuse",
)
_NAMEABLE = {
    False: sorted(BOX.keys() - BOMBS),
    True: sorted({*CARDS} - BOMBS),
}


def boxes(seats: int) -> int:
    return 1 if seats <= SEATS_PER_BOX else 2


def in_play(seats: int, imploding: bool) -> Counter[Card]:
    """Every card of a match, before the deal."""
    cards = Counter({card: count * boxes(seats) for card, count in BOX.items()})
    cards["kitten"] = seats - 1
    if imploding:
        cards.update(EXPANSION)
        # Two seats keep their one kitten, or their Defuses would be useless.
        cards["kitten"] = max(1, seats - 2)
    return cards


def nameable(imploding: bool) -> list[Card]:
    """The cards that a triple may ask for."""
    return _NAMEABLE[imploding].copy()


def cheapest(hand: list[Card]) -> Card:
    if cats := [cat for cat in CATS if cat in hand]:
        return min(cats, key=hand.count)
    return min(hand, key=_CHEAPEST_FIRST.index)
