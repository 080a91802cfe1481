"""A finished match's pages: the replay and the fairness check."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.engine.record import BadRecord, Record, verify
from games.matches import log, store
from games.matches.documents import document
from games.web.replay_frames import frames
from games.web.visits import call_of, page


def _finished(request: HttpRequest, id: UUID) -> tuple[dict[str, Any], Record]:
    viewer = call_of(request).viewer_id
    game = store.read(id, viewer)
    return document(game, viewer), log.record_of(game)


@page
def replay(request: HttpRequest, id: UUID) -> HttpResponse:
    match, record = _finished(request, id)
    return render(request, "web/replay.html", {"match": match, "frames": frames(record)})


@page
def fairness(request: HttpRequest, id: UUID) -> HttpResponse:
    match, record = _finished(request, id)
    people = [seat for seat in match["seats"] if seat["player"]]
    context: dict[str, Any] = {
        "match": match,
        "record": record,
        "salts": [(seat["name"], record["salts"][seat["seat"]]) for seat in people],
        "revealed": {name: record[name] for name in ("id", "seed", "commitment", "salts")}
        | {"seated": bool(match["you"])},
    }
    try:
        verify(record, match["commitment"])
    except BadRecord as fault:
        context["fault"] = fault
    return render(request, "web/fairness.html", context)
