"""Invitations and rematches."""

from dataclasses import replace
from uuid import UUID

from rest_framework.serializers import UUIDField

from games.matches import invitations
from games.matches.documents import document
from games.operations.fields import Flag, Shape, Text, list_of
from games.operations.lobby import Joining
from games.operations.paging import Page, Paging, page_of
from games.operations.registry import Call, Json, operation
from games.operations.shapes import Match, Terms


class Invitee(Shape):
    name = Text(max_length=200, help_text="The name of an account, in any case.")


class Invitation(Terms):
    """An invitation to a lobby."""

    id = UUIDField(help_text="The invitation's id.")
    match = UUIDField(help_text="The match's id.")
    sender = Text(help_text="The name of the player who sent it.")
    players = list_of(Text(), help_text="The names of those seated.")
    commitment = Text(help_text="The SHA-256 of the seed. Note it before you choose a salt.")
    rematch = Flag(help_text="Whether it is a rematch, which holds your seat.")


@operation("POST", "matches/<uuid:id>/invitations", takes=Invitee, gives=Match)
def invite(call: Call, id: UUID, name: str) -> Json:
    """Invite a player to a lobby that you sit in."""
    return document(invitations.invite(id, call.caller.id, name), call.caller.id)


@operation("GET", "invitations", takes=Paging, gives=Invitation, paged=True)
def my_invitations(call: Call, limit: int, cursor: str | None = None) -> Page:
    """List the invitations that you have not answered, the newest first."""
    page = page_of(invitations.received(call.caller.id), lambda row: {"row": row}, limit, cursor)
    return replace(page, results=invitations.describe([each["row"] for each in page.results]))


@operation("POST", "invitations/<uuid:id>/accept", takes=Joining, gives=Match)
def accept_invitation(call: Call, id: UUID, salt: str = "") -> Json:
    """Take a seat in the lobby that you were invited to."""
    return document(invitations.accept(id, call.caller.player(), salt), call.caller.id)


@operation("POST", "invitations/<uuid:id>/decline")
def decline_invitation(call: Call, id: UUID) -> None:
    """Turn an invitation down."""
    invitations.decline(id, call.caller.id)


@operation("POST", "matches/<uuid:id>/rematch", gives=Match)
def rematch(call: Call, id: UUID) -> Json:
    """Play again. Gives the new match.

    The first to ask opens a lobby with the same settings and bots, and the others are invited and
    have their seats held. Newcomers can join with its code.
    """
    return document(invitations.rematch(id, call.caller.player()), call.caller.id)
