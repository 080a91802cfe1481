"""What playing without a server needs: a seat's view of a table, and quick chance."""

import random
from typing import Any

from games.bots.scripted import Match
from games.engine.chance import Chance
from games.engine.table import Table
from games.engine.view import own_seat, public_seat, public_table


class QuickChance(Chance):
    """For imagined matches, which no one will want to verify."""

    def below(self, limit: int) -> int:
        return random.randrange(limit)

    def shuffle(self, cards: list[Any]) -> None:
        random.shuffle(cards)


def glance(table: Table, seat: int) -> Match:
    """The parts of a seat's match document that tell of the game."""
    return {
        "rules": table.rules.as_json(),
        "seats": [public_seat(table, each) for each in range(len(table.hands))],
        "table": public_table(table),
        "you": own_seat(table, seat),
    }
