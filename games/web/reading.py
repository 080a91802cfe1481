"""Pages to read: the rules of each preset, and the operator's own texts."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.models import SitePolicy
from games.engine.cards import BOX, EXPANSION, SEATS_PER_BOX
from games.engine.rules import MIN_SEATS, PRESETS
from games.engine.themes import NAMES
from games.web import choices
from games.web.visits import page


@page
def rules(request: HttpRequest, preset: str = "classic") -> HttpResponse:
    if preset not in PRESETS:
        raise Http404
    chosen = PRESETS[preset]
    context = {
        "presets": choices.PRESET.answers,
        "preset": next(each for each in choices.PRESET.answers if each.value == preset),
        "rules": chosen.as_json(),
        "min_seats": MIN_SEATS,
        "max_seats": chosen.max_seats,
        "seats_per_box": SEATS_PER_BOX,
        "names": NAMES[chosen.theme],
        "box": BOX,
        "expansion": EXPANSION,
    }
    return render(request, "web/rules/preset.html", context)


@page
def policy(request: HttpRequest, topic: str) -> HttpResponse:
    text = getattr(SitePolicy.current(), topic)
    return render(request, f"web/policy/{topic}.html", {"text": text})
