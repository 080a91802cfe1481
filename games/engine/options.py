"""Every legal move of a seat, in the form that clients are offered."""

from functools import lru_cache
from typing import Any

from games.engine.cards import CATLIKE, CATS, Card, nameable
from games.engine.table import Table
from games.engine.window import may_nope

type Option = dict[str, Any]
type Move = dict[str, Any]

MOVE_TYPES = ("draw", "play", "pass", "nope", "give", "bury")
PLAIN_PLAYS = frozenset(("attack", "skip", "reverse", "shuffle", "see_the_future"))
FIVE = 5


def options(table: Table, seat: int) -> list[Option]:
    phase = table.phase
    if phase == "window":
        found: list[Option] = [{"type": "pass"}] if seat in table.waiting_on else []
        if may_nope(table, seat):
            found.append({"type": "nope"})
        return found
    if seat not in table.waiting_on:
        return []
    if phase == "turn":
        return _turn_options(table, seat)
    if phase == "give":
        return [{"type": "give", "choose": {"card": [*dict.fromkeys(table.hands[seat])]}}]
    return [{"type": "bury", "choose": {"position": [*range(len(table.deck) + 1)]}}]


def _turn_options(table: Table, seat: int) -> list[Option]:
    rules, hand = table.rules, table.hands[seat]
    kinds = dict.fromkeys(hand)
    found: list[Option] = [{"type": "draw"}]
    found += [{"type": "play", "cards": [card]} for card in kinds if card in PLAIN_PLAYS]

    others = [other for other in table.living if other != seat]
    if "targeted_attack" in kinds:
        found.append({"type": "play", "cards": ["targeted_attack"], "choose": {"target": others}})
    if holders := [other for other in others if table.hands[other]]:
        thefts = [("favor",)] if "favor" in kinds else []
        for cards in (*thefts, *_matching(tuple(hand), rules.pairs, rules.triples)):
            choose: dict[str, Any] = {"target": holders.copy()}
            if len(cards) == 3:
                choose["card"] = nameable(rules.imploding)
            found.append({"type": "play", "cards": [*cards], "choose": choose})

    if len(kinds) >= FIVE and table.discard:
        usable = [card for card in kinds if _allowed(card, rules.fives)]
        if len(usable) >= FIVE:
            found.append(
                {"type": "play", "choose": {"cards": usable, "card": sorted({*table.discard})}}
            )
    return found


def _allowed(card: Card, rule: str) -> bool:
    return rule == "any" or (rule == "cats" and card in CATLIKE)


# A hand is listed again after each play and to check the move, so recent ones are worth keeping.
@lru_cache(maxsize=4096)
def _matching(hand: tuple[Card, ...], pairs: str, triples: str) -> tuple[tuple[Card, ...], ...]:
    """The pairs and triples in a sorted hand. A wild stands for any cat."""
    wilds = hand.count("wild")
    if not wilds and len({*hand}) == len(hand):
        return ()
    found: list[tuple[Card, ...]] = []
    for card in dict.fromkeys(hand):
        held = hand.count(card)
        spare = wilds if card in CATS else 0
        for size, rule in ((2, pairs), (3, triples)):
            if held + spare >= size and _allowed(card, rule):
                for real in range(min(held, size), max(1, size - spare) - 1, -1):
                    found.append((card,) * real + ("wild",) * (size - real))
    return tuple(found)
