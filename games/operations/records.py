"""The record of a finished match."""

from uuid import UUID

from rest_framework.serializers import UUIDField

from games.engine.options import MOVE_TYPES
from games.matches import log, store
from games.operations import choices
from games.operations.fields import NULL, SOMETIMES, Choice, Number, Shape, Text, list_of
from games.operations.play import Move
from games.operations.registry import Call, Json, operation
from games.operations.shapes import Event, Orders, Rules


class RecordedSeat(Shape):
    """A seat and how it finished."""

    seat = Number(help_text="Its number.")
    name = Text(help_text="Its name.")
    bot = choices.bot_kind(**NULL, help_text="What kind of bot had it, if any.")
    place = Number(help_text="Its place, from 1.")


class Deal(Shape):
    """The cards as they were dealt."""

    version = Number(help_text="The version that the deal led to.")
    orders = list_of(Orders(), help_text="Each seat's orders at the deal.")
    hands = list_of(list_of(choices.card()), help_text="Each seat's hand.")
    deck = list_of(choices.card(), help_text="The draw pile, from the top.")
    turn = Number(help_text="The seat that started.")


class RecordedMove(Move):
    """A move, a resignation, a timeout or a change of orders."""

    type = Choice(
        "RecordedMoveType", (*MOVE_TYPES, "resign", "timeout", "orders"), help_text="Which it is."
    )
    orders = Orders(**SOMETIMES, help_text="The seat's orders from here on.")


class RecordedStep(Shape):
    """Something that was done to the table."""

    version = Number(help_text="The version that it led to.")
    prompt = Number(help_text="The prompt that it was done under.")
    seat = Number(**NULL, help_text="The seat that did it. Null for the clock.")
    by = Choice("Mover", ("player", "bot", "clock"), help_text="Who acted.")
    move = RecordedMove(help_text="What was done.")


class RecordedEvent(Event):
    """An event with its secrets."""

    text = at = None  # type: ignore[assignment]


class Record(Shape):
    """All of a finished match. `kittens verify` checks it."""

    format = Number(help_text="The version of this format.")
    id = UUIDField(help_text="The match's id.")
    commitment = Text(help_text="The SHA-256 of the seed.")
    seed = Text(help_text="The seed, in hexadecimal.")
    salts = list_of(Text(allow_blank=True), help_text="Each seat's salt.")
    rules = Rules(help_text="The rules.")
    first = Number(**NULL, help_text="The seat that the host chose to start.")
    seats = list_of(RecordedSeat(), help_text="The seats.")
    deal = Deal(help_text="The deal.")
    moves = list_of(RecordedStep(), help_text="Everything that was done, in order.")
    events = list_of(RecordedEvent(), help_text="Every event, uncut.")
    checksum = Text(help_text="A hash of the rest, less the names.")


@operation("GET", "matches/<uuid:id>/record", gives=Record, strangers=True)
def record(call: Call, id: UUID) -> Json:
    """Get the seed, the deal, every move and every event of a match that has finished."""
    return log.record_of(store.read(id, call.viewer_id))
