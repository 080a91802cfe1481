"""Celery's way in."""

from celery import shared_task

from accounts.limits import HOUR
from games.community import quick_match, results

PERIODIC = {"community.keep_up": 3, "community.clean_up": HOUR}


@shared_task(name="community.keep_up")
def keep_up() -> None:
    """One task for both, since when idle a task costs more than their two statements."""
    try:
        quick_match.seat_the_waiting()
    finally:
        results.score_finished()


@shared_task(name="community.clean_up")
def clean_up() -> None:
    quick_match.throw_away_expired()
