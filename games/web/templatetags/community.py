"""What the chat panel needs, whichever page includes it: `{% load community %}`."""

from django import template
from django.utils.translation import gettext

from games.community import chat, phrases

register = template.Library()


@register.simple_tag
def chat_settings() -> dict[str, object]:
    return {
        "phrases": {key: (text, gettext(text)) for key, text in phrases.PHRASES.items()},
        "emotes": phrases.EMOTES,
        "longest": chat.MAX_TEXT,
    }
