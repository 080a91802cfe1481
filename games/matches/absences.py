"""Sleeping hours and vacations: the times when a player's correspondence clocks stand still."""

from datetime import datetime, timedelta
from functools import cache
from uuid import UUID
from zoneinfo import available_timezones

from django.db import transaction
from django.utils import timezone

from accounts.limits import DAY, SharedLimit
from accounts.models import Player
from accounts.refusals import Code, invalid
from games import clocks
from games.clocks import Moment, Sleep
from games.matches import lists, sitters, stand_ins
from games.matches.draft import Draft
from games.matches.game import Away
from games.matches.store import changes_a_match
from games.models import Vacation

MOST_SLEEP_HOURS = 10
VACATION_DAYS = 30
YEAR = timedelta(days=365)

# Hours that moved ahead of every turn would add a night to each.
SLEEP_CHANGES = SharedLimit("changes of sleeping hours", 5, 7 * DAY)
VACATION_CHANGES = SharedLimit("changes of vacation", 10, DAY)
NO_VACATION_LEFT = Code("no_vacation_left", 409, "You have used this year's vacation.")


@cache
def _zones() -> dict[str, str]:
    return {zone.lower(): zone for zone in available_timezones()}


def known_zone(typed: str) -> str:
    if zone := _zones().get("_".join(typed.lower().split())):
        return zone
    raise invalid("time_zone", "Give an IANA time zone, such as Europe/Paris.")


@transaction.atomic
def set_sleep(player: Player, sleep: Sleep) -> None:
    if sleep.minutes > MOST_SLEEP_HOURS * 60:
        raise invalid("ends", f"Sleeping hours last at most {MOST_SLEEP_HOURS} hours a day.")
    if sleep == Sleep(player.time_zone, player.sleep_from, player.sleep_until):
        return
    SLEEP_CHANGES.spend(player.id)
    player.time_zone, player.sleep_from, player.sleep_until = sleep.zone, sleep.begins, sleep.ends
    player.save(update_fields=["time_zone", "sleep_from", "sleep_until"])
    for match_id in lists.open_matches(player.id):
        _note_sleep(match_id, player.id, sitters.sleep_of(player))


@changes_a_match
def _note_sleep(draft: Draft, player: UUID, sleep: Sleep | None) -> None:
    game, sleeps = draft.game, draft.game.wait.sleeps
    if (seat := game.find_seat(player)) is None:
        return
    draft.set_seat(seat, sleep=sleep)
    # A running clock keeps the hours that it began with, unless it had none.
    running = game.table and seat in game.table.waiting_on and not game.setup.live
    if sleep and running and seat not in dict(sleeps):
        draft.set_wait(sleeps=(*sleeps, (seat, sleep)))
        draft.notice("sleep_set", seat=seat)


def vacation_left(player: Player, now: datetime) -> timedelta:
    """What is left of the allowance, counting the last 365 days."""
    trips = Vacation.objects.filter(player=player, ends__gt=now - YEAR)
    spans = [(trip.begins.timestamp(), trip.ends.timestamp()) for trip in trips]
    used = clocks.overlap(spans, ((now - YEAR).timestamp(), now.timestamp()))
    return timedelta(seconds=max(0, VACATION_DAYS * DAY - used))


@transaction.atomic
def begin_vacation(player: Player, days: int | None, stand_in: bool) -> None:
    """For some days, or for all that are left. It replaces a vacation that is under way."""
    VACATION_CHANGES.spend(player.id)
    now = _cut_short(player)
    left = vacation_left(player, now)
    if left < timedelta(minutes=1):
        raise NO_VACATION_LEFT()
    ends = now + min(left, timedelta(days=days or VACATION_DAYS))
    Vacation.objects.create(player=player, begins=now, ends=ends, stand_in=stand_in)
    _tell_the_tables(player)


@transaction.atomic
def end_vacation(player: Player) -> None:
    _cut_short(player)
    _tell_the_tables(player)


def _cut_short(player: Player) -> datetime:
    # Two requests at once must not each find the whole allowance.
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    now = timezone.now()
    Vacation.objects.filter(player=player, ends__gt=now).update(ends=now)
    return now


def _tell_the_tables(player: Player) -> None:
    away = sitters.away_of(player)
    for match_id in lists.open_matches(player.id):
        _note_vacation(match_id, player.id, away)


@changes_a_match
def _note_vacation(draft: Draft, player: UUID, away: Away | None) -> None:
    game = draft.game
    if (seat := game.find_seat(player)) is None:
        return
    come_home(draft, seat, draft.now)
    if away is None:
        return
    draft.set_seat(seat, away=away)
    _tell(draft, "vacation_began", seat)
    if away.stand_in and not game.setup.live:
        stand_ins.begin(draft, seat, "vacation")


def come_home(draft: Draft, seat: int, at: Moment) -> None:
    game, sitter = draft.game, draft.game.seats[seat]
    if sitter.away is None:
        return
    draft.set_seat(seat, away=None)
    if game.setup.allows_vacations:
        stop = seat, sitter.away.begins, min(at, sitter.away.ends)
        draft.set_wait(stops=(*game.wait.stops, stop))
    _tell(draft, "vacation_ended", seat)
    if sitter.stand_in == "vacation":
        stand_ins.end(draft, seat)


def _tell(draft: Draft, kind: str, seat: int) -> None:
    # A lobby's seats are renumbered, so its log must not put a name to one.
    if draft.game.setup.allows_vacations:
        draft.notice(kind, seat=seat if draft.game.table else None)
