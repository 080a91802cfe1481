"""One match between bots."""

import hashlib
import json
import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from games.bots.arena.entrants import blame, is_house_bot
from games.bots.arena.feed import Feed
from games.bots.offline import glance
from games.bots.roster import Bot, as_the_clock_would
from games.bots.scripted import Match
from games.engine.chance import Chance, commitment
from games.engine.deal import deal
from games.engine.legality import IllegalMove
from games.engine.moves import make_move
from games.engine.orders import default_orders
from games.engine.rules import Rules
from games.engine.table import Table


class Foul(Exception):
    """An illegal move, told with its position."""


@dataclass
class Entrant:
    name: str
    bot: Bot
    errors: int = 0
    traceback: str = ""

    def __post_init__(self) -> None:
        self.level = self.name.strip().lower() if is_house_bot(self.name) else None


def play(entrants: Sequence[Entrant], rules: Rules, seed: str, number: int) -> int:
    """Play the match with this number in its series, and return the seat that won."""
    match_seed = hashlib.sha256(f"{seed} match {number}".encode(errors="replace")).hexdigest()
    # Bots roll their own dice, and those must repeat too.
    random.seed(f"{match_seed} bots")
    table = deal(rules, Chance.seeded(match_seed), [default_orders() for _ in entrants])
    feed = Feed(table, commitment(match_seed), [entrant.level for entrant in entrants])
    while table.phase != "over":
        # Seats answer a window in any order online, so none may always be first here.
        waiting = table.waiting_on
        seat = waiting[0] if len(waiting) == 1 else random.choice(waiting)
        entrant = entrants[seat]
        move = _ask(entrant, table, feed, seat)
        try:
            if not isinstance(move, dict):
                raise Foul('A move is a dict, such as {"type": "draw"}.')
            feed.add(make_move(table, seat, move))
        except (Foul, IllegalMove) as reason:
            raise Foul(
                f"{entrant.name} made an illegal move in match {number + 1} of seed {seed}, at "
                f"prompt {table.prompt}: {move!r}\n{reason}\n{_position(glance(table, seat))}"
            ) from None
    return table.turn


def _ask(entrant: Entrant, table: Table, feed: Feed, seat: int) -> Any:
    if entrant.level is None:
        match, events = feed.whole(seat)
    elif table.phase == "window" and "nope" not in table.hands[seat]:
        return {"type": "pass"}
    else:
        match, events = glance(table, seat), feed.bare(seat) if entrant.level == "hard" else []
    try:
        return entrant.bot(match, events)
    except (Exception, SystemExit) as error:
        entrant.errors += 1
        entrant.traceback = entrant.traceback or blame(error)
        return as_the_clock_would(table, seat)


def _position(match: Match) -> str:
    return "\n".join(f"{name}: {json.dumps(part)}" for name, part in match.items())
