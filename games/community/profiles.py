"""What anyone may know of a player: their ratings, their reliability and their history."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet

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
    latest = rated.order_by("-id").values_list("ended_at", "mu_change", "sigma_factor")[:PLOTTED]
    skill, points = results.skill_of(standing), []
    for at, mu_change, sigma_factor in latest:
        before = skill.changed(mu_change, sigma_factor, -1)
        points.append({"at": at, "rating": skill.points, "change": skill.points - before.points})
        skill = before
    return points[::-1]


def _reliability(player: Player) -> Json:
    counted = player.results.filter(voided=False).order_by("-id")
    recent = [*counted.values_list("moves", "timeouts", "stand_in")[:RECENT]]
    moves, timeouts, abandoned = (sum(row[column] for row in recent) for column in range(3))
    return {
        "on_time": moves / (moves + timeouts) if moves + timeouts else None,
        "matches": len(recent),
        "moves": moves,
        "timeouts": timeouts,
        "finished_by_stand_in": abandoned,
    }


def history(player: UUID, viewer: UUID | None) -> QuerySet[Result]:
    """A private match is listed only for the player themself."""
    mine = Result.objects.filter(player=player)
    return mine if viewer == player else mine.filter(public=True)


def shown(result: Result) -> Json:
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


def add_finishers(entries: list[Json]) -> None:
    """Give each shown result its table, the winner first, in one statement."""
    by_match = {entry["match"]: entry.setdefault("finishers", []) for entry in entries}
    seats = Seat.objects.filter(match__in=by_match).order_by("place")
    for match_id, player, name, place in seats.values_list("match", "player", "name", "place"):
        by_match[match_id].append({"player": player, "name": name, "place": place})
