"""The house bots, by name."""

from collections.abc import Callable

from games.bots import scripted
from games.bots.scripted import Match
from games.engine.events import Event
from games.engine.options import Move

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
