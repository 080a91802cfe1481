"""Doing what has fallen due: clocks, bots, vacations, stale lobbies and abandoned matches."""

import logging
import time
from datetime import timedelta
from uuid import UUID

from django.db import InterfaceError, OperationalError
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.connections import run
from games.clocks import Moment
from games.engine.moves import time_out
from games.matches import absences, bot_turns, deadlines, hosting, roster, sql, stand_ins
from games.matches.draft import Draft
from games.matches.outages import outages
from games.matches.store import changes_a_match
from games.models import Match

_BATCH = 20
# A worker that dies with a batch delays it by this long.
_LEASE_SECONDS = 5
# Beat sends two sweeps a second, so under a backlog this keeps two of a worker's slots busy.
_MOST_SECONDS = 0.8
_SET_ASIDE = timedelta(minutes=1)

logger = logging.getLogger(__name__)


def sweep() -> None:
    stop_at = time.monotonic() + _MOST_SECONDS
    while time.monotonic() < stop_at:
        until = outages.served_until()
        batch = _lease("live", until) or _lease("correspondence", until)
        if not batch:
            return
        for match_id in batch:
            try:
                _attend(match_id, until)
            except OperationalError, InterfaceError:
                raise
            except Exception:
                logger.exception("Match %s is set aside", match_id)
                now = timezone.now()
                Match.objects.filter(pk=match_id).update(
                    set_aside_at=Coalesce("set_aside_at", now), due_at=now + _SET_ASIDE
                )


def _lease(pace: str, until: Moment) -> list[UUID]:
    leased = run(sql.LEASE, [time.time() + _LEASE_SECONDS, pace, until, _BATCH])
    return [match_id for (match_id,) in leased]


def _attend(match_id: UUID, until: Moment) -> None:
    leased_by = time.time()
    game = _do_what_is_due(match_id, until)
    if game.awaited_bots:
        bot_turns.play_bots(game)
    elif game.wait.since < leased_by:
        # No clock has started since, so the lease is still in place of the true time.
        deadline = deadlines.of_table(game)
        Match.objects.filter(pk=match_id, revision=game.revision).update(
            deadline=deadlines.as_datetime(deadline),
            due_at=deadlines.as_datetime(deadlines.next_look(game, deadline, until)),
            set_aside_at=None,
        )


@changes_a_match
def _do_what_is_due(draft: Draft, until: Moment) -> None:
    game = draft.game
    if game.ended_at:
        return
    for seat, sitter in enumerate(game.seats):
        if sitter.away and sitter.away.ends <= until:
            absences.come_home(draft, seat, sitter.away.ends)
    if game.awaited_bots:
        return
    if deadlines.of_table(game) <= until:
        _run_out(draft)
    elif deadlines.giving_up(game) <= until:
        _give_up(draft)


def _run_out(draft: Draft) -> None:
    game = draft.game
    # A live window is too short to hold against anyone.
    excused = game.setup.live and game.running().phase == "window"
    late = [] if excused else game.awaited_people
    draft.step(None, {"type": "timeout"}, "clock", time_out)
    for seat in late:
        stand_ins.count_miss(draft, seat)


def _give_up(draft: Draft) -> None:
    game = draft.game
    if game.status == "lobby":
        roster.cancel(draft, roster.LOBBY_EXPIRED)
    elif game.setup.paused_by:
        hosting.start_the_clocks(draft)
    else:
        for seat in game.awaited_people:
            stand_ins.begin(draft, seat, "missed")
