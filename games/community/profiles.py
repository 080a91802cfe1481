"""What anyone may know of a player: their ratings, their reliability and their history."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet, Subquery

from accounts.models import Player
from accounts.names import name_key
from accounts.refusals import NOT_FOUND
from games.community import leaderboards, results
from games.community.models import Result, Standing
from games.community.ratings import PROVISIONAL_BELOW
from games.models import Pace, Seat

type Json = dict[str, Any]

# Reliability looks at this many of the latest matches, so that a bad month can be lived down.
RECENT = 50
PLOTTED = 100


def find(player_id: UUID) -> Player:
    return _only(Player.objects.filter(pk=player_id))


def find_by_name(name: str) -> Player:
    return _only(Player.objects.filter(name_key=name_key(name)))


def _only(players: QuerySet[Player]) -> Player:
    if player := players.filter(is_active=True).first():
        return player
    raise NOT_FOUND("There is no such player.")


def profile(player: Player) -> Json:
    standings = {standing.pace: standing for standing in player.standings.all()}
    return {
        "id": player.id,
        "name": player.name,
        "guest": player.is_guest,
        "bot": player.is_bot,
        "joined": player.date_joined.date(),
        "ratings": [
            _rating(standings.get(pace) or results.blank_standing(player.id, pace))
            for pace in Pace.values
        ],
        "reliability": _reliability(player),
    }


def _rating(standing: Standing) -> Json:
    return {
        "pace": standing.pace,
        "rating": standing.points if standing.rated else None,
        "provisional": standing.rated < PROVISIONAL_BELOW,
        "rank": leaderboards.rank_of(standing),
        "played": standing.played,
        "won": standing.won,
        "rated": standing.rated,
        "plot": _plot(standing) if standing.rated else [],
    }


def _plot(standing: Standing) -> list[Json]:
    """Worked back from the present rating, so that a voided match leaves no step in it."""
    rated = Result.objects.filter(
        player=standing.player_id, pace=standing.pace, points_change__isnull=False, voided=False
    )
    latest = rated.values_list("ended_at", "mu_change", "sigma_factor")[:PLOTTED]
    skill, points = results.skill_of(standing), []
    for at, mu_change, sigma_factor in latest:
        before = skill.changed(mu_change, sigma_factor, -1)
        points.append({"at": at, "rating": skill.points, "change": skill.points - before.points})
        skill = before
    return points[::-1]


def _reliability(player: Player) -> Json:
    counted = player.results.filter(voided=False)
    recent = [*counted.values_list("moves", "timeouts", "stand_in")[:RECENT]]
    moves, timeouts, abandoned = (sum(row[column] for row in recent) for column in range(3))
    return {
        "on_time": moves / (moves + timeouts) if moves + timeouts else None,
        "matches": len(recent),
        "moves": moves,
        "timeouts": timeouts,
        "finished_by_stand_in": abandoned,
    }


def history(player: UUID, viewer: UUID | None, before: int | None) -> QuerySet[Result]:
    """The latest first, from below the result `before`. Only the player gets private matches."""
    listed = Result.objects.filter(player=player)
    if viewer != player:
        listed = listed.filter(public=True)
    if before is None:
        return listed
    then = Subquery(listed.filter(pk=before).values("ended_at")[:1])
    return listed.filter(ended_at__lte=then).exclude(ended_at=then, pk__gte=before)


def shown(listed: list[Result]) -> list[Json]:
    finishers: dict[UUID, list[Json]] = {result.match_id: [] for result in listed}
    seats = Seat.objects.filter(match__in=finishers).order_by("place")
    for match_id, player, name, place in seats.values_list("match", "player", "name", "place"):
        finishers[match_id].append({"player": player, "name": name, "place": place})
    return [_entry(result) | {"finishers": finishers[result.match_id]} for result in listed]


def _entry(result: Result) -> Json:
    return {
        "match": result.match_id,
        "ended_at": result.ended_at,
        "pace": result.pace,
        "preset": result.preset,
        "visibility": "public" if result.public else "private",
        "place": result.place,
        "stand_in": result.stand_in,
        "rating_change": result.points_change,
        "voided": result.voided,
    }
