"""The house bots, by name."""

import random
from collections.abc import Callable

from games.bots import scripted
from games.bots.scripted import Match
from games.engine.cards import cheapest
from games.engine.events import Event
from games.engine.options import Move
from games.engine.table import Table

type Bot = Callable[[Match, list[Event]], Move]

LEVELS = ("easy", "normal", "hard")


def _hard(match: Match, events: list[Event]) -> Move:
    # Imported late: the web processes need only the names, and numpy would bloat each of them.
    from games.bots.hard.player import decide

    return decide(match, events)


BOTS: dict[str, Bot] = {
    "random": scripted.at_random,
    "easy": scripted.easy,
    "normal": scripted.normal,
    "hard": _hard,
}


def choose(level: str, match: Match, events: list[Event]) -> Move:
    """The move of a seat that is waited on, from its match document and all its cut events."""
    return BOTS[level](match, events)


def as_the_clock_would(table: Table, seat: int) -> Move:
    """For a bot that raised an error. A timeout would pass a window for the other seats as well."""
    match table.phase:
        case "bury":
            return {"type": "bury", "position": random.randint(0, len(table.deck))}
        case "give":
            return {"type": "give", "card": cheapest(table.hands[seat])}
    return {"type": "pass" if table.phase == "window" else "draw"}
