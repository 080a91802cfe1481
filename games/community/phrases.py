"""What can be said at a table that allows no free text."""

import re

from django.utils.translation import gettext_noop

from accounts.names import name_key

PHRASES = {
    "hello": gettext_noop("Hello!"),
    "good_luck": gettext_noop("Good luck!"),
    "nice_move": gettext_noop("Nice move!"),
    "oops": gettext_noop("Oops!"),
    "phew": gettext_noop("Phew!"),
    "oh_no": gettext_noop("Oh no!"),
    "thanks": gettext_noop("Thanks!"),
    "sorry": gettext_noop("Sorry!"),
    "one_moment": gettext_noop("One moment, please."),
    "well_played": gettext_noop("Well played!"),
    "good_game": gettext_noop("Good game!"),
    "play_again": gettext_noop("Play again?"),
    "bye": gettext_noop("Bye!"),
}
EMOTES = {
    "smile": "😺",
    "laugh": "😹",
    "scream": "🙀",
    "cry": "😿",
    "smirk": "😼",
    "thumbs_up": "👍",
    "applause": "👏",
    "boom": "💥",
}
TEXTS = PHRASES | EMOTES


def _key(text: str) -> str:
    # Keyboards add a variation selector to some emoji.
    return re.sub(r"[\s_.,!?\ufe0f]", "", name_key(text))


_BY_WORDS = {_key(text): phrase for phrase, text in TEXTS.items()}
_BY_ID = {_key(phrase): phrase for phrase in TEXTS}


def meant_by(typed: str) -> str | None:
    """The phrase with these words or this id, whatever the case, spacing and punctuation."""
    return _BY_WORDS.get(key := _key(typed)) or _BY_ID.get(key)
