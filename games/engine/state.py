"""A table as JSON, for storing. The rules, hands and orders are stored apart from it."""

from typing import Any

from games.engine.cards import Card
from games.engine.chance import Chance
from games.engine.orders import Orders
from games.engine.rules import Rules
from games.engine.table import Play, Table

FORMAT = 1

_PLAIN = (
    "deck",
    "discard",
    "defused",
    "places",
    "living",
    "turn",
    "phase",
    "prompt",
    "turns_owed",
    "attacked",
    "direction",
    "waiting_on",
    "passed",
    "burying",
    "face_up",
    "buried_by",
    "draws_since",
)


def dump(table: Table) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "chance": [table.chance.key.hex(), table.chance.counter],
        "known": [[*map(list, known.items())] for known in table.known],
        "pending": table.pending and table.pending.as_json(),
        **{name: getattr(table, name) for name in _PLAIN},
    }


def load(
    state: dict[str, Any], rules: Rules, hands: list[list[Card]], orders: list[Orders]
) -> Table:
    if state["format"] != FORMAT:
        raise ValueError(f"This release cannot read a state of format {state['format']}.")
    key, counter = state["chance"]
    return Table(
        rules=rules,
        chance=Chance(bytes.fromhex(key), counter),
        hands=hands,
        orders=orders,
        known=[dict(known) for known in state["known"]],
        pending=state["pending"] and Play(**state["pending"]),
        **{name: state[name] for name in _PLAIN},
    )
