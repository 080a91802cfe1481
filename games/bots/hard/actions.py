"""The fixed menu that the network picks from, and the move that each pick stands for.

A set of actions is an int with one bit for each, which is quick to build and to unpack.
"""

import random
from functools import cache
from typing import NamedTuple

from games.bots.hard.memory import INDEX
from games.bots.hard.outlook import Outlook
from games.bots.scripted import WORTH, Match, victim
from games.engine.cards import BOMBS, CATLIKE, CATS, Card
from games.engine.effects import kind_of
from games.engine.options import FIVE, PLAIN_PLAYS, Move, Option

# Cards that are worth about the same to spend are one stuff.
STUFF = {card: "cat" if card in CATLIKE else card for card in INDEX} | {
    "reverse": "skip",
    "targeted_attack": "attack",
}
SPENT = ("cat", "favor", "shuffle", "see_the_future", "skip", "nope", "attack")
WANTED = ("defuse", "attack", "nope", "skip")
DEPTHS = ("0", "1", "2", "3", "4", "5", "deep", "last but one", "last")
AIMS = range(3)


class Action(NamedTuple):
    kind: str
    # The stuff laid or given, or the depth of a burial.
    what: str = ""
    # An index into `Outlook.focus`.
    aim: int | None = None
    wanted: str = ""


ACTIONS = (
    *(Action(kind) for kind in ("draw", "pass", "nope", *sorted(PLAIN_PLAYS))),
    *(Action(kind, aim=aim) for kind in ("targeted_attack", "favor") for aim in AIMS),
    *(Action("pair", what, aim) for what in SPENT for aim in AIMS),
    *(Action("triple", what, aim, card) for what in SPENT for aim in AIMS for card in WANTED),
    *(Action("five", wanted=card) for card in WANTED),
    *(Action("give", what) for what in (*SPENT, "defuse")),
    *(Action("bury", depth) for depth in DEPTHS),
)
BIT = {action: 1 << index for index, action in enumerate(ACTIONS)}
_DRAW, _PASS, _NOPE, _PEEK = (
    BIT[Action(kind)] for kind in ("draw", "pass", "nope", "see_the_future")
)


def offered(outlook: Outlook) -> int:
    match = outlook.match
    options = match["you"]["options"]
    match match["table"]["phase"]:
        case "window":
            return _PASS | _NOPE if len(options) > 1 and _involved(match) else _PASS
        case "give":
            return sum({BIT[Action("give", STUFF[card])] for card in match["you"]["hand"]})
        case "bury":
            return sum(BIT[Action("bury", depth)] for depth in _depths(match["table"]["deck"]))
    found = _DRAW
    seats = [rival.seat for rival in outlook.focus]
    # A seat that is in focus twice is aimed at by its first index alone.
    aims = [aim for aim in AIMS if seats[aim] not in seats[:aim]]
    for option in options[1:]:
        if "cards" not in option:
            found |= sum(BIT.get(Action("five", wanted=c), 0) for c in option["choose"]["card"])
        elif "choose" in option:
            cards, targets = option["cards"], option["choose"]["target"]
            for aim in aims:
                if seats[aim] in targets:
                    found |= _plays(len(cards), cards[0], aim)
        else:
            found |= _plays(1, option["cards"][0], None)
    # Even a slim hope beats none, though the network can hardly tell them apart.
    if found & ~(_DRAW | _PEEK) and _doomed(match):
        return found & ~_DRAW
    return found


def _doomed(match: Match) -> bool:
    """Whether the top card is sure to put this seat out."""
    table, you = match["table"], match["you"]
    if table["face_up_on_top"]:
        return True
    if you["risk"] < 1 or "defuse" in you["hand"]:
        return False
    harmless_bomb = match["rules"]["imploding"] and not table["face_up_in_deck"]
    return not harmless_bomb or {"position": 0, "card": "kitten"} in you["known"]


def _involved(match: Match) -> bool:
    """Whether a Nope is worth a thought. Leaving the rest out halves the work at large tables."""
    table, you = match["table"], match["you"]
    play = table["pending"]
    return (
        you["seat"] in (play["seat"], victim(match))
        or you["seat"] == victim(match | {"table": table | {"pending": play | _AS_A_SKIP}})
        or any(known["card"] in BOMBS for known in you["known"])
    )


_AS_A_SKIP = {"cards": ["skip"], "target": None}


@cache
def _plays(size: int, card: Card, aim: int | None) -> int:
    kind, what = kind_of([card] * size), STUFF[card] if size > 1 else ""
    return sum(bit for action, bit in BIT.items() if action[:3] == (kind, what, aim))


def _depths(deck: int) -> dict[str, range]:
    """The positions that each depth stands for. No position has two names."""
    depths = {str(top): range(top, top + 1) for top in range(min(deck, 5) + 1)}
    if deck > 5:
        depths["last"] = range(deck, deck + 1)
    if deck > 6:
        depths["last but one"] = range(deck - 1, deck)
    if deck > 7:
        depths["deep"] = range(6, deck - 1)
    return depths


def move_for(outlook: Outlook, index: int) -> Move:
    kind, what, aim, wanted = ACTIONS[index]
    if kind in ("draw", "pass", "nope"):
        return {"type": kind}
    you = outlook.match["you"]
    if kind == "bury":
        positions = _depths(outlook.match["table"]["deck"])[what]
        return {"type": "bury", "position": random.choice(positions)}
    if kind == "give":
        return {"type": "give", "card": _gift(outlook, what)}

    move: Move = {"type": "play", "cards": [kind]}
    if kind == "five":
        move["cards"] = cheapest_five(you["options"][-1], you["hand"])
    elif what:
        move["cards"] = _combo(you["options"], 2 if kind == "pair" else 3, what, you["hand"])
    if aim is not None:
        move["target"] = outlook.focus[aim].seat
    if wanted:
        move["card"] = wanted
    return move


def cheapest_five(option: Option, hand: list[Card]) -> list[Card]:
    def cost(card: Card) -> float:
        # Breaking up a pair of cats costs a theft.
        return WORTH[card] + 1.5 * (card in CATS and hand.count(card) == 2)

    return sorted(option["choose"]["cards"], key=cost)[:FIVE]


def _combo(options: list[Option], size: int, what: str, hand: list[Card]) -> list[Card]:
    combos: list[list[Card]] = [
        cards
        for option in options
        if len(cards := option.get("cards", ())) == size and STUFF[cards[0]] == what
    ]
    # Keep wilds, and leave three of a kind whole.
    return min(combos, key=lambda cards: (cards.count("wild"), hand.count(cards[0]) == 3)).copy()


def _gift(outlook: Outlook, what: str) -> Card:
    hand: list[Card] = outlook.match["you"]["hand"]
    memory = outlook.memory
    theirs = memory.seats[outlook.focus[0].seat].traced

    def harm(card: Card) -> float:
        index = INDEX[card]
        breaks_a_pair = hand.count(card) % 2 == 0
        return 3 * WORTH[card] + 2 * breaks_a_pair + theirs[index] + memory.unseen[index] / 10

    return min((card for card in hand if STUFF[card] == what), key=harm)
