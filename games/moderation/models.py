"""What moderators work on. Rows copy the names they need, since they outlive accounts."""

import uuid
from datetime import datetime

from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player


class Reason(models.TextChoices):
    ABUSE = "abuse", _("Abuse")
    NAME = "name", _("Offensive name")
    SPAM = "spam", _("Spam")
    CHEATING = "cheating", _("Cheating")
    STALLING = "stalling", _("Stalling")
    OTHER = "other", _("Something else")


class Outcome(models.TextChoices):
    OPEN = "open", _("Open")
    UPHELD = "upheld", _("Upheld")
    DISMISSED = "dismissed", _("Dismissed")


class Case(models.Model):
    """The reports about one player in one match, or about their name."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid7, editable=False)
    accused = models.ForeignKey(Player, models.SET_NULL, related_name="cases", null=True)
    accused_name = models.CharField("player")
    # See `addresses`. With these, a player who deletes their account can still be banned.
    addresses = ArrayField(models.CharField(), default=list)
    match_id = models.UUIDField(null=True, db_index=True)
    # The messages around each report, as `evidence.line` copies them.
    chat = models.JSONField(default=list)
    status = models.CharField(choices=Outcome, default=Outcome.OPEN)
    created_at = models.DateTimeField("opened", default=timezone.now)
    announced = models.BooleanField(default=False)

    class Meta:
        verbose_name = "report"
        indexes = [models.Index(fields=["id"], condition=Q(status="open"), name="open_cases")]

    def __str__(self) -> str:
        return self.accused_name


class Report(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid7, editable=False)
    case = models.ForeignKey(Case, models.CASCADE, related_name="reports")
    reporter = models.ForeignKey(Player, models.SET_NULL, related_name="reports", null=True)
    reason = models.CharField(choices=Reason)
    text = models.TextField(blank=True)
    # What the accused was called at the time.
    name = models.CharField()
    message_id = models.BigIntegerField(null=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.name}: {self.reason}"


class Kind(models.TextChoices):
    WARN = "warn", _("Warning")
    HIDE = "hide", _("Message hidden")
    RENAME = "rename", _("Name reset")
    MUTE = "mute", _("Mute")
    SUSPEND = "suspend", _("Suspension")
    BAN = "ban", _("Ban")
    UNSEAT = "unseat", _("Seat given to a bot")
    PAUSE = "pause", _("Match paused")
    CANCEL = "cancel", _("Match cancelled")
    VOID = "void", _("Match voided")


# These fall on a match, and so on all of its players.
ON_A_MATCH = (Kind.PAUSE, Kind.CANCEL, Kind.VOID)
LOCKING_OUT = (Kind.SUSPEND, Kind.BAN)


class Sanction(models.Model):
    class Status(models.TextChoices):
        ACTIVE = "active", _("In force")
        EXPIRED = "expired", _("Over")
        REVERSED = "reversed", _("Reversed")

    id = models.UUIDField(primary_key=True, default=uuid.uuid7, editable=False)
    kind = models.CharField(choices=Kind)
    reason = models.TextField()
    case = models.ForeignKey(Case, models.PROTECT, related_name="sanctions", null=True)
    player = models.ForeignKey(Player, models.SET_NULL, related_name="sanctions", null=True)
    player_name = models.CharField("player", blank=True)
    addresses = ArrayField(models.CharField(), default=list)
    match_id = models.UUIDField(null=True, db_index=True)
    message_id = models.BigIntegerField(null=True)
    # The hidden message, or the name that was reset.
    removed = models.TextField(blank=True)
    moderator_name = models.CharField("moderator")
    status = models.CharField(choices=Status, default=Status.ACTIVE)
    created_at = models.DateTimeField("given", default=timezone.now, db_index=True)
    ends_at = models.DateTimeField("ends", null=True)

    class Meta:
        indexes = [
            models.Index(fields=["ends_at"], condition=Q(status="active"), name="ending"),
            models.Index(fields=["match_id"], condition=Q(kind__in=ON_A_MATCH), name="on_a_match"),
            GinIndex(fields=["addresses"], name="barred"),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.player_name or self.match_id}"

    @property
    def present_status(self) -> Sanction.Status:
        """A timed one is over when its time is, even before a worker has said so."""
        ran_out = self.status == "active" and self.ends_at and self.ends_at <= timezone.now()
        return self.Status.EXPIRED if ran_out else self.Status(self.status)


def in_force(now: datetime) -> Q:
    return Q(status="active") & (Q(ends_at=None) | Q(ends_at__gt=now))


class Appeal(models.Model):
    class Status(models.TextChoices):
        OPEN = "open", _("Open")
        GRANTED = "granted", _("Granted")
        DENIED = "denied", _("Denied")

    id = models.UUIDField(primary_key=True, default=uuid.uuid7, editable=False)
    sanction = models.ForeignKey(Sanction, models.CASCADE, related_name="appeals", db_index=False)
    # It goes with the account, since there would be no one to answer.
    player = models.ForeignKey(Player, models.CASCADE, related_name="appeals")
    text = models.TextField()
    status = models.CharField(choices=Status, default=Status.OPEN)
    answer = models.TextField(blank=True)
    created_at = models.DateTimeField("made", default=timezone.now)
    announced = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["sanction", "player"], name="one_appeal")]
        indexes = [models.Index(fields=["id"], condition=Q(status="open"), name="open_appeals")]

    def __str__(self) -> str:
        return self.player.name


class AuditEntry(models.Model):
    """Written once. It has no foreign keys, so no deletion elsewhere can change it."""

    id = models.BigAutoField(primary_key=True)
    at = models.DateTimeField("when", default=timezone.now)
    # None when a sanction ran out by itself.
    moderator_id = models.UUIDField(null=True)
    moderator_name = models.CharField("moderator", blank=True)
    action = models.CharField()
    detail = models.TextField(blank=True)
    reason = models.TextField(blank=True)
    player_id = models.UUIDField(null=True, db_index=True)
    player_name = models.CharField("player", blank=True)
    match_id = models.UUIDField(null=True)
    case_id = models.UUIDField(null=True, db_index=True)

    class Meta:
        verbose_name_plural = "audit log"

    def __str__(self) -> str:
        return f"{self.action} {self.player_name}".strip()


class Day(models.Model):
    """What happened on one day in UTC, for the plots."""

    date = models.DateField(primary_key=True)
    matches = models.IntegerField(default=0)
    moves = models.IntegerField(default=0)
    accounts = models.IntegerField(default=0)
    guests = models.IntegerField(default=0)
    counted_until = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.date)
