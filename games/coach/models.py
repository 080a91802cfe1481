from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models import Match, PlainJSONField


class Review(models.Model):
    """The review of one seat's match. While it waits, the row is the worker's job."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        READY = "ready"
        FAILED = "failed"

    pk = models.CompositePrimaryKey("match", "seat")
    match = models.ForeignKey(Match, models.CASCADE, related_name="+", db_index=False)
    seat = models.SmallIntegerField()
    status = models.CharField(choices=Status, default=Status.WAITING)
    asked_at = models.DateTimeField(default=timezone.now)
    attempts = models.SmallIntegerField(default=0)
    # It holds seat numbers and no names, which may change or be deleted.
    findings = PlainJSONField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["asked_at"], condition=Q(status="waiting"), name="review_queue")
        ]

    def __str__(self) -> str:
        return f"Seat {self.seat} of {self.match_id}"
