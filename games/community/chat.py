"""Saying something at a table, and taking it back. None of it touches the match."""

import unicodedata
from uuid import UUID

from django.db import transaction

from accounts import hints
from accounts.connections import run
from accounts.limits import MINUTE, Limit
from accounts.models import Player
from accounts.names import BIDI_CONTROLS, is_visible
from accounts.refusals import Code, invalid
from games.community import phrases
from games.community.locks import take_turns
from games.community.models import Message
from games.matches.game import Game

CHAT_OFF = Code("chat_off", 403, "The host has turned chat off.")
PHRASES_ONLY = Code("phrases_only", 422, "This table allows only the fixed phrases and emotes.")
MUTED = Code("muted", 403, "A moderator has muted you.")

MAX_TEXT = 500
# Further lines are run together, or one message could push all others off the screen.
MAX_LINES = 6
MESSAGES = Limit("chat messages", 15, MINUTE)


def say(game: Game, author: Player, typed: str) -> Message:
    game.seat_of(author.id)
    if game.setup.chat_mode == "off":
        raise CHAT_OFF()
    if author.is_muted:
        raise MUTED(f"A moderator has muted you until {author.muted_until:%Y-%m-%d %H:%M} UTC.")
    text, phrase = _wording(game.setup.chat_mode, typed)
    MESSAGES.spend(author.id)
    message = Message(
        match_id=game.id, author=author, text=text, phrase=phrase, public=game.setup.public
    )
    _publish(message)
    return message


def _wording(mode: str, typed: str) -> tuple[str, str]:
    text = _clean(typed)
    phrase = phrases.meant_by(text)
    if mode == "text":
        return text, phrase if phrase and phrases.TEXTS[phrase] == text else ""
    if phrase is None:
        raise PHRASES_ONLY(f"This table allows only these: {' '.join(phrases.TEXTS.values())}")
    return phrases.TEXTS[phrase], phrase


def _clean(typed: str) -> str:
    lines = unicodedata.normalize("NFC", typed).splitlines()
    # Pasted text brings these along unseen, so they are dropped rather than refused.
    kept = ("".join(each for each in line if not _is_control(each)).strip() for line in lines)
    *first, last = "\n".join(filter(None, kept)).split("\n", MAX_LINES - 1)
    text = "\n".join([*first, last.replace("\n", " ")])
    if not is_visible(text):
        raise invalid("text", "A message needs at least one visible character.")
    return text


def _is_control(character: str) -> bool:
    unprintable = unicodedata.category(character) == "Cc" and character != "\t"
    return unprintable or character in BIDI_CONTROLS


def set_hidden(message: Message, hidden: bool) -> None:
    """Hide a message from every player, on the screens that are open too, or restore it."""
    message.hidden = hidden
    _publish(message, ["hidden", "serial"])


@transaction.atomic
def _publish(message: Message, fields: list[str] | None = None) -> None:
    # Messages must commit in the order of their numbers, or a reader could pass one by.
    take_turns(f"chat:{message.match_id}")
    message.serial = latest_serial(message.match_id) + 1
    message.save(update_fields=fields)
    hints.announce("chat", message.match_id)


def latest_serial(match_id: UUID) -> int:
    """Every stream that opens asks this."""
    [(latest,)] = run("SELECT max(serial) FROM community_message WHERE match_id = %s", [match_id])
    return int(latest or 0)
