"""What subscriptions send."""

from rest_framework.serializers import UUIDField

from games.operations.fields import SOMETIMES, Shape, list_of
from games.operations.invitations import Invitation
from games.operations.shapes import Event, Match


class MatchChange(Shape):
    """A match as it is now, and what has happened since the last message."""

    match = Match(help_text="The match.")
    events = list_of(Event(), help_text="The new events, the oldest first.")


class Snapshot(Shape):
    """Where a player stands when their stream opens."""

    matches = list_of(Match(), help_text="Their lobbies and running matches.")
    invitations = list_of(Invitation(), help_text="The invitations that they have not answered.")


class Departure(Shape):
    """A lobby that the player no longer sits in."""

    id = UUIDField(help_text="The match's id.")


class PlayerNews(Shape):
    """A message about a player's matches. It has exactly one of these fields."""

    snapshot = Snapshot(**SOMETIMES, help_text="The first message.")
    change = MatchChange(**SOMETIMES, help_text="A match changed, or the player sat down at one.")
    invitation = Invitation(**SOMETIMES, help_text="The player was invited.")
    left = Departure(**SOMETIMES, help_text="The player left a lobby, or was removed from it.")
