"""Finding strangers to play with."""

from typing import Any
from uuid import UUID

from rest_framework.serializers import DateTimeField, UUIDField

from games.community import quick_match
from games.engine.rules import MAX_SEATS, MIN_SEATS
from games.operations import choices
from games.operations.fields import NULL, Choice, Flag, Number, Shape
from games.operations.paging import Page, Paging, page_of
from games.operations.registry import Call, Json, operation


class QuickMatchRequest(Shape):
    preset = choices.preset(default="classic", help_text="The rules.")
    pace = choices.pace(default="live", help_text="At one sitting, or over days.")
    seats = Number(MIN_SEATS, MAX_SEATS, default=MIN_SEATS, help_text="The size of the table.")
    rated = Flag(default=False, help_text="Whether it counts for ratings, which needs an account.")


class Ticket(Shape):
    """A place in the queue for a quick match."""

    id = UUIDField(help_text="The ticket's id.")
    preset = choices.preset(help_text="The rules asked for.")
    pace = choices.pace(help_text="The pace asked for.")
    seats = Number(help_text="The size of table asked for.")
    rated = Flag(help_text="Whether a rated match was asked for.")
    status = Choice("TicketStatus", ("waiting", "seated"), help_text="Whether it has a table.")
    match = UUIDField(**NULL, help_text="The match, which has started, once it is seated.")
    waiting = Number(help_text="How many wait for such a table, you included.")
    created_at = DateTimeField(help_text="When the wait began.")
    bots_from = DateTimeField(help_text="When you may fill the table with bots.")
    expires_at = DateTimeField(help_text="When it runs out, unless you read it again first.")
    now = DateTimeField(help_text="The server's time, to count by.")


class BotFill(Shape):
    level = choices.bot_level(default="normal", help_text="The bots' level.")


@operation("POST", "quick-match", takes=QuickMatchRequest, gives=Ticket, status=201)
def enter_quick_match(call: Call, **wish: Any) -> Json:
    """Join the queue for a public table. You hold one ticket at most for each pace."""
    return quick_match.shown(quick_match.enter(call.caller.player(), quick_match.Wish(**wish)))


@operation("GET", "quick-match", takes=Paging, gives=Ticket, paged=True)
def my_tickets(call: Call, **paging: Any) -> Page:
    """List your tickets, without renewing them."""
    return page_of(quick_match.held_by(call.caller.id), quick_match.shown, **paging)


@operation("GET", "quick-match/<uuid:id>", gives=Ticket)
def ticket(call: Call, id: UUID) -> Json:
    """Read a ticket, and renew it if it is still waiting."""
    return quick_match.shown(quick_match.look_at(id, call.caller.id))


@operation("DELETE", "quick-match/<uuid:id>")
def leave_quick_match(call: Call, id: UUID) -> None:
    """Leave the queue. If you were seated first, the refusal names the `match`."""
    quick_match.withdraw(id, call.caller.id)


@operation("POST", "quick-match/<uuid:id>/bots", takes=BotFill, gives=Ticket)
def fill_with_bots(call: Call, id: UUID, level: str) -> Json:
    """Stop waiting, and start an unrated match with bots in the empty seats."""
    return quick_match.shown(quick_match.fill_with_bots(id, call.caller.id, level))
