"""What a host may choose, and which choices go together."""

from dataclasses import replace
from typing import Any

from accounts.limits import DAY
from accounts.refusals import invalid
from games.engine.rules import PRESETS, choose_rules
from games.matches.game import Game, Setup

type Choices = dict[str, Any]

LONGEST_CLOCK = 14 * DAY
CLOCKS = {"live": {"turn": 45, "window": 5}, "correspondence": {"turn": DAY, "window": DAY}}

_AS_GIVEN = ("pace", "visibility", "first", "rated", "vacations", "stand_ins", "chat")


def chosen(setup: Setup, choices: Choices) -> Setup:
    """A setup with the fields of a request laid over it."""
    changes = {name: choices[name] for name in _AS_GIVEN if name in choices}
    changes["capacity"] = choices.get("seats", setup.capacity)
    if rules := choices.get("rules"):
        # Naming a preset starts afresh from it.
        kept = {} if "preset" in rules else setup.rules.as_json()
        changes["rules"] = choose_rules(**kept | rules)
    pace = choices.get("pace", setup.pace)
    clock = (CLOCKS[pace] if pace != setup.pace else {}) | choices.get("clock", {})
    changes |= {f"{name}_seconds": seconds for name, seconds in clock.items()}
    return replace(setup, **changes)


def check_size(setup: Setup) -> None:
    if setup.capacity > (rules := setup.rules).max_seats:
        raise invalid("seats", f"The {rules.preset} rules seat at most {rules.max_seats}.")


def check(game: Game) -> None:
    check_size(setup := game.setup)
    if len(game.seats) > setup.capacity:
        problem = f"{len(game.seats)} players and bots do not fit in {setup.capacity} seats."
        raise invalid("seats", problem)
    if setup.first is not None and setup.first >= setup.capacity:
        raise invalid("first", f"The seats are numbered 0 to {setup.capacity - 1}.")
    if setup.public and not setup.uses_stand_ins:
        raise invalid("stand_ins", "A public match always has stand-ins.")
    if setup.rated and (fault := _unfit_for_rating(game)):
        raise invalid("rated", f"A rated match {fault}.")


def _unfit_for_rating(game: Game) -> str | None:
    rules = game.setup.rules
    if rules != replace(PRESETS[rules.preset], theme=rules.theme):
        return "is played on an unchanged preset"
    if game.setup.turn_seconds is None:
        return "needs a turn clock"
    if game.bots:
        return "has no house bots"
    if any(sitter.guest for sitter in game.seats):
        return "is for players with an account"
    return None
