"""The service's own scheduled work."""

from celery import shared_task
from django.core.management import call_command
from django.db import connection
from django.db.models.functions import Now

from kittens_site.models import Pulse

PERIODIC = {"games.play.pulse": 2, "service.pulse": 5, "service.clean_up": 3600}


def _pulse(queue: str) -> None:
    Pulse.objects.bulk_create(
        [Pulse(queue, Now())], update_conflicts=True, unique_fields=["queue"], update_fields=["at"]
    )


@shared_task(name="games.play.pulse")
def play_pulse() -> None:
    _pulse("play")


@shared_task(name="service.pulse")
def slow_pulse() -> None:
    _pulse("slow")


@shared_task(name="service.clean_up")
def clean_up() -> None:
    call_command("clearsessions")
    # The database cache removes an expired entry only when that entry is read again.
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM kittens_cache WHERE expires < now()")
