"""Working through the reviews that wait, oldest first."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection
from django.db.models import F

from accounts import hints
from games.coach.models import Review
from games.coach.reviews import TASK
from games.matches import log, store

# Attempts are counted first, so a review that kills its worker cannot block the queue for good.
MOST_ATTEMPTS = 3
LOCK = int.from_bytes(b"coach")

logger = logging.getLogger(__name__)


def review_next() -> None:
    waiting = Review.objects.filter(status=Review.Status.WAITING).order_by("asked_at")
    with _alone() as alone:
        if not alone:
            return
        if review := waiting.first():
            _attempt(review)
    if waiting.exists():
        hints.wake(TASK)


@contextmanager
def _alone() -> Iterator[bool]:
    """One review at a time leaves the other cores to play, and the other slots to mail.

    Postgres frees the lock of a worker that dies.
    """
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(%s)", [LOCK])
        [(held,)] = cursor.fetchall()
        try:
            yield held
        finally:
            if held:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [LOCK])


def _attempt(review: Review) -> None:
    # Imported late, so that numpy loads only in a process that reviews.
    from games.coach.analysis.review import review as analyse

    row = Review.objects.filter(pk=review.pk)
    if review.attempts >= MOST_ATTEMPTS:
        row.update(status=Review.Status.FAILED)
        return
    row.update(attempts=F("attempts") + 1)
    game = store.find(review.match_id)
    assert game is not None
    try:
        findings = analyse(log.record_of(game), review.seat)
    except Exception as error:
        # Its message might name a card.
        logger.error("The review of match %s raised %s", game.id, type(error).__name__)
    else:
        row.update(status=Review.Status.READY, findings=findings)
