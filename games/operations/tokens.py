"""Personal tokens."""

from typing import Any
from uuid import UUID

from rest_framework import serializers

from accounts import models, tokens
from accounts.refusals import FORBIDDEN
from games.operations.fields import Choice, Flag, Shape, Text, list_of
from games.operations.paging import Page, Paging, page_of
from games.operations.registry import Call, Json, operation


class TokenRequest(Shape):
    label = Text(max_length=80, help_text="What it is for, as a note to yourself.")  # type: ignore[assignment]
    scopes = list_of(
        Choice("Scope", tokens.SCOPES),
        required=False,
        min_length=1,
        max_length=20,
        help_text="What it may do. By default, all that the caller may.",
    )


class PersonalToken(Shape):
    """A token of yours, without its secret."""

    id = serializers.UUIDField(help_text="The id to revoke it by.")
    label = Text(help_text="What it is for.")  # type: ignore[assignment]
    scopes = list_of(Choice("Scope", tokens.SCOPES), help_text="What it may do.")
    created_at = serializers.DateTimeField(help_text="When it was made.")
    last_used = serializers.DateTimeField(help_text="When it was last used, to within a day.")
    current = Flag(help_text="Whether this very call was made with it.")


class NewToken(PersonalToken):
    """A token that has just been made."""

    token = Text(help_text="The bearer token. It is shown only this once.")


def _shown(call: Call, token: models.Token) -> Json:
    return {
        "id": token.id,
        "label": token.label,
        "scopes": token.scopes,
        "created_at": token.created_at,
        "last_used": token.last_used,
        "current": call.caller.credential == ("token", token.digest),
    }


@operation(
    "GET",
    "me/tokens",
    takes=Paging,
    gives=PersonalToken,
    paged=True,
    scope="account",
    while_suspended=True,
)
def my_tokens(call: Call, **paging: Any) -> Page:
    """List your tokens, the newest first."""
    mine = models.Token.objects.filter(player_id=call.caller.id)
    return page_of(mine, lambda token: _shown(call, token), **paging)


@operation("POST", "me/tokens", takes=TokenRequest, gives=NewToken, status=201, scope="account")
def create_token(call: Call, label: str, scopes: list[str] | None = None) -> Json:
    """Make a personal token, with no scope that the caller lacks. An OAuth app cannot."""
    if call.caller.is_app:
        raise FORBIDDEN("An app cannot make a token, which would outlast its own access.")
    for scope in scopes or ():
        call.caller.require(scope)
    made, token = tokens.add_personal_token(
        call.caller.player(), label, scopes or call.caller.scopes
    )
    return {**_shown(call, made), "token": token}


@operation("DELETE", "me/tokens/<uuid:id>", scope="account", while_suspended=True)
def revoke_token(call: Call, id: UUID) -> None:
    """Revoke a token. Its streams end."""
    tokens.revoke_token(call.caller.id, id)
