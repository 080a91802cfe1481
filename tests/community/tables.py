"""Matches with a known outcome."""

from games.community import results
from tests.fixtures.matches import Table, api
from tests.fixtures.players import make_account


def accounts(count):
    return [make_account() for _ in range(count)]


def finished(*players, scored=True, **settings):
    """A rated match in which the players finish in the order given."""
    table = Table(*players, **{"rated": True} | settings)
    for who in range(len(players) - 1, 0, -1):
        table.call(who, "POST", "/resign")
    if scored:
        results.score_finished()
    return table


def rating(player, pace="correspondence"):
    ratings = api(None, "GET", f"players/{player.id}")["ratings"]
    return next(each for each in ratings if each["pace"] == pace)
