"""The front page, and the lists of matches."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.operations.invitations import my_invitations
from games.operations.matches import my_matches, public_matches
from games.operations.paging import Page
from games.operations.registry import Call
from games.web import choices
from games.web.visits import call_of, page

ON_THE_FRONT_PAGE, ON_A_PAGE = 6, 30


@page
def home(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {
        "bot_count": choices.BOT_COUNT,
        "bot_level": choices.BOT_LEVEL,
        "most_seats": choices.MOST_SEATS,
    }
    if request.user.is_authenticated:
        call = call_of(request)
        matches = my_matches(call, ON_THE_FRONT_PAGE).results
        context["matches"] = [match for match in matches if not match["ended_at"]]
        context["invitations"] = my_invitations(call, ON_THE_FRONT_PAGE).results
    return render(request, "web/home.html", context)


@page
def mine(request: HttpRequest) -> HttpResponse:
    call, context = call_of(request), {}
    if call.viewer:
        found = my_matches(call, ON_A_PAGE, request.GET.get("cursor"))
        context = {
            "open": [match for match in found.results if not match["ended_at"]],
            "ended": [match for match in found.results if match["ended_at"]],
            "cursor": _next_cursor(found),
            "invitations": my_invitations(call, ON_A_PAGE).results,
        }
    return render(request, "web/lists/mine.html", context)


@page
def public(request: HttpRequest) -> HttpResponse:
    call = call_of(request)
    context = {
        stage: _public(call, stage, request.GET.get(stage)) for stage in ("lobby", "playing")
    }
    return render(request, "web/lists/public.html", context)


def _public(call: Call, stage: str, cursor: str | None) -> dict[str, Any]:
    found = public_matches(call, stage, ON_A_PAGE, cursor)
    return {"matches": found.results, "cursor": _next_cursor(found)}


def _next_cursor(found: Page) -> str | None:
    return found.cursors[-1] if found.more else None
