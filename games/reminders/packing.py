"""From the reminders that are due to parcels. Stale ones are dropped, and early ones put off."""

import logging
from collections import defaultdict
from collections.abc import Collection
from datetime import UTC, datetime
from uuid import UUID

from django.db import InterfaceError, OperationalError
from django.db.models import Q
from django.utils import timezone

from accounts.addresses import verified_address
from accounts.limits import HOUR
from accounts.models import Player
from games.clocks import NEVER, Moment
from games.matches.outages import outages
from games.reminders import preferences, schedule, sign_ins, wording
from games.reminders.cases import Case
from games.reminders.models import Channel, Endpoint, Format, Kind, Preferences, Reminder
from games.reminders.parcels import WAITS, Note, Parcel, Recipient

_BATCH = 32
_SET_ASIDE = HOUR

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
    wanted = Q(due_at__lte=now)
    if channel == Channel.MAIL:
        # These go along early, or they would each make a mail of their own.
        wanted |= Q(kind=Kind.TURN) | Q(attempts__gt=0)
    groups = defaultdict(list)
    for reminder in waiting.filter(wanted, **{f"{column}__in": destinations}).order_by("id"):
        groups[reminder.destination].append(reminder)
    recipients, sifter = _recipients([group[0] for group in groups.values()]), _Sifter(now)
    parcels = [sifter.parcel(recipients.get(place), group) for place, group in groups.items()]
    sifter.store()
    return [parcel for parcel in parcels if parcel]


def _recipients(reminders: list[Reminder]) -> dict[UUID, Recipient]:
    """By destination. Those that can no longer be reached are left out."""
    players = Player.objects.filter(is_active=True).in_bulk({each.player_id for each in reminders})
    choices = Preferences.objects.in_bulk(players)
    held = Endpoint.objects.filter(pk__in=[each.endpoint_id for each in reminders])
    endpoints = {each.id: each for each in sign_ins.still_signed_in(held)}
    found = {}
    for reminder in reminders:
        if player := players.get(reminder.player_id):
            endpoint = endpoints.get(reminder.destination)
            address = None if reminder.endpoint_id else verified_address(player)
            if endpoint or address:
                chosen = choices.get(player.id) or Preferences()
                found[reminder.destination] = Recipient(player, chosen, endpoint, address or "")
    return found


class _Sifter:
    """Picks out what may go now, and notes when to look at the rest again."""

    def __init__(self, now: datetime) -> None:
        self.now, self.served_until = now, outages.served_until()
        self.put_off: dict[Moment, list[int]] = defaultdict(list)

    def parcel(self, to: Recipient | None, group: list[Reminder]) -> Parcel | None:
        if to is None:
            self.put_off[NEVER] += [each.id for each in group]
            return None
        due = (self._note(each, to) for each in group if self._is_due(each))
        if (first := next(filter(None, due), None)) is None:
            return None
        others = [each for each in group if self._goes_with(first.reminder, each, to)]
        notes = [first, *filter(None, (self._note(each, to) for each in others))]
        # Only a wait that has had its delay takes those along that have not.
        ripe = [note for note in notes if self._is_due(note.reminder) or note.reminder.attempts]
        if not any(note.reminder.kind in WAITS for note in ripe):
            notes = ripe
        return Parcel(to, _without_repeats(notes), [note.reminder for note in notes])

    def store(self) -> None:
        stale = Reminder.objects.filter(pk__in=self.put_off.pop(NEVER, []))
        stale.filter(attempts=0).delete()
        stale.update(due_at=None, closed_at=self.now)
        for moment, ids in self.put_off.items():
            Reminder.objects.filter(pk__in=ids).update(due_at=datetime.fromtimestamp(moment, UTC))

    def _is_due(self, reminder: Reminder) -> bool:
        return reminder.due_at is not None and reminder.due_at <= self.now

    def _goes_with(self, first: Reminder, other: Reminder, to: Recipient) -> bool:
        judged_already = self._is_due(other) and other.id <= first.id
        if judged_already or Kind.TEST in (first.kind, other.kind):
            return False
        if (first.kind == Kind.NOTICE) != (other.kind == Kind.NOTICE):
            return False
        # A program gets one message for each thing that happened.
        to_a_program = to.endpoint is not None and to.endpoint.format == Format.JSON
        return not to_a_program or _subject(other) == _subject(first)

    def _note(self, reminder: Reminder, to: Recipient) -> Note | None:
        """Its words, if it may go now."""
        case, now = Case(reminder, to.player), self.now.timestamp()
        try:
            if (moment := self._when(case, to)) <= now:
                return wording.note(case, self.now)
        except OperationalError, InterfaceError:
            raise
        except Exception:
            logger.exception("Reminder %s is set aside", reminder.id)
            moment = now + _SET_ASIDE
        if moment == NEVER or self._is_due(reminder):
            self.put_off[moment].append(reminder.id)
        return None

    def _when(self, case: Case, to: Recipient) -> Moment:
        reminder, now = case.reminder, self.now.timestamp()
        if schedule.has_expired(reminder, now):
            return NEVER
        if reminder.kind == Kind.TEST:
            return now
        if to.dead or not preferences.wants(to.preferences, reminder.channel, reminder.kind):
            return NEVER
        moment = schedule.when(case, now, self.served_until)
        rest = to.endpoint.resting_until if to.endpoint else None
        return max(moment, rest.timestamp()) if rest else moment


def _subject(reminder: Reminder) -> object:
    if reminder.words:
        return (*reminder.words.values(),)
    return reminder.match_id, Kind.TURN if reminder.kind in WAITS else reminder.kind


def _without_repeats(notes: list[Note]) -> list[Note]:
    """One note for a wait, with a warning in place of a plain reminder. The most urgent first."""
    ranked = sorted(notes, key=lambda note: note.reminder.kind == Kind.CLOCK)
    kept = {_subject(note.reminder): note for note in ranked}.values()
    return sorted(kept, key=lambda note: note.deadline.timestamp() if note.deadline else NEVER)
