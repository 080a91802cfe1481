"""Recording what came of a parcel: done, tried again later, or given up with its destination."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.limits import DAY, HOUR
from games.reminders import endpoints, outbox
from games.reminders.models import Endpoint, Kind, Preferences, Reminder
from games.reminders.parcels import Failure, Parcel

FIRST_RETRY_SECONDS = 5
LONGEST_BACKOFF = HOUR / 2
LONGEST_RETRY_AFTER = DAY
# An endpoint that has only failed for this long is dead.
DEAD_AFTER = timedelta(days=3)
_SETTINGS = "/settings/reminders"

logger = logging.getLogger(__name__)


def sent(parcels: list[Parcel]) -> None:
    ids = [reminder.id for parcel in parcels for reminder in parcel.reminders]
    Reminder.objects.filter(pk__in=ids).update(
        due_at=None,
        closed_at=timezone.now(),
        attempts=F("attempts") + 1,
        problem="",
        failing_since=None,
    )
    for parcel in parcels:
        if parcel.to.endpoint and parcel.to.endpoint.problem:
            Endpoint.objects.filter(pk=parcel.to.endpoint.pk).update(**endpoints.HEALTHY)
        elif parcel.to.address and _is_a_test(parcel):
            Preferences.objects.filter(pk=parcel.to.player.pk).update(refused_address="")


@transaction.atomic
def failed(parcel: Parcel, failure: Failure) -> None:
    now = timezone.now()
    failures_before = max(reminder.attempts for reminder in parcel.reminders)
    backoff = min(FIRST_RETRY_SECONDS * 2 ** min(failures_before, 20), LONGEST_BACKOFF)
    retry_at = now + timedelta(seconds=max(backoff, min(failure.retry_after, LONGEST_RETRY_AFTER)))
    if parcel.to.endpoint:
        dead = _note_on_endpoint(parcel.to.endpoint, failure, now, retry_at)
    else:
        logger.warning("A reminder could not be mailed: %s", failure.problem)
        if dead := failure.gone:
            _refuse_address(parcel, failure)
    given_up = dead or failure.final or _is_a_test(parcel)
    Reminder.objects.filter(pk__in=[reminder.id for reminder in parcel.reminders]).update(
        due_at=None if given_up else retry_at,
        closed_at=now if given_up else None,
        attempts=F("attempts") + 1,
        problem=failure.problem,
        failing_since=Coalesce("failing_since", now),
    )


def _is_a_test(parcel: Parcel) -> bool:
    return parcel.reminders[0].kind == Kind.TEST


def _note_on_endpoint(
    endpoint: Endpoint, failure: Failure, now: datetime, retry_at: datetime
) -> bool:
    """Say whether it is dead. Until the retry, its other reminders wait too."""
    since = endpoint.failing_since or now
    # Two failures with days of silence between them do not show that it was down all along.
    if endpoint.resting_until and now - endpoint.resting_until > timedelta(days=1):
        since = now
    row = Endpoint.objects.filter(pk=endpoint.pk)
    row.update(problem=failure.problem, failing_since=since, resting_until=retry_at)
    dead = failure.gone or now - since >= DEAD_AFTER
    if dead and row.filter(disabled_at=None).update(disabled_at=now):
        noun, name = (
            endpoints.NOUNS[endpoint.channel],
            endpoint.label or endpoints.host_of(endpoint),
        )
        why = "no longer exists" if failure.gone else f"has failed for {DEAD_AFTER.days} days"
        text = f'Your {noun} "{name}" {why}, so it gets no more reminders. {failure.problem}'
        outbox.notify(endpoint.player_id, f"A {noun} of yours was switched off", text, _SETTINGS)
    return dead


def _refuse_address(parcel: Parcel, failure: Failure) -> None:
    chosen, _ = Preferences.objects.get_or_create(pk=parcel.to.player.pk)
    if chosen.refused_address != parcel.to.address:
        chosen.refused_address = parcel.to.address
        chosen.save(update_fields=["refused_address"])
        outbox.notify(
            parcel.to.player.id, "Our mail does not reach you", failure.problem, _SETTINGS
        )
