from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from accounts import access
from accounts.refusals import Refusal
from games.engine.rules import MAX_SEATS, MIN_SEATS, PRESETS
from games.operations import profiles, quick_match, ratings
from games.operations.registry import Call, Json, all_operations
from games.web.choices import PRESET, Answer, Question
from games.web.community.plot import plot
from games.web.visits import page

PACES = {"live": _("Live"), "correspondence": _("Over days")}

_QUESTIONS = {
    "pace": Question(
        "pace",
        _("Pace"),
        [
            Answer("live", PACES["live"], _("Play it now, at one sitting.")),
            Answer("correspondence", PACES["correspondence"], _("A day for each turn.")),
        ],
    ),
    "preset": PRESET,
    "seats": Question(
        "seats", _("Players"), [Answer(n, str(n)) for n in range(MIN_SEATS, MAX_SEATS + 1)]
    ),
    "rated": Question(
        "rated",
        _("Stakes"),
        [
            Answer(False, _("Casual"), _("Just for fun.")),
            Answer(True, _("Rated"), _("Your place changes your rating.")),
        ],
    ),
}


@page
def quick(request: HttpRequest) -> HttpResponse:
    signed_in = request.user.is_authenticated
    given = {
        "most_seats": {name: rules.max_seats for name, rules in PRESETS.items()},
        "tickets": _read(request, quick_match.my_tickets).results if signed_in else [],
    }
    return render(request, "web/community/quick.html", {"given": given, **_QUESTIONS})


@page
def leaderboard(request: HttpRequest) -> HttpResponse:
    pace = request.GET.get("pace", "live").strip().lower()
    listed = _read(request, ratings.leaderboard)
    context = {"page": listed, "pace": pace, "paces": PACES}
    return render(request, "web/community/leaderboard.html", context)


@page
def find_player(request: HttpRequest) -> HttpResponse:
    try:
        found = _read(request, profiles.player_named)
    except Refusal as refusal:
        if refusal.code.status not in (400, 404):
            raise
        messages.warning(request, _("No account has that name."))
        return redirect("leaderboard")
    return redirect("player", found["id"])


@page
def profile(request: HttpRequest, id: UUID) -> HttpResponse:
    player = _read(request, profiles.player, {"id": id})
    for rating in player["ratings"]:
        rating["title"] = PACES[rating["pace"]]
        if points := rating["plot"]:
            start = points[0]["rating"] - points[0]["change"]
            rating["drawn"] = plot([start, *(point["rating"] for point in points)])
    listed = _read(request, profiles.player_results, {"id": id}, limit=20)
    for result in listed.results:
        result["pace_title"] = PACES[result["pace"]]
    return render(request, "web/community/profile.html", {"player": player, "page": listed})


def _read(
    request: HttpRequest, run: Callable[..., Any], path: Json | None = None, **fixed: Any
) -> Any:
    """An operation's answer to the page's own query string, which it checks as the API does."""
    (operation,) = (each for each in all_operations() if each.run is run)
    query = {name: request.GET[name] for name in operation.field_names if name in request.GET}
    call = Call(access.from_request(request), request.META)
    return operation.perform(call, path or {}, query | fixed)
