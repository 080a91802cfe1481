"""The four things that change a table. Each works in place, and returns what happened."""

from games.engine import effects, turns, window
from games.engine.cards import cheapest
from games.engine.events import Event
from games.engine.legality import check, tidy
from games.engine.options import Move
from games.engine.orders import Orders
from games.engine.table import Play, Table


def make_move(table: Table, seat: int, move: Move) -> list[Event]:
    """Play a seat's move, or raise IllegalMove and change nothing."""
    if len(move) > 1:
        move = tidy(move)
    check(table, seat, move)
    table.events = []
    match move["type"]:
        case "pass":
            window.let_pass(table, seat)
            if table.passed:
                return table.events
        case "draw":
            turns.draw(table)
        case "play":
            _lay(table, Play(seat, move["cards"], move.get("target"), move.get("card")))
        case "nope":
            window.nope(table, seat)
        case "give":
            effects.give(table, seat, move["card"])
        case "bury":
            turns.bury(table, move["position"])
    table.prompt += 1
    return table.events


def _lay(table: Table, play: Play) -> None:
    for card in play.cards:
        table.hands[play.seat].remove(card)
    table.discard += play.cards
    table.pending = play
    table.events.append(
        {
            "type": "played",
            "seat": play.seat,
            "cards": play.cards.copy(),
            "target": play.target,
            "card": play.card,
        }
    )
    window.open_window(table)


def time_out(table: Table) -> list[Event]:
    """Do what the table does when its clock runs out."""
    table.events = [{"type": "timed_out", "seat": seat} for seat in table.waiting_on]
    match table.phase:
        case "turn":
            turns.draw(table)
        case "bury":
            turns.bury(table, table.chance.below(len(table.deck) + 1))
        case "give":
            giver = table.waiting_on[0]
            effects.give(table, giver, cheapest(table.hands[giver]))
        case "window":
            effects.resolve(table)
        case "over":
            return []
    table.prompt += 1
    return table.events


def resign(table: Table, seat: int) -> list[Event]:
    if table.phase == "over" or seat not in table.living:
        return []
    table.events = []
    own_turn = seat == table.turn
    turns.go_out(table, seat, "resigned")
    if not own_turn and len(table.living) > 1:
        if table.phase == "window":
            window.open_window(table)
        elif seat in table.waiting_on:
            effects.drop(table, "fizzled")
        else:
            return table.events
    table.prompt += 1
    return table.events


def set_orders(table: Table, seat: int, orders: Orders) -> None:
    """Orders are read when a window opens or a turn begins, so nothing happens at once."""
    table.orders[seat] = table.orders[seat] | orders
