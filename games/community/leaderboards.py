"""The best-rated players at each pace."""

from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from games.community.models import Standing
from games.community.ratings import PROVISIONAL_BELOW

# Only so many are ranked, so that finding a rank never means counting every player.
LENGTH = 1000


def _board(pace: str) -> QuerySet[Standing]:
    rated = Standing.objects.filter(pace=pace, rated__gt=0, player__is_active=True)
    return rated.exclude(player__suspended_until__gt=timezone.now()).order_by("-points", "id")


def leaders(pace: str, skip: int, limit: int) -> list[dict[str, Any]]:
    fields = ("player", "player__name", "player__is_bot", "points", "rated")
    rows = _board(pace).values_list(*fields)[min(skip, LENGTH) : min(skip + limit, LENGTH)]
    return [
        {
            "rank": rank,
            "player": {"id": player, "name": name, "guest": False},
            "bot": is_bot,
            "rating": points,
            "provisional": rated < PROVISIONAL_BELOW,
            "rated": rated,
        }
        for rank, (player, name, is_bot, points, rated) in enumerate(rows, skip + 1)
    ]


def rank_of(standing: Standing) -> int | None:
    if not standing.rated:
        return None
    board = _board(standing.pace).filter(points__gte=standing.points)
    ids = [*board.values_list("id", flat=True)[:LENGTH]]
    return ids.index(standing.id) + 1 if standing.id in ids else None
