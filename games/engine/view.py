"""A table as its viewers see it. Nothing reaches a player or a bot but through here."""

from typing import Any

from games.engine.cards import BOMBS
from games.engine.options import options
from games.engine.table import Table


def public_table(table: Table) -> dict[str, Any]:
    buried = None
    if table.buried_by is not None:
        buried = {"seat": table.buried_by, "draws_since": table.draws_since}
    return {
        "phase": table.phase,
        "turn": table.turn,
        "turns_owed": table.turns_owed,
        "attacked": table.attacked,
        "direction": table.direction,
        "waiting_on": table.waiting_on.copy(),
        "deck": len(table.deck),
        "bombs": _bombs(table),
        "face_up_in_deck": _face_up_in_deck(table),
        "face_up_on_top": _face_up_on_top(table),
        "burying": table.burying,
        "buried": buried,
        "discard": table.discard.copy(),
        "pending": table.pending and table.pending.as_json(),
    }


def public_seat(table: Table, seat: int) -> dict[str, Any]:
    return {
        "seat": seat,
        "alive": seat in table.living,
        "cards": len(table.hands[seat]),
        "defused": table.defused[seat],
        "place": table.places[seat],
    }


def own_seat(table: Table, seat: int) -> dict[str, Any]:
    known = sorted(table.known[seat].items())
    return {
        "seat": seat,
        "hand": table.hands[seat].copy(),
        "known": [{"position": position, "card": card} for position, card in known],
        "risk": risk(table, seat),
        "options": options(table, seat),
        "orders": table.orders[seat].copy(),
    }


def risk(table: Table, seat: int) -> float:
    """The chance, for all that this seat knows, that the top card is a bomb."""
    known = table.known[seat]
    if not table.deck:
        return 0.0
    if 0 in known or _face_up_on_top(table):
        return float(table.deck[0] in BOMBS)
    placed = [*known.values()]
    if _face_up_in_deck(table) and "imploding_kitten" not in placed:
        placed.append("imploding_kitten")
    bombs = _bombs(table) - sum(card in BOMBS for card in placed)
    return bombs / (len(table.deck) - len(placed))


def _bombs(table: Table) -> int:
    return table.deck.count("kitten") + ("imploding_kitten" in table.deck)


def _face_up_in_deck(table: Table) -> bool:
    return table.face_up and table.burying != "imploding_kitten"


def _face_up_on_top(table: Table) -> bool:
    return table.face_up and table.deck[:1] == ["imploding_kitten"]
