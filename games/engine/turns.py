"""Whose turn it is, and what comes of drawing."""

from bisect import insort

from games.engine.cards import BOMBS, Card
from games.engine.table import Table


def begin_turn(table: Table) -> None:
    seat = table.turn
    table.ask("turn", [seat])
    table.events.append({"type": "turn_began", "seat": seat, "turns": table.turns_owed})
    if table.orders[seat]["draws"]:
        table.orders[seat]["draws"] -= 1
        draw(table)


def pass_turn(table: Table, seat: int, owed: int = 1, attacked: bool = False) -> None:
    table.turn, table.turns_owed, table.attacked = seat, owed, attacked
    begin_turn(table)


def pay_turn(table: Table) -> None:
    if table.turns_owed > 1:
        table.turns_owed -= 1
        begin_turn(table)
    else:
        pass_turn(table, table.next_seat(table.direction))


def shuffle_deck(table: Table) -> None:
    table.chance.shuffle(table.deck)
    table.forget_the_pile()
    table.buried_by, table.draws_since = None, 0


def draw(table: Table) -> None:
    if not table.deck:
        table.deck, table.discard = table.discard, []
        shuffle_deck(table)
        table.events.append({"type": "recycled"})
    card = table.deck.pop(0)
    for seat, known in enumerate(table.known):
        if known:
            table.known[seat] = {place - 1: seen for place, seen in known.items() if place}
    if card in BOMBS:
        _meet_bomb(table, card)
        return
    if table.buried_by is not None:
        table.draws_since += 1
    insort(table.hands[table.turn], card)
    table.events.append({"type": "drew", "seat": table.turn, "card": card})
    pay_turn(table)


def _meet_bomb(table: Table, bomb: Card) -> None:
    seat, hand = table.turn, table.hands[table.turn]
    table.events.append({"type": "drew_bomb", "seat": seat, "card": bomb})
    table.buried_by, table.draws_since = None, 0
    for orders in table.orders:
        orders["draws"] = 0

    if bomb == "imploding_kitten":
        # Drawn face down, it goes back face up. Drawn face up, it leaves the game.
        survives = table.face_up = not table.face_up
    elif survives := "defuse" in hand:
        hand.remove("defuse")
        table.discard.append("defuse")
        table.defused[seat] += 1
        table.events.append({"type": "defused", "seat": seat})

    if survives:
        table.burying = bomb
        table.ask("bury", [seat])
    else:
        go_out(table, seat, "exploded")


def bury(table: Table, position: int) -> None:
    seat, bomb = table.turn, table.burying
    assert bomb is not None
    table.deck.insert(position, bomb)
    remembered = {place + (place >= position): seen for place, seen in table.known[seat].items()}
    table.forget_the_pile()
    table.known[seat] = remembered | {position: bomb}
    table.burying, table.buried_by = None, seat
    table.events.append({"type": "buried", "seat": seat, "card": bomb, "position": position})
    pay_turn(table)


def go_out(table: Table, seat: int, how: str) -> None:
    """Take a seat out of the match. If the turn was its own, play moves on."""
    hand, table.hands[seat] = table.hands[seat], []
    table.discard += hand
    place = table.places[seat] = len(table.living)
    table.living.remove(seat)
    table.events.append({"type": how, "seat": seat, "cards": hand, "place": place})
    if seat != table.turn and len(table.living) > 1:
        return

    if table.burying == "imploding_kitten":
        table.face_up = False
    table.pending = table.burying = None
    if len(table.living) > 1:
        pass_turn(table, table.next_seat(table.direction))
        return
    table.turn, table.turns_owed, table.attacked = table.living[0], 0, False
    table.places[table.turn] = 1
    table.ask("over", [])
    table.events.append({"type": "won", "seat": table.turn})
