"""Turning finished matches into results and ratings, exactly once, and voiding them."""

import logging
from collections import Counter
from collections.abc import Collection, Iterable
from datetime import timedelta
from uuid import UUID

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Count
from django.db.models.fields.json import KT
from django.utils import timezone

from games.community import ratings
from games.community.locks import keep_players
from games.community.models import Result, Standing
from games.community.ratings import Skill
from games.matches import store
from games.matches.game import Game
from games.models import FollowUp, Seat, Step

type Standings = dict[tuple[UUID, str], Standing]

_BATCH = 100
_SET_ASIDE = timedelta(minutes=10)
_TOTALS = ["played", "won", "rated", "mu", "sigma", "points"]
_UNSCORED = FollowUp.objects.filter(kind=FollowUp.Kind.SCORE).order_by("id")

logger = logging.getLogger(__name__)


def score_finished() -> None:
    due = _UNSCORED.filter(at__lte=timezone.now()).values_list("match_id", flat=True)
    while batch := [*due[:_BATCH]]:
        _score_or_set_aside(batch)


def _score_or_set_aside(match_ids: list[UUID]) -> None:
    try:
        _score(match_ids)
    except OperationalError, InterfaceError:
        raise
    except Exception:
        if len(match_ids) > 1:
            for match_id in match_ids:
                _score_or_set_aside([match_id])
        else:
            logger.exception("Scoring match %s is put off", match_ids[0])
            _UNSCORED.filter(match_id__in=match_ids).update(at=timezone.now() + _SET_ASIDE)


@transaction.atomic
def _score(match_ids: list[UUID]) -> None:
    # A second worker waits here, and then finds the rows gone.
    claimed = [*_UNSCORED.filter(match_id__in=match_ids).select_for_update()]
    keep_players(Seat.objects.filter(match__in=match_ids))
    games = store.find_many(each.match_id for each in claimed)
    moves = _moves_by_seat([game.id for game in games])
    standings = lock_standings({(p, game.setup.pace) for game in games for p in game.players})
    results = []
    for game in games:
        for result in _results_of(game, moves, standings):
            count(standings[result.player_id, result.pace], result, 1)
            results.append(result)
    Result.objects.bulk_create(results)
    save(standings.values())
    FollowUp.objects.filter(pk__in=[each.pk for each in claimed]).delete()


def _moves_by_seat(match_ids: list[UUID]) -> Counter[tuple[UUID, int | None]]:
    made = Step.objects.filter(match__in=match_ids, by="player").alias(type=KT("move__type"))
    counted = made.exclude(type="resign").values_list("match", "seat").annotate(Count("version"))
    return Counter({(match_id, seat): moves for match_id, seat, moves in counted})


def _results_of(
    game: Game, moves: Counter[tuple[UUID, int | None]], standings: Standings
) -> list[Result]:
    assert game.table is not None
    assert game.ended_at is not None
    places = [place or 0 for place in game.table.places]
    results = {
        seat: Result(
            match_id=game.id,
            player_id=sitter.player,
            pace=game.setup.pace,
            preset=game.setup.rules.preset,
            public=game.setup.public,
            ended_at=game.ended_at,
            place=places[seat],
            stand_in=bool(sitter.stand_in),
            moves=moves[game.id, seat],
            timeouts=sitter.timeouts,
        )
        for seat, sitter in enumerate(game.seats)
        if sitter.player
    }
    # Where stand-ins finished every seat, all are last, and no one has beaten anyone.
    if game.setup.rated and not all(sitter.stand_in for sitter in game.seats):
        _rate(game, places, results, standings)
    return [*results.values()]


def _rate(game: Game, places: list[int], results: dict[int, Result], standings: Standings) -> None:
    # A deleted account's seat counts as a newcomer's.
    before = [
        skill_of(standings[sitter.player, game.setup.pace]) if sitter.player else Skill()
        for sitter in game.seats
    ]
    below_all = len(places) + 1
    ranks = [below_all if each.stand_in else places[n] for n, each in enumerate(game.seats)]
    after = ratings.rate(before, ranks)
    for seat, result in results.items():
        result.points_change = after[seat].points - before[seat].points
        result.mu_change = after[seat].mu - before[seat].mu
        result.sigma_factor = after[seat].sigma / before[seat].sigma


@transaction.atomic
def set_voided(match_id: UUID, voided: bool) -> None:
    """Take a finished match out of its players' totals and ratings, or put it back."""
    _score([match_id])
    results = [*Result.objects.filter(match=match_id, voided=not voided).select_for_update()]
    standings = lock_standings({(result.player_id, result.pace) for result in results})
    for result in results:
        count(standings[result.player_id, result.pace], result, -1 if voided else 1)
    save(standings.values())
    Result.objects.filter(pk__in=[result.pk for result in results]).update(voided=voided)


def skill_of(standing: Standing) -> Skill:
    return Skill(standing.mu, standing.sigma)


def blank_standing(player: UUID, pace: str) -> Standing:
    return Standing(player_id=player, pace=pace, **Skill()._asdict(), points=Skill().points)


def lock_standings(wanted: Collection[tuple[UUID, str]]) -> Standings:
    """By player and pace. Those that do not exist yet are made."""
    blanks = [blank_standing(*key) for key in sorted(wanted)]
    Standing.objects.bulk_create(blanks, ignore_conflicts=True)
    rows = Standing.objects.filter(player__in={player for player, _ in wanted})
    return {(row.player_id, row.pace): row for row in rows.order_by("id").select_for_update()}


def count(standing: Standing, result: Result, sign: int) -> None:
    """Add a result to a standing (1), or take it back (-1)."""
    skill = skill_of(standing).changed(result.mu_change, result.sigma_factor, sign)
    standing.mu, standing.sigma, standing.points = *skill, skill.points
    standing.played += sign
    standing.won += sign * (result.place == 1 and not result.stand_in)
    standing.rated += sign * (result.points_change is not None)


def save(standings: Iterable[Standing]) -> None:
    # `bulk_update` builds a CASE for every row and field, which costs far more than an upsert.
    Standing.objects.bulk_create(
        standings, update_conflicts=True, unique_fields=["id"], update_fields=_TOTALS
    )
