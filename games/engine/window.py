"""The Nope window. Who is asked follows from orders and public facts, never from a hand."""

from games.engine.cards import BOX, boxes
from games.engine.effects import THEFTS, kind_of, resolve, victim_of
from games.engine.table import Table


def concerned(table: Table) -> tuple[int | None, str]:
    """The one seat whose situation is not `other`, if any, and that situation."""
    play = table.play
    if play.cancelled:
        return play.seat, "noped"
    kind = kind_of(play.cards)
    if kind in ("attack", "targeted_attack"):
        return victim_of(table, play), "attack"
    if kind in THEFTS:
        return play.target, "theft"
    if kind in ("skip", "reverse") and table.turns_owed == 1:
        return table.next_seat(table.direction if kind == "skip" else -table.direction), "dodge"
    return None, "other"


def open_window(table: Table) -> None:
    special, situation = concerned(table)
    asked = []
    for seat in table.seats_after(table.play.last_seat, table.direction):
        hand, order = (
            table.hands[seat],
            table.orders[seat][situation if seat == special else "other"],
        )
        if order == "ask":
            # Ask seats without a Nope too: skipping them would show the table who holds one.
            if hand:
                asked.append(seat)
        elif "nope" in hand and (order == "nope" or (order == "guard" and "defuse" not in hand)):
            nope(table, seat)
            return
    if asked and table.discard.count("nope") < BOX["nope"] * boxes(len(table.hands)):
        table.ask("window", sorted(asked))
    else:
        resolve(table)


def may_nope(table: Table, seat: int) -> bool:
    return "nope" in table.hands[seat] and seat != table.play.last_seat and seat not in table.passed


def nope(table: Table, seat: int) -> None:
    table.hands[seat].remove("nope")
    table.discard.append("nope")
    table.play.nopes.append(seat)
    table.events.append({"type": "noped", "seat": seat})
    if table.rules.nopes == "single":
        resolve(table)
    else:
        open_window(table)


def let_pass(table: Table, seat: int) -> None:
    table.waiting_on.remove(seat)
    table.passed.append(seat)
    table.events.append({"type": "passed", "seat": seat})
    if not table.waiting_on:
        resolve(table)
