"""Icons and card faces, for any template: `{% load look %}`."""

import json
import random
from functools import cache
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.translation import gettext
from lucide.templatetags.lucide import lucide

from games.engine.cards import CARDS, Card
from games.engine.themes import NAMES, describe
from games.web import choices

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


@register.simple_tag
def card_text(card: Card, theme: str) -> str:
    return gettext(describe(card, theme))


@register.inclusion_tag("web/pieces.html")
def pieces(theme: str, icons: str = "") -> dict[str, Any]:
    """Every card's face, and the icons named, for static/web/js/pieces.js to clone."""
    return {"theme": theme, "cards": CARDS, "icons": icons.split()}


@register.inclusion_tag("web/rules/in_force.html")
def rules_in_force(rules: dict[str, Any]) -> dict[str, Any]:
    return {
        "answers": [
            (question.label, answer)
            for question in choices.RULES
            for answer in question.answers
            if answer.value == rules[question.name]
        ]
    }


@register.filter
def preset_name(preset: str) -> str:
    return next(str(each.label) for each in choices.PRESET.answers if each.value == preset)


@register.filter(name="json")
def as_json(value: Any) -> str:
    return json.dumps(value)


@register.simple_tag
def pet_name() -> str:
    """A name for a guest who cannot be bothered to think of one."""
    titles = gettext("Captain, Doctor, Agent, Baron, Lady, Chef, Little, Sleepy").split(", ")
    names = gettext("Mittens, Noodle, Pounce, Waffles, Socks, Fluff, Beans, Toast").split(", ")
    return f"{random.choice(titles)} {random.choice(names)}"
