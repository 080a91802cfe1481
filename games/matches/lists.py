"""Finding matches."""

from datetime import UTC, datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet

from accounts.connections import run
from accounts.models import Block
from games.models import Match, Seat

# Open matches are few enough to sort. Ended ones come straight off the index, the latest first.
_MINE = """
SELECT * FROM ((
    SELECT * FROM (
        SELECT
            CASE WHEN number = ANY(waiting) THEN 0 WHEN status = 'playing' THEN 1 ELSE 2 END rank,
            coalesce(deadline, created_at + interval '100 years') AS at, id
        FROM games_seat seat JOIN games_match ON id = match_id
        WHERE player_id = %(player)s AND seat.ended_at IS NULL
    ) open
    WHERE rank = ANY(%(ranks)s::int[]) AND (rank, at, id) > (%(rank)s, %(at)s, %(id)s)
    ORDER BY rank, at, id LIMIT %(limit)s
) UNION ALL (
    SELECT 3, ended_at, match_id FROM games_seat
    WHERE player_id = %(player)s AND 3 = ANY(%(ranks)s::int[])
        AND (ended_at, match_id) < (CASE WHEN %(rank)s = 3 THEN %(at)s ELSE 'infinity' END, %(id)s)
    ORDER BY ended_at DESC, match_id DESC LIMIT %(limit)s
)) mine
ORDER BY rank, CASE WHEN rank < 3 THEN at END, CASE WHEN rank < 3 THEN id END, at DESC, id DESC
LIMIT %(limit)s
"""

WAITING, RUNNING, IN_LOBBY, ENDED = range(4)
STAGES = {"lobby": {IN_LOBBY}, "playing": {WAITING, RUNNING}, "ended": {ENDED}}


class Place(NamedTuple):
    """Where a match comes in a player's list."""

    rank: int
    at: datetime
    id: UUID


START = Place(-1, datetime.fromtimestamp(0, UTC), UUID(int=0))


def of_player(
    player: UUID, limit: int, after: Place = START, waiting: bool | None = None, stage: str = ""
) -> list[Place]:
    """Those that wait for the player, most urgent first; then running, lobbies and ended ones."""
    ranks = STAGES.get(stage, {WAITING, RUNNING, IN_LOBBY, ENDED})
    if waiting is not None:
        ranks = {rank for rank in ranks if (rank == WAITING) == waiting}
    wanted = {"player": player, "ranks": [*ranks], "limit": limit, **after._asdict()}
    return [Place(*row) for row in run(_MINE, wanted)]


def open_matches(player: UUID) -> list[UUID]:
    """In the order of their ids, so that two transactions that change many cannot deadlock."""
    seats = Seat.objects.filter(player=player, ended_at=None).order_by("match_id")
    return [*seats.values_list("match_id", flat=True)]


def public(status: str, viewer: UUID | None) -> QuerySet[Match]:
    """Public lobbies or running matches, less those with someone whom the viewer must not meet."""
    matches = Match.objects.filter(visibility="public", status=status).only("id")
    if viewer is None:
        return matches
    pairs = Block.objects.filter(Q(player=viewer) | Q(blocked=viewer)).values_list(
        "player", "blocked"
    )
    shunned = {player for pair in pairs for player in pair} - {viewer}
    return matches.exclude(seats__player__in=shunned) if shunned else matches
