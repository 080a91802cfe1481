"""Celery's way in."""

from datetime import timedelta
from uuid import UUID

from celery import shared_task
from django.utils import timezone

from games.matches import absences, bot_turns, sweep
from games.models import CreationKey, Vacation

PERIODIC = {"games.play.sweep": 0.5, "games.clean_up": 3600}


@shared_task(name="games.play.sweep")
def sweep_due_matches() -> None:
    sweep.sweep()


@shared_task(name="games.play.bots")
def play_bots(match_id: str) -> None:
    bot_turns.play_bots_of(UUID(match_id))


@shared_task(name="games.clean_up")
def clean_up() -> None:
    now = timezone.now()
    CreationKey.objects.filter(created_at__lt=now - timedelta(days=1)).delete()
    Vacation.objects.filter(ends__lt=now - absences.YEAR).delete()
