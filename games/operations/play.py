"""Playing."""

from typing import Any
from uuid import UUID

from games.matches import hosting, play
from games.matches.documents import document
from games.operations import choices
from games.operations.fields import MAYBE, Changes, Number, Shape, list_of
from games.operations.registry import Call, Json, operation
from games.operations.shapes import Match, Orders

# Whether a number is a seat or a position of this table is for the rules to say.
_LEAST = -(2**31)


class Move(Shape):
    """One of `you.options`, with its `choose` lists replaced by the values picked."""

    type = choices.move_type(help_text="The kind of move.")
    cards = list_of(choices.card(), max_length=20, **MAYBE, help_text="The cards, in any order.")
    target = Number(_LEAST, **MAYBE, help_text="The seat aimed at.")
    card = choices.card(**MAYBE, help_text="The card named or given.")
    position = Number(_LEAST, **MAYBE, help_text="Where to bury the bomb, from 0, the top.")


class Answer(Shape):
    prompt = Number(_LEAST, help_text="The match's `prompt` when you chose the move.")
    move = Move(help_text="The move.")


class OrdersChanges(Changes, Orders):
    """The orders to change. Those left out stay."""


@operation("POST", "matches/<uuid:id>/moves", takes=Answer, gives=Match, presumes=True)
def make_move(call: Call, id: UUID, prompt: int, move: Json) -> Json:
    """Make a move. It is stored before the answer leaves, and sending it again does no harm."""
    player = call.caller.id
    return document(play.make_move(id, player, prompt, move), player)


@operation("PUT", "matches/<uuid:id>/orders", takes=OrdersChanges, gives=Orders)
def set_orders(call: Call, id: UUID, **changes: Any) -> Json:
    """Change your secret standing orders. They are read when a window opens or a turn begins."""
    game = play.set_orders(id, call.caller.id, changes)
    return game.orders(game.seat_of(call.caller.id))


@operation("POST", "matches/<uuid:id>/resign", gives=Match)
def resign(call: Call, id: UUID) -> Json:
    """Give up the match, or leave its lobby."""
    return document(play.resign(id, call.caller.id), call.caller.id)


@operation("POST", "matches/<uuid:id>/reclaim", gives=Match)
def reclaim_seat(call: Call, id: UUID) -> Json:
    """Take your seat back from the stand-in. Making a move does so too."""
    return document(play.reclaim(id, call.caller.id), call.caller.id)


@operation("POST", "matches/<uuid:id>/pause", gives=Match)
def pause_match(call: Call, id: UUID) -> Json:
    """Stop the clocks and the play, as the host of a private match."""
    return document(hosting.pause(id, call.caller.id), call.caller.id)


@operation("POST", "matches/<uuid:id>/resume", gives=Match)
def resume_match(call: Call, id: UUID) -> Json:
    """End your pause. The clock goes on with the time that it had left."""
    return document(hosting.resume(id, call.caller.id), call.caller.id)


@operation("POST", "matches/<uuid:id>/seats/<int:seat>/stand-in", gives=Match)
def call_stand_in(call: Call, id: UUID, seat: int) -> Json:
    """Hand a quiet seat to the stand-in, as the host of a private match.

    A seat is quiet once it has missed a clock, or has kept the table waiting for 20 seconds in
    live play or an hour in correspondence.
    """
    return document(hosting.hand_over(id, call.caller.id, seat), call.caller.id)
