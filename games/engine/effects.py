"""What each play does once its Nope window has closed."""

from bisect import insort
from collections.abc import Callable

from games.engine.cards import Card, cheapest
from games.engine.table import Play, Table
from games.engine.turns import pass_turn, pay_turn, shuffle_deck

PEEK_DEPTH = 3
THEFTS = ("favor", "pair", "triple")

_COMBOS = {2: "pair", 3: "triple", 5: "five"}


def kind_of(cards: list[Card]) -> str:
    """A lone card's id, or `pair`, `triple` or `five`."""
    return cards[0] if len(cards) == 1 else _COMBOS[len(cards)]


def resolve(table: Table) -> None:
    play = table.play
    kind, target = kind_of(play.cards), play.target
    if play.cancelled:
        drop(table, "cancelled")
    elif target is not None and (
        target not in table.living or (kind in THEFTS and not table.hands[target])
    ):
        drop(table, "fizzled")
    else:
        _carry_on(table)
        if target is not None:
            table.orders[target]["draws"] = 0
        _EFFECTS[kind](table, play)


def drop(table: Table, why: str) -> None:
    """The pending play has no effect, and the turn goes on."""
    table.events.append({"type": why, "seat": table.turn})
    _carry_on(table)


def give(table: Table, giver: int, card: Card) -> None:
    _hand_over(table, giver, card)
    table.events.append({"type": "gave", "seat": giver, "target": table.turn, "card": card})
    _carry_on(table)


def _carry_on(table: Table) -> None:
    table.pending = None
    table.ask("turn", [table.turn])


def _hand_over(table: Table, loser: int, card: Card) -> None:
    table.hands[loser].remove(card)
    insort(table.hands[table.turn], card)


def victim_of(table: Table, play: Play) -> int:
    """The seat that an Attack or a theft lands on."""
    return table.next_seat(table.direction) if play.target is None else play.target


def _attack(table: Table, play: Play) -> None:
    victim = victim_of(table, play)
    carried = table.turns_owed if table.attacked and table.rules.attacks == "stack" else 0
    owed = carried + 2
    table.orders[victim]["draws"] = 0
    table.events.append({"type": "attacked", "seat": play.seat, "target": victim, "turns": owed})
    pass_turn(table, victim, owed, attacked=True)


def _skip(table: Table, play: Play) -> None:
    table.events.append({"type": "skipped", "seat": play.seat})
    pay_turn(table)


def _reverse(table: Table, play: Play) -> None:
    table.direction = -table.direction
    table.events.append({"type": "reversed", "seat": play.seat, "direction": table.direction})
    pay_turn(table)


def _shuffle(table: Table, play: Play) -> None:
    shuffle_deck(table)
    table.events.append({"type": "shuffled", "seat": play.seat})


def _see_the_future(table: Table, play: Play) -> None:
    top = table.deck[:PEEK_DEPTH]
    table.known[play.seat].update(enumerate(top))
    table.events.append({"type": "peeked", "seat": play.seat, "cards": top})


def _favor(table: Table, play: Play) -> None:
    giver = victim_of(table, play)
    table.events.append({"type": "asked", "seat": play.seat, "target": giver})
    if table.orders[giver]["favor"] == "cheapest":
        give(table, giver, cheapest(table.hands[giver]))
    else:
        table.pending = play
        table.ask("give", [giver])


def _pair(table: Table, play: Play) -> None:
    victim = victim_of(table, play)
    hand = table.hands[victim]
    card = hand[table.chance.below(len(hand))]
    _hand_over(table, victim, card)
    table.events.append({"type": "stole", "seat": play.seat, "target": victim, "card": card})


def _triple(table: Table, play: Play) -> None:
    victim, card = victim_of(table, play), play.card
    assert card is not None
    if hit := card in table.hands[victim]:
        _hand_over(table, victim, card)
    table.events.append(
        {"type": "demanded", "seat": play.seat, "target": victim, "card": card, "hit": hit}
    )


def _five(table: Table, play: Play) -> None:
    assert play.card is not None
    table.discard.remove(play.card)
    insort(table.hands[play.seat], play.card)
    table.events.append({"type": "reclaimed", "seat": play.seat, "card": play.card})


_EFFECTS: dict[str, Callable[[Table, Play], None]] = {
    "attack": _attack,
    "targeted_attack": _attack,
    "skip": _skip,
    "reverse": _reverse,
    "shuffle": _shuffle,
    "see_the_future": _see_the_future,
    "favor": _favor,
    "pair": _pair,
    "triple": _triple,
    "five": _five,
}
