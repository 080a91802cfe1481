"""From the reminders that are due to parcels. Stale ones are dropped, and early ones put off."""

import logging
from collections import defaultdict
from collections.abc import Collection
from datetime import UTC, datetime, timedelta
from uuid import UUID

from django.db import Error
from django.db.models import Q
from django.utils import timezone

from accounts.addresses import verified_address
from accounts.connections import run
from accounts.models import Player
from games.clocks import NEVER, Moment
from games.engine.events import GAME_EVENTS, Event
from games.matches import store
from games.matches.outages import outages
from games.models import Invitation
from games.reminders import preferences, schedule, sign_ins, wording
from games.reminders.models import Channel, Endpoint, Format, Kind, Preferences, Reminder
from games.reminders.parcels import WAITS, Note, Parcel
from games.reminders.schedule import Case

_BATCH = 32
_SET_ASIDE = timedelta(minutes=10)

# A few notices, such as a stand-in's, may follow the move that a reminder tells of.
_LATEST_STEPS = """
SELECT wanted.id, events
FROM unnest(%s::bigint[], %s::uuid[], %s::int[]) AS wanted (id, match, upto), LATERAL (
    SELECT version, events FROM games_step
    WHERE match_id = match AND version <= upto ORDER BY version DESC LIMIT 3
) AS step
ORDER BY version
"""

logger = logging.getLogger(__name__)


def pack(channel: str, busy: Collection[UUID]) -> list[Parcel] | None:
    """At most one parcel for each of some destinations, or None if nothing is due."""
    now = timezone.now()
    waiting = Reminder.objects.filter(channel=channel, due_at__isnull=False)
    column = "player" if channel == Channel.MAIL else "endpoint"
    due = waiting.filter(due_at__lte=now).exclude(**{f"{column}__in": busy}).order_by("due_at")
    destinations = {*due.values_list(column, flat=True)[:_BATCH]}
    if not destinations:
        return None
    # A mail that tells of one waiting match tells of the others too.
    riders = Q(kind=Kind.TURN, attempts=0) if channel == Channel.MAIL else Q()
    found = waiting.filter(Q(due_at__lte=now) | riders, **{f"{column}__in": destinations})
    return _Batch([*found.order_by("id")], now).pack()


class _Batch:
    """Some reminders, with all that they are about read in a few statements."""

    def __init__(self, reminders: list[Reminder], now: datetime) -> None:
        self.reminders, self.now = reminders, now
        self.served_until = outages.served_until()
        self.players = Player.objects.in_bulk({each.player_id for each in reminders})
        self.preferences = Preferences.objects.in_bulk(self.players)
        endpoints = Endpoint.objects.filter(
            pk__in={each.endpoint_id for each in reminders} - {None}
        )
        self.endpoints = {each.id: each for each in sign_ins.still_signed_in(endpoints)}
        matches = {each.match_id for each in reminders if each.match_id}
        self.games = {game.id: game for game in store.find_many(matches)}
        invited = [each.match_id for each in reminders if each.kind == Kind.INVITATION]
        invitations = Invitation.objects.filter(match__in=invited).select_related("sender")
        self.inviters = {(each.match_id, each.player_id): each.sender.name for each in invitations}
        self.events = _latest_events(reminders)
        self.put_off: dict[Moment, list[int]] = defaultdict(list)

    def pack(self) -> list[Parcel]:
        groups = defaultdict(list)
        for reminder in self.reminders:
            groups[reminder.destination].append(reminder)
        parcels = [parcel for group in groups.values() if (parcel := self._parcel(group))]
        if stale := self.put_off.pop(NEVER, None):
            rows = Reminder.objects.filter(pk__in=stale)
            rows.filter(attempts=0).delete()
            rows.update(due_at=None, closed_at=self.now)
        for moment, ids in self.put_off.items():
            Reminder.objects.filter(pk__in=ids).update(due_at=datetime.fromtimestamp(moment, UTC))
        return parcels

    def _parcel(self, group: list[Reminder]) -> Parcel | None:
        player, place = self.players.get(group[0].player_id), group[0].endpoint_id
        endpoint = self.endpoints.get(place) if place else None
        address = verified_address(player) if player and not place else None
        if not (player and player.is_active and (endpoint or address)):
            self.put_off[NEVER] += [each.id for each in group]
            return None
        notes = [note for each in group if (note := self._note(each, player, endpoint, address))]
        due = [note for note in notes if self._is_due(note.reminder)]
        if not due:
            return None
        first = due[0].reminder
        if first.match_id is None:
            notes = due[:1]
        elif endpoint and endpoint.format == Format.JSON:
            notes = [note for note in due if _subject(note.reminder) == _subject(first)]
        else:
            a_wait_is_due = any(note.reminder.kind in WAITS for note in due)
            notes = [note for note in (notes if a_wait_is_due else due) if note.reminder.match_id]
        settled = [note.reminder for note in notes]
        return Parcel(player, _without_repeats(notes), settled, endpoint, address or "")

    def _is_due(self, reminder: Reminder) -> bool:
        return reminder.due_at is not None and reminder.due_at <= self.now

    def _note(
        self, reminder: Reminder, player: Player, endpoint: Endpoint | None, address: str | None
    ) -> Note | None:
        """Its words, if it may go now."""
        now, match = self.now.timestamp(), reminder.match_id
        case = Case(reminder, player)
        if match:
            case = Case(
                reminder, player, self.games.get(match), self.inviters.get((match, player.id))
            )
        try:
            moment = self._when(case, endpoint, address)
            if moment <= now:
                return wording.note(case, self.events[reminder.id], self.now)
        except Error:
            raise
        except Exception:
            logger.exception("Reminder %s is set aside", reminder.id)
            moment = (self.now + _SET_ASIDE).timestamp()
        if moment == NEVER or self._is_due(reminder):
            self.put_off[moment].append(reminder.id)
        return None

    def _when(self, case: Case, endpoint: Endpoint | None, address: str | None) -> Moment:
        reminder, now = case.reminder, self.now.timestamp()
        chosen = self.preferences.get(reminder.player_id) or Preferences()
        if schedule.has_expired(reminder, now):
            return NEVER
        if reminder.kind == Kind.TEST:
            return now
        dead = endpoint.disabled_at if endpoint else address == chosen.refused_address
        if dead or not preferences.wants(chosen, reminder.channel, reminder.kind):
            return NEVER
        moment = schedule.when(case, now, self.served_until)
        rest = endpoint and endpoint.resting_until
        return max(moment, rest.timestamp()) if rest else moment


def _latest_events(reminders: list[Reminder]) -> dict[int, list[Event]]:
    """By reminder, the events from the last move before it."""
    told = [each for each in reminders if each.kind in (*WAITS, Kind.CANCELLATION)]
    columns = [[getattr(each, name) for each in told] for name in ("id", "match_id", "version")]
    latest: dict[int, list[Event]] = defaultdict(list)
    for id, events in run(_LATEST_STEPS, columns) if told else ():
        is_a_move = any(event["type"] in GAME_EVENTS for event in events)
        latest[id] = events if is_a_move else latest[id] + events
    return latest


def _subject(reminder: Reminder) -> tuple[UUID | None, str]:
    return reminder.match_id, Kind.TURN if reminder.kind in WAITS else reminder.kind


def _without_repeats(notes: list[Note]) -> list[Note]:
    """One note for a wait, with a warning in place of a plain reminder. The most urgent first."""
    ranked = sorted(notes, key=lambda note: note.reminder.kind == Kind.CLOCK)
    kept = {_subject(note.reminder): note for note in ranked}.values()
    return sorted(kept, key=lambda note: note.deadline.timestamp() if note.deadline else NEVER)
