from typing import Any

from django import template

from games.moderation.dashboard.tones import TONES

register = template.Library()


@register.inclusion_tag("unfold/helpers/label.html")
def status(value: str, text: str = "") -> dict[str, Any]:
    return {"variant": TONES.get(value), "text": text or value, "size": "md"}
