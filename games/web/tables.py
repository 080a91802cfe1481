"""A match's pages up to its end: the door, the lobby and the table."""

from typing import Any
from uuid import UUID

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.refusals import NOT_FOUND, Refusal
from games.matches import codes, invitations, store
from games.matches.documents import document, public_part
from games.matches.game import Game, no_such_match
from games.web import choices
from games.web.visits import call_of, page


@page
def room(request: HttpRequest, code: str = "") -> HttpResponse:
    call, typed = call_of(request), code or request.GET.get("code", "")
    if not typed:
        return render(request, "web/enter_code.html")
    try:
        # People paste the whole link too.
        game = store.find(codes.match_with(typed.rstrip("/ ").rpartition("/")[2], call.address))
    except Refusal as refusal:
        if refusal.code != NOT_FOUND:
            raise
        return render(request, "web/enter_code.html", {"typed": typed}, status=404)
    assert game is not None
    if game.setup.public or game.find_seat(call.viewer_id) is not None:
        return redirect("match", game.id)
    return _door(request, game)


@page
def match(request: HttpRequest, id: UUID) -> HttpResponse:
    viewer = call_of(request).viewer_id
    if (game := store.find(id)) is None:
        raise no_such_match(viewer)
    if game.status == "lobby" and game.find_seat(viewer) is None and _is_welcome(viewer, game):
        return _door(request, game)
    game.viewpoint(viewer)
    shown = document(game, viewer)
    context: dict[str, Any] = {
        "match": shown,
        "orders": choices.ORDERS,
        "clocks": choices.clocks(shown),
    }
    if game.table:
        context["changeable"] = [choices.STAND_INS, choices.CHAT]
        context["chat"] = len(game.players) > 1 or game.setup.public
        return render(request, "web/table/page.html", context)
    if game.status == "cancelled":
        return _door(request, game)
    link = settings.KITTENS_URL + reverse("room", args=[game.code])
    context |= {
        "link": link,
        "qr": segno.make(link, error="m").svg_data_uri(border=2, dark="#2b1638", light="#fff"),
        "choices": choices.LOBBY,
        "most_seats": choices.MOST_SEATS,
    }
    return render(request, "web/lobby/page.html", context)


def _is_welcome(viewer: UUID | None, game: Game) -> bool:
    if game.setup.public:
        return True
    return viewer is not None and invitations.received(viewer).filter(match=game.id).exists()


def _door(request: HttpRequest, game: Game) -> HttpResponse:
    return render(request, "web/door.html", {"match": public_part(game)})
