"""Reporting a player, a name or a message to the moderators."""

from typing import Any

from rest_framework import serializers

from games.moderation import documents, reports
from games.moderation.models import Outcome, Reason
from games.moderation.wording import MAX_TEXT
from games.operations.fields import MAYBE, NULL, Choice, Number, Shape, Text
from games.operations.paging import Page, Paging, page_of
from games.operations.registry import Call, Json, operation


class ReportRequest(Shape):
    match = serializers.UUIDField(**MAYBE, help_text="The match in which it happened.")
    seat = Number(**MAYBE, help_text="The seat of the player whom you report.")
    message = Number(**MAYBE, help_text="Or the id of a chat message of theirs.")
    player = serializers.UUIDField(**MAYBE, help_text="Or their id, which needs no match.")
    reason = Choice("ReportReason", Reason.values, help_text="What is wrong.")
    text = Text(
        **MAYBE, allow_blank=True, help_text=f"What happened, in up to {MAX_TEXT:,} characters."
    )


class Report(Shape):
    """A report that you made."""

    id = serializers.UUIDField(help_text="The report's id.")
    name = Text(help_text="What the player was called when you reported them.")
    match = serializers.UUIDField(**NULL, help_text="The match. A report on a name has none.")
    message = Number(**NULL, help_text="The chat message, if it is about one.")
    reason = Choice("ReportReason", Reason.values, help_text="What is wrong.")
    text = Text(help_text="What you wrote.")
    status = Choice("ReportStatus", Outcome.values, help_text="What the moderators made of it.")
    created_at = serializers.DateTimeField(help_text="When you made it.")


@operation("POST", "reports", takes=ReportRequest, gives=Report, status=201, scope="chat")
def create_report(call: Call, reason: str, text: str | None = None, **whom: Any) -> Json:
    """Report a player, their name or a message. They are not told who did."""
    target = reports.find_target(call.caller.id, **whom)
    return documents.of_report(reports.file_report(call.caller.id, target, reason, text or ""))


@operation(
    "GET", "reports", takes=Paging, gives=Report, paged=True, scope="account", while_suspended=True
)
def my_reports(call: Call, **paging: Any) -> Page:
    """List the reports that you have made, with their outcomes, the latest first."""
    return page_of(documents.reports_by(call.caller.id), documents.of_report, **paging)
