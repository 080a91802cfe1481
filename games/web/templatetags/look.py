"""Icons and card faces, for any template: `{% load look %}`."""

from functools import cache

from django import template
from django.utils.html import format_html
from django.utils.translation import gettext
from lucide.templatetags.lucide import lucide

from games.engine.cards import Card
from games.engine.themes import NAMES

register = template.Library()

# The other cards have portraits of their own, in static/web/art/.
_ICONS = {
    "defuse": "scissors",
    "attack": "swords",
    "targeted_attack": "crosshair",
    "skip": "fast-forward",
    "reverse": "repeat-2",
    "shuffle": "shuffle",
    "favor": "gift",
    "see_the_future": "telescope",
    "nope": "hand",
}
_ICONS_BY_THEME = {"kittens": _ICONS, "dogs": _ICONS | {"defuse": "bone"}}


@register.simple_tag
@cache
def icon(name: str) -> str:
    """A lucide icon that screen readers skip, so put words beside it."""
    drawn: str = lucide(name, size=None, aria_hidden="true", **{"class": "icon"})
    return drawn


@register.simple_tag
def card(card: Card, theme: str = "kittens") -> str:
    symbol = _ICONS_BY_THEME[theme].get(card)
    return format_html(
        '<span class="card" data-card="{}" data-theme="{}">'
        '<span class="card-name">{}</span><span class="card-art">{}</span></span>',
        card,
        theme,
        gettext(NAMES[theme][card]),
        icon(symbol) if symbol else "",
    )
