"""Chat, and muting those whose chat you do not want."""

from typing import Any
from uuid import UUID

from rest_framework.serializers import DateTimeField, UUIDField

from games.community import chat, models, mutes, phrases, reading
from games.matches import store
from games.operations.fields import NULL, Flag, Number, Shape, Text, list_of
from games.operations.guests import Player
from games.operations.paging import Page, Paging, page_of
from games.operations.registry import Call, Json, operation


class ChatRequest(Shape):
    text = Text(
        max_length=chat.MAX_TEXT, help_text="At a `phrases` table, a phrase's words or its id."
    )


class ChatMessage(Shape):
    """A line of chat."""

    id = Number(help_text="Later messages have higher ids. They are not versions.")
    seat = Number(**NULL, help_text="Its author's seat. Null if they have left the lobby.")
    player = UUIDField(**NULL, help_text="Its author.")
    name = Text(allow_blank=True, help_text="Its author's name.")
    text = Text(allow_blank=True, help_text="Plain text, never markup.")
    phrase = Text(**NULL, help_text="The id of the fixed phrase that it is, if it is one.")
    at = DateTimeField(help_text="When it was sent.")
    hidden = Flag(help_text="True only on a stream: take the message with this id off the screen.")


class ChatAfter(Paging):
    after = Number(default=0, help_text="Give the messages with higher ids than this.")
    newest_first = Flag(default=False, help_text="Start from the latest message.")


class Phrase(Shape):
    """Something that can be said at every table with chat."""

    id = Text(help_text="A stable name, to translate or draw it by.")
    text = Text(help_text="Its words, or its emoji.")
    emote = Flag(help_text="Whether it is an emoji.")


class Phrases(Shape):
    """The fixed phrases and emotes."""

    results = list_of(Phrase(), help_text="The phrases, and then the emotes.")


class MuteRequest(Shape):
    player = UUIDField(help_text="The player's id.")


class Mute(Shape):
    """A player whose chat you do not get."""

    player = Player(help_text="Who is muted.")
    created_at = DateTimeField(help_text="Since when.")


@operation(
    "POST", "matches/<uuid:id>/chat", takes=ChatRequest, gives=ChatMessage, status=201, scope="chat"
)
def send_chat(call: Call, id: UUID, text: str) -> Json:
    """Say something at a table where you sit. It changes no version and no prompt."""
    game = store.read(id, call.caller.id)
    return reading.shown(chat.say(game, call.caller.player(), text), game)


@operation(
    "GET", "matches/<uuid:id>/chat", takes=ChatAfter, gives=ChatMessage, paged=True, strangers=True
)
def chat_messages(call: Call, id: UUID, after: int, newest_first: bool, **paging: Any) -> Page:
    """List a match's chat, the oldest first, less what is hidden, muted or blocked."""
    game = store.read(id, call.viewer_id)
    said = reading.viewer_of(game, call.viewer_id).readable().filter(pk__gt=after)
    return page_of(
        said, lambda message: reading.shown(message, game), oldest_first=not newest_first, **paging
    )


@operation("GET", "phrases", gives=Phrases, strangers=True)
def chat_phrases(call: Call) -> Json:
    """List what can be said at a table whose `chat` is `phrases`."""
    listed = [
        {"id": phrase, "text": text, "emote": phrase in phrases.EMOTES}
        for phrase, text in phrases.TEXTS.items()
    ]
    return {"results": listed}


def _shown(mute: models.Mute) -> Json:
    other = mute.muted
    player = {"id": other.id, "name": other.name, "guest": other.is_guest}
    return {"player": player, "created_at": mute.created_at}


@operation("GET", "me/mutes", takes=Paging, gives=Mute, paged=True)
def my_mutes(call: Call, **paging: Any) -> Page:
    """List the players whom you have muted, the latest first."""
    mine = models.Mute.objects.filter(player=call.caller.id).select_related("muted")
    return page_of(mine, _shown, **paging)


@operation("POST", "me/mutes", takes=MuteRequest, gives=Mute, status=201, scope="chat")
def mute_player(call: Call, player: UUID) -> Json:
    """Stop getting a player's chat, at every table. They are not told."""
    return _shown(mutes.mute(call.caller.id, player))


@operation("DELETE", "me/mutes/<uuid:player>", scope="chat")
def unmute_player(call: Call, player: UUID) -> None:
    """Get a player's chat again, with what they said meanwhile."""
    mutes.unmute(call.caller.id, player)
