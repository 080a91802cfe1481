"""Reading one's sanctions, and appealing. Both work while suspended."""

from typing import Any
from uuid import UUID

from rest_framework import serializers

from games.moderation import appeals, documents, models
from games.moderation.wording import MAX_TEXT
from games.operations.fields import NULL, Choice, Flag, Shape, Text
from games.operations.paging import Page, Paging, page_of
from games.operations.registry import Call, Json, operation


class AppealRequest(Shape):
    text = Text(help_text=f"Why it should be reversed, in up to {MAX_TEXT:,} characters.")


class Appeal(Shape):
    """Your request to have a sanction reversed."""

    text = Text(help_text="What you wrote.")
    status = Choice("AppealStatus", models.Appeal.Status.values, help_text="How it stands.")
    answer = Text(**NULL, help_text="The moderator's answer, once there is one.")
    created_at = serializers.DateTimeField(help_text="When you appealed.")


class Sanction(Shape):
    """Something that a moderator did to you, or to a match of yours."""

    id = serializers.UUIDField(help_text="The sanction's id.")
    kind = Choice("SanctionKind", models.Kind.values, help_text="What was done.")
    reason = Text(help_text="Why, in the moderator's words.")
    match = serializers.UUIDField(**NULL, help_text="The match that it arose from, if any.")
    removed = Text(**NULL, help_text="The message that was hidden, or the name that was reset.")
    status = Choice("SanctionStatus", models.Sanction.Status.values, help_text="How it stands.")
    created_at = serializers.DateTimeField(help_text="When it was given.")
    ends_at = serializers.DateTimeField(**NULL, help_text="When it ends by itself, if it does.")
    can_appeal = Flag(help_text="Whether you can still appeal.")
    appeal = Appeal(**NULL, help_text="Your appeal, if you made one.")


@operation("GET", "me/sanctions", takes=Paging, gives=Sanction, paged=True, while_suspended=True)
def my_sanctions(call: Call, **paging: Any) -> Page:
    """List what moderators have done to you and to your matches, and why, the latest first."""
    return page_of(appeals.sanctions_on(call.caller.id), documents.of_sanction, **paging)


@operation(
    "POST",
    "me/sanctions/<uuid:id>/appeal",
    takes=AppealRequest,
    gives=Sanction,
    status=201,
    scope="account",
    while_suspended=True,
)
def appeal_sanction(call: Call, id: UUID, text: str) -> Json:
    """Ask for a sanction to be reversed. You can appeal each one once."""
    return documents.of_sanction(appeals.appeal(call.caller.id, id, text))
