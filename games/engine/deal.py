"""Setting up a table."""

from games.engine.cards import BOMBS, Card, in_play
from games.engine.chance import Chance
from games.engine.orders import Orders
from games.engine.rules import MIN_SEATS, Rules
from games.engine.table import Table
from games.engine.turns import begin_turn


def lay_out(
    rules: Rules,
    chance: Chance,
    hands: list[list[Card]],
    orders: list[Orders],
    deck: list[Card],
    first: int,
) -> Table:
    """A table with these cards, waiting for the first seat."""
    return Table(
        rules,
        chance,
        hands=[sorted(hand) for hand in hands],
        orders=[each.copy() for each in orders],
        deck=deck,
        known=[{} for _ in hands],
        defused=[0] * len(hands),
        places=[None] * len(hands),
        living=[*range(len(hands))],
        turn=first,
        waiting_on=[first],
    )


def share_out(rules: Rules, chance: Chance, seats: int) -> tuple[list[list[Card]], list[Card]]:
    """The hands and the draw pile."""
    if not MIN_SEATS <= seats <= rules.max_seats:
        raise ValueError(f"The {rules.preset} rules seat {MIN_SEATS} to {rules.max_seats}.")
    cards = in_play(seats, rules.imploding)
    cards["defuse"] -= seats
    pile = sorted(cards.elements())
    aside = [card for card in pile if card in BOMBS or card == "defuse"]
    pile = [card for card in pile if card not in aside]
    chance.shuffle(pile)
    size = rules.hand_size
    hands = [sorted([*pile[seat * size : (seat + 1) * size], "defuse"]) for seat in range(seats)]
    deck = pile[seats * size :] + aside
    chance.shuffle(deck)
    return hands, deck


def who_starts(chance: Chance, seats: int, first: int | None) -> int:
    if first is None:
        return chance.below(seats)
    if first not in range(seats):
        raise ValueError(f"There is no seat {first} to start.")
    return first


def deal(rules: Rules, chance: Chance, orders: list[Orders], first: int | None = None) -> Table:
    """Deal to one seat for each set of orders. The table's `events` tell of it."""
    hands, deck = share_out(rules, chance, len(orders))
    table = lay_out(rules, chance, hands, orders, deck, who_starts(chance, len(hands), first))
    table.events = [
        {"type": "dealt", "seat": seat, "cards": hand} for seat, hand in enumerate(hands)
    ]
    begin_turn(table)
    return table
