"""Icons and card faces, for any template: `{% load look %}`."""

import json
import random
import re
from functools import cache
from pathlib import Path
from typing import Any

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext
from lucide.templatetags.lucide import lucide

from accounts.tokens import digest
from games.engine.cards import CARDS, Card
from games.engine.narration import duration
from games.engine.themes import NAMES, describe
from games.web import choices

register = template.Library()
register.filter(duration)

_SCRIPTS = Path(__file__).resolve().parents[1] / "static/web/js"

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


@register.filter
def fingerprint(secret: str | None) -> str:
    """Enough for a script to tell that a secret has changed."""
    return digest(secret)[:12] if secret else ""


@register.filter(name="json")
def as_json(value: Any) -> str:
    return json.dumps(value)


@register.simple_tag
@cache
def module(name: str) -> str:
    """A script with all that it imports, which a browser would fetch one level at a time."""
    found = [_SCRIPTS / name]
    for script in found:
        imported = re.findall(r'^import .*"(.+)";$', script.read_text("utf-8"), re.MULTILINE)
        found += sorted({(script.parent / each).resolve() for each in imported} - {*found})
    first, *rest = (static(f"web/js/{each.relative_to(_SCRIPTS).as_posix()}") for each in found)
    links = format_html_join("", '<link rel="modulepreload" href="{}">', zip(rest))
    # A page that shows before its script has run has buttons that swallow a tap.
    return format_html('<script type="module" src="{}" blocking="render"></script>{}', first, links)


@register.simple_tag
def pet_name() -> str:
    """A name for a guest who cannot be bothered to think of one."""
    titles = gettext("Captain, Doctor, Agent, Baron, Lady, Chef, Little, Sleepy").split(", ")
    names = gettext("Mittens, Noodle, Pounce, Waffles, Socks, Fluff, Beans, Toast").split(", ")
    return f"{random.choice(titles)} {random.choice(names)}"
