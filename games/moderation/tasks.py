"""What moderation does by the clock."""

import logging
from datetime import timedelta

from celery import shared_task
from django.db import transaction
from django.utils import timezone

from games.moderation import activity, notices, rulings, standing
from games.moderation.models import LOCKING_OUT, Sanction
from games.moderation.subjects import Subject

PERIODIC = {"moderation.attend": 5, "moderation.count": 15}

# A request that was let in just before a suspension can still take a seat just after it.
_STRAGGLERS = timedelta(seconds=30)

logger = logging.getLogger(__name__)


@shared_task(name="moderation.attend")
def attend() -> None:
    now, active = timezone.now(), Sanction.objects.filter(status="active")
    for sanction in active.filter(ends_at__lte=now):
        try:
            rulings.expire(sanction)
        except Exception:
            logger.exception("Sanction %s could not be ended", sanction.id)
    for sanction in active.filter(kind__in=LOCKING_OUT, created_at__gt=now - _STRAGGLERS):
        if sanction.player_id:
            with transaction.atomic():
                Subject.of_sanction(sanction).lock()
                standing.settle_seats(sanction.player_id)
    notices.alert_moderators()


@shared_task(name="moderation.count")
def count() -> None:
    activity.count()
