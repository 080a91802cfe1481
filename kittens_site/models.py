from datetime import timedelta
from hashlib import sha256
from itertools import starmap

from django.db import models
from django.db.models.functions import Now


class Pulse(models.Model):
    """When a task from beat last got through a queue, which shows that both ends are alive."""

    queue = models.CharField(primary_key=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.queue} at {self.at}"


class KeyDigest(models.Model):
    """A hash of one of the keys that the deployment's first part ran with."""

    name = models.CharField(primary_key=True)
    digest = models.CharField()

    def __str__(self) -> str:
        return self.name


def other_keys(keys: dict[str, str]) -> list[str]:
    """The names of those that differ from the deployment's. A key that is new to it is noted."""
    digests = {name: sha256(value.encode()).hexdigest() for name, value in keys.items()}
    KeyDigest.objects.bulk_create(starmap(KeyDigest, digests.items()), ignore_conflicts=True)
    noted = dict(KeyDigest.objects.values_list("name", "digest"))
    return [name for name, digest in digests.items() if digest != noted[name]]


def pulse_ages() -> dict[str, timedelta]:
    # By the database's clock, since those of several machines may differ.
    return dict(Pulse.objects.annotate(age=Now() - models.F("at")).values_list("queue", "age"))
