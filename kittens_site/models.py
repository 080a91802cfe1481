from datetime import timedelta

from django.db import models
from django.db.models.functions import Now


class Pulse(models.Model):
    """When a task from beat last got through a queue, which shows that both ends are alive."""

    queue = models.CharField(primary_key=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.queue} at {self.at}"


def pulse_ages() -> dict[str, timedelta]:
    # By the database's clock, since those of several machines may differ.
    return dict(Pulse.objects.annotate(age=Now() - models.F("at")).values_list("queue", "age"))
