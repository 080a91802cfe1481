"""The outbox, and where and what a player wants to be told."""

import uuid

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player


class Channel(models.TextChoices):
    MAIL = "mail"
    PUSH = "push"
    WEBHOOK = "webhook"


class Format(models.TextChoices):
    JSON = "json"
    DISCORD = "discord"
    SLACK = "slack"


class Kind(models.TextChoices):
    TURN = "turn"
    CLOCK = "clock"
    INVITATION = "invitation"
    START = "start"
    STAND_IN = "stand_in"
    RESULT = "result"
    CANCELLATION = "cancellation"
    NOTICE = "notice"
    TEST = "test"


class Preferences(models.Model):
    """A player who has changed nothing has no row."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    # Such as `mail.enabled` or `push.result`.
    switched_off = ArrayField(models.CharField(), default=list)
    # An address whose mailbox does not exist, according to the mail server.
    refused_address = models.CharField(blank=True)

    def __str__(self) -> str:
        return f"Preferences of {self.player_id}"


class Endpoint(models.Model):
    """A push device or a webhook. Its URL is a secret: whoever has it can post there."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid7, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="endpoints")
    channel = models.CharField(choices=Channel)
    url = models.CharField()
    label = models.CharField(blank=True)
    format = models.CharField(choices=Format, blank=True)
    # A device's `p256dh` and `auth`, or a webhook's `secret`.
    keys = models.JSONField()
    # The sign-in that it ends with. `games.reminders.sign_ins` writes and reads it.
    sign_in = models.JSONField(null=True)
    created_at = models.DateTimeField(default=timezone.now)

    problem = models.CharField(blank=True)
    failing_since = models.DateTimeField(null=True)
    resting_until = models.DateTimeField(null=True)
    disabled_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["url"], condition=Q(channel="push"), name="one_owner_of_a_device"
            )
        ]

    def __str__(self) -> str:
        return f"{self.channel} {self.id}"


class Reminder(models.Model):
    """One thing to tell one player in one place. Its words are chosen when it is sent."""

    id = models.BigAutoField(primary_key=True)
    # With constraints, a reminder written at the same moment would fail an account's deletion.
    player = models.ForeignKey(
        Player, models.CASCADE, related_name="+", db_constraint=False, db_index=False
    )
    endpoint = models.ForeignKey(
        Endpoint, models.CASCADE, related_name="+", null=True, db_constraint=False
    )
    channel = models.CharField(choices=Channel)
    kind = models.CharField(choices=Kind)
    match_id = models.UUIDField(null=True)
    prompt = models.IntegerField(db_default=0)
    version = models.IntegerField(db_default=0)
    # The `title`, `text` and `path` of one that is about no match.
    words = models.JSONField(null=True)
    created_at = models.DateTimeField()

    # When to look at it next. It may be early, and is null once it is sent or given up.
    due_at = models.DateTimeField(null=True)
    attempts = models.IntegerField(db_default=0)
    # Why the last attempt failed. Sending clears both.
    problem = models.CharField(blank=True, db_default="")
    failing_since = models.DateTimeField(null=True)
    closed_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["player", "id"], name="reminders_of_a_player"),
            models.Index(
                fields=["channel", "due_at"],
                condition=Q(due_at__isnull=False),
                name="reminders_due",
            ),
            models.Index(
                fields=["closed_at"], condition=Q(closed_at__isnull=False), name="reminders_closed"
            ),
            models.Index(
                fields=["closed_at", "failing_since"],
                condition=Q(failing_since__isnull=False),
                name="reminders_failing",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} by {self.channel}"

    @property
    def destination(self) -> uuid.UUID:
        return self.endpoint_id or self.player_id

    @property
    def status(self) -> str:
        if self.closed_at is None:
            return "retrying" if self.attempts else "waiting"
        return "failed" if self.problem else "sent"
