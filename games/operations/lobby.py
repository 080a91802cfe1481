"""Creating and joining a match, and arranging it before the deal."""

from typing import Any
from uuid import UUID

from rest_framework.serializers import UUIDField

from accounts.refusals import invalid
from games.engine.rules import MAX_SEATS, MIN_SEATS
from games.matches import codes, documents, hosting, lobby, store
from games.matches.documents import document
from games.operations import choices
from games.operations.fields import NULL, Changes, Flag, Number, Shape, Text, list_of
from games.operations.registry import Call, Json, operation
from games.operations.shapes import Clock, Match, Rules, Terms

MAX_KEY = 200


class RulesChanges(Changes, Rules):
    """A preset, and the options to override. Naming a preset starts afresh from it."""


class ClockChanges(Changes, Clock):
    """Seconds, from 1 to 14 days. The default is 45 and 5 when live, and otherwise a day each."""


class MatchSettings(Changes):
    rules = RulesChanges(help_text="The rules. The default is `classic`.")
    seats = Number(MIN_SEATS, MAX_SEATS, help_text="It starts when this many sit. Default 2.")
    bots = list_of(choices.bot_level(), max_length=MAX_SEATS - 1, help_text="The house bots.")
    pace = choices.pace(help_text="Sets the default orders and clocks. Default `correspondence`.")
    clock = ClockChanges(help_text="The clocks.")
    visibility = choices.visibility(help_text="Default `private`.")
    first = Number(
        0, MAX_SEATS - 1, **NULL, help_text="The seat to start. Null leaves it to chance."
    )
    rated = Flag(help_text="For accounts, on an unchanged preset, with a clock and no house bots.")
    vacations = Flag(help_text="Whether vacations stop the clocks. Default true.")
    stand_ins = Flag(help_text="Whether bots replace the absent. Default: unless private and live.")
    chat = choices.chat_mode(help_text="Default `text` if private and `phrases` if public.")


class Salt(Shape):
    salt = Text(
        max_length=128,
        allow_blank=True,
        # Its player will look for exactly this text in the record.
        trim_whitespace=False,
        help_text="Any text of yours, to be mixed into the shuffle.",
    )


class Joining(Changes, Salt):
    pass


class NewBot(Shape):
    level = choices.bot_level(help_text="How well it plays.")


class Room(Terms):
    """What a room code leads to."""

    id = UUIDField(help_text="The match's id.")
    code = Text(help_text="The code, as it is spelled.")
    status = choices.status(help_text="Only a lobby can be joined.")
    commitment = Text(help_text="The SHA-256 of the seed. Note it before you choose a salt.")
    players = list_of(Text(), help_text="The names of those seated.")


@operation("POST", "matches", takes=MatchSettings, gives=Match, status=201, keyed=True)
def create_match(call: Call, **settings: Any) -> Json:
    """Create a match, and sit in seat 0 as its host.

    Send an `Idempotency-Key` header to retry safely: for a day, it gives the same match again.
    """
    key = call.meta.get("HTTP_IDEMPOTENCY_KEY")
    if key is not None and not (0 < len(key) <= MAX_KEY and key.isprintable()):
        raise invalid("Idempotency-Key", f"Use 1 to {MAX_KEY} printable characters.")
    return document(lobby.create(call.caller.player(), settings, key), call.caller.id)


@operation("PATCH", "matches/<uuid:id>", takes=MatchSettings, gives=Match)
def update_match(call: Call, id: UUID, **settings: Any) -> Json:
    """Change the settings, as the host.

    After the deal only `chat`, `stand_ins` and `clock` can change. A clock can then be lengthened
    or switched off, and in a private match switched on.
    """
    return document(hosting.update(id, call.caller.id, settings), call.caller.id)


@operation("GET", "rooms/<str:code>", gives=Room, strangers=True)
def room(call: Call, code: str) -> Json:
    """Look at a room before joining it."""
    game = store.find(codes.match_with(code, call.address))
    assert game is not None
    public = documents.public_part(game)
    shown = {name: public[name] for name in ("id", "code", "status", "commitment")}
    return shown | documents.terms(game.setup) | {"players": game.names}


@operation("POST", "rooms/<str:code>/join", takes=Joining, gives=Match)
def join_room(call: Call, code: str, salt: str = "") -> Json:
    """Take the next seat in a room, or get the one that you have."""
    game = lobby.join(codes.match_with(code, call.address), call.caller.player(), salt)
    return document(game, call.caller.id)


@operation("PUT", "matches/<uuid:id>/salt", takes=Salt, gives=Match)
def add_salt(call: Call, id: UUID, salt: str) -> Json:
    """Add to the seed before the deal, so that the server alone cannot choose the shuffle."""
    return document(lobby.add_salt(id, call.caller.id, salt), call.caller.id)


@operation("POST", "matches/<uuid:id>/leave", gives=Match)
def leave_lobby(call: Call, id: UUID) -> Json:
    """Leave before the deal. Unlike resigning, this is refused once the match has started."""
    return document(lobby.leave(id, call.caller.id), call.caller.id)


@operation("POST", "matches/<uuid:id>/start", gives=Match)
def start_match(call: Call, id: UUID) -> Json:
    """Deal to those who have joined, as the host."""
    return document(lobby.start(id, call.caller.id), call.caller.id)


@operation("POST", "matches/<uuid:id>/bots", takes=NewBot, gives=Match)
def add_bot(call: Call, id: UUID, level: str) -> Json:
    """Seat a house bot, as the host."""
    return document(lobby.add_bot(id, call.caller.id, level), call.caller.id)


@operation("DELETE", "matches/<uuid:id>/seats/<int:seat>", gives=Match)
def remove_seat(call: Call, id: UUID, seat: int) -> Json:
    """Remove a bot or a player from the lobby, as the host. A player cannot join again."""
    return document(lobby.remove(id, call.caller.id, seat), call.caller.id)


@operation("POST", "matches/<uuid:id>/cancel", gives=Match)
def cancel_match(call: Call, id: UUID) -> Json:
    """Call off a match that has not started, as the host."""
    return document(lobby.cancel(id, call.caller.id), call.caller.id)
