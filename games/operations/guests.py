"""Playing without an account."""

from django.db import transaction
from rest_framework import serializers

from accounts import guests
from accounts.tokens import issue_token
from games.operations.fields import Flag, Shape, Text
from games.operations.registry import Call, Json, operation


class GuestRequest(Shape):
    name = Text(max_length=200, help_text="What the table calls you. It need not be unique.")


class Player(Shape):
    """A player, as anyone may see them."""

    id = serializers.UUIDField(help_text="The player's id.")
    name = Text(help_text="The player's name.")
    guest = Flag(help_text="Whether they play without an account.")


class Guest(Shape):
    """A new guest and the token to act as them."""

    token = Text(help_text="The bearer token. It is shown only this once.")
    player = Player(help_text="The guest.")


@operation("POST", "guests", takes=GuestRequest, gives=Guest, status=201, strangers=True)
def create_guest(call: Call, name: str) -> Json:
    """Become a guest, with only a name."""
    with transaction.atomic():
        guest = guests.create_guest(name, call.address)
        token = issue_token(guest)
    return {"token": token, "player": {"id": guest.id, "name": guest.name, "guest": True}}
