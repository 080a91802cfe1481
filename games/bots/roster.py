"""The house bots, by name."""

from collections.abc import Callable

from games.bots import scripted
from games.bots.scripted import Match
from games.engine.events import Event
from games.engine.options import Move

type Bot = Callable[[Match, list[Event]], Move]

LEVELS = ("easy", "normal")

BOTS: dict[str, Bot] = {
    "random": scripted.at_random,
    "easy": scripted.easy,
    "normal": scripted.normal,
}


def choose(level: str, match: Match, events: list[Event]) -> Move:
    """The move of a seat that is waited on, from its match document and all its cut events."""
    return BOTS[level](match, events)
