"""Players' profiles."""

from uuid import UUID

from rest_framework.serializers import DateField, DateTimeField, FloatField, UUIDField

from games.community import profiles
from games.community.ratings import PROVISIONAL_BELOW
from games.operations import choices
from games.operations.fields import NULL, Flag, Number, Shape, Text, list_of
from games.operations.guests import Player
from games.operations.paging import Page, Paging, number_in
from games.operations.ratings import points
from games.operations.registry import Call, Json, operation


class RatingPoint(Shape):
    """A rating after a match."""

    at = DateTimeField(help_text="When the match ended.")
    rating = points(help_text="The rating.")
    change = points(help_text="What the match added to it.")


class Rating(Shape):
    """How a player has done at one pace. Voided matches do not count."""

    pace = choices.pace(help_text="The pace.")
    rating = points(**NULL, help_text="Null until their first rated match.")
    provisional = Flag(help_text=f"Whether it rests on fewer than {PROVISIONAL_BELOW} matches.")
    rank = Number(**NULL, help_text="Their place on the leaderboard, if they are on it.")
    played = Number(help_text="The matches that they have finished.")
    won = Number(help_text="Those that they won without a stand-in.")
    rated = Number(help_text="Those that were rated.")
    plot = list_of(RatingPoint(), help_text=f"The last {profiles.PLOTTED}, the oldest first.")


class Reliability(Shape):
    """How reliably a player took their turns in their latest matches."""

    on_time = FloatField(**NULL, help_text="Moves as a share of moves and timeouts, from 0 to 1.")
    matches = Number(help_text=f"The matches counted, {profiles.RECENT} at most.")
    moves = Number(help_text="The moves that they made themselves.")
    timeouts = Number(help_text="The clocks that ran out on them, live Nope windows aside.")
    finished_by_stand_in = Number(help_text="The matches that a stand-in finished for them.")


class PlayerProfile(Player):
    """A player's record, as anyone may see it."""

    bot = Flag(help_text="Whether a program plays this account.")
    joined = DateField(help_text="The day that they joined.")
    ratings = list_of(Rating(), help_text="One for each pace.")
    reliability = Reliability(help_text="How reliably they take their turns.")


class PlayerName(Shape):
    name = Text(max_length=200, help_text="An account's name, in any case.")


class Finisher(Shape):
    """A seat of a finished match."""

    player = UUIDField(**NULL, help_text="Null for a house bot or a deleted account.")
    name = Text(help_text="The name of its player or bot.")
    place = Number(help_text="Its place, from 1.")


class MatchResult(Shape):
    """How a player did in a match."""

    match = UUIDField(help_text="The match.")
    ended_at = DateTimeField(help_text="When it ended.")
    pace = choices.pace(help_text="Its pace.")
    preset = choices.preset(help_text="Its preset.")
    visibility = choices.visibility(help_text="Only the player is shown their private matches.")
    place = Number(help_text="Their place, from 1.")
    stand_in = Flag(help_text="Whether a stand-in finished their seat, which is then rated last.")
    rating_change = points(**NULL, help_text="What it added to their rating. Null if unrated.")
    voided = Flag(help_text="Whether a moderator has voided it.")
    finishers = list_of(Finisher(), help_text="The whole table, the winner first.")


@operation("GET", "players/<uuid:id>", gives=PlayerProfile, strangers=True)
def player(call: Call, id: UUID) -> Json:
    """Read a player's profile."""
    return profiles.profile(profiles.find(id))


@operation("GET", "players", takes=PlayerName, gives=PlayerProfile, strangers=True)
def player_named(call: Call, name: str) -> Json:
    """Find an account's profile by its name."""
    return profiles.profile(profiles.find_by_name(name))


@operation(
    "GET", "players/<uuid:id>/results", takes=Paging, gives=MatchResult, paged=True, strangers=True
)
def player_results(call: Call, id: UUID, limit: int, cursor: str | None = None) -> Page:
    """List a player's finished matches, the latest first."""
    before = None if cursor is None else number_in(cursor)
    found = [*profiles.history(profiles.find(id).id, call.viewer_id, before)[: limit + 1]]
    listed = found[:limit]
    return Page(profiles.shown(listed), [str(each.pk) for each in listed], len(found) > limit)
