"""Leaderboards."""

from functools import partial

from games.community import leaderboards
from games.operations import choices
from games.operations.fields import Flag, Number, Shape
from games.operations.guests import Player
from games.operations.paging import Page, Paging, number_in
from games.operations.registry import Call, operation

points = partial(Number, -(2**31))


class LeaderboardOf(Paging):
    pace = choices.pace(default="live", help_text="Each pace has its own ratings.")


class Leader(Shape):
    """A line of a leaderboard."""

    rank = Number(help_text="From 1.")
    player = Player(help_text="The player.")
    bot = Flag(help_text="Whether a program plays this account.")
    rating = points(help_text="Their rating.")
    provisional = Flag(help_text="Whether it rests on only a few matches.")
    rated = Number(help_text="The rated matches that it rests on.")


@operation("GET", "leaderboard", takes=LeaderboardOf, gives=Leader, paged=True, strangers=True)
def leaderboard(call: Call, pace: str, limit: int, cursor: str = "0") -> Page:
    """List the best-rated players at a pace."""
    found = leaderboards.leaders(pace, number_in(cursor), limit + 1)
    shown = found[:limit]
    return Page(shown, [str(leader["rank"]) for leader in shown], len(found) > limit)
