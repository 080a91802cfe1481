import uuid
from datetime import datetime
from typing import ClassVar, Self

from django.contrib.auth.models import AbstractBaseUser, BaseUserManager, PermissionsMixin
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils import timezone

from accounts.names import MAX_NAME

# The group whose members rule on reports.
MODERATORS = "Moderator"


def lasts(until: datetime | None) -> bool:
    return until is not None and until > timezone.now()


class Player(AbstractBaseUser, PermissionsMixin):
    """An account, or a guest who has given only a name."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid7, editable=False)
    name = models.CharField(max_length=MAX_NAME)
    # Accounts are found by name, so theirs are unique. Guests have none.
    name_key = models.TextField(null=True, blank=True, unique=True, editable=False)
    # An account's address, which may be unverified. Mail goes to `addresses.verified_address`.
    email = models.EmailField(blank=True)
    # Verified, and only for reminders: it signs no one in and keeps no one from signing up.
    guest_email = models.EmailField(blank=True)
    is_guest = models.BooleanField(default=False)
    is_bot = models.BooleanField(default=False)
    is_staff = models.BooleanField(default=False)
    is_active = models.BooleanField(default=True)
    date_joined = models.DateTimeField(default=timezone.now, db_index=True)
    last_seen = models.DateTimeField(default=timezone.now)

    suspended_until = models.DateTimeField(null=True, blank=True)
    muted_until = models.DateTimeField(null=True, blank=True)
    # A moderator's decision awaits the player. Kept here so that pages need no query to say so.
    unread_ruling = models.BooleanField(default=False)

    time_zone = models.CharField(max_length=64, blank=True)
    # Minutes after local midnight. Equal times mean no sleeping hours.
    sleep_from = models.PositiveSmallIntegerField(default=23 * 60)
    sleep_until = models.PositiveSmallIntegerField(default=8 * 60)
    # By pace, the standing orders that differ from that pace's own.
    default_orders = models.JSONField(default=dict, blank=True)

    objects: ClassVar[BaseUserManager[Self]] = BaseUserManager()

    USERNAME_FIELD = "name_key"

    def __str__(self) -> str:
        return self.name

    def get_full_name(self) -> str:
        """What Django's admin shows for whoever is signed in."""
        return self.name

    @property
    def is_suspended(self) -> bool:
        return lasts(self.suspended_until)

    @property
    def is_muted(self) -> bool:
        return lasts(self.muted_until)


class Token(models.Model):
    """A guest's or a personal token. Only its hash is kept."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid7, editable=False)
    digest = models.CharField(max_length=64, unique=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    label = models.CharField(max_length=80, blank=True)
    scopes = ArrayField(models.TextField())
    created_at = models.DateTimeField(default=timezone.now)
    # Noted at most once a day.
    last_used = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.label


class Link(models.Model):
    """A secret link. Only its hash is kept, and a player has one at most for each purpose."""

    class Purpose(models.TextChoices):
        SIGN_IN = "sign_in"
        GUEST = "guest"
        ADDRESS = "address"
        EXPORT = "export"

    digest = models.CharField(max_length=64, unique=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="links")
    purpose = models.CharField(max_length=10, choices=Purpose)
    # The address that following the link verifies.
    email = models.EmailField(blank=True)
    expires_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "purpose"], name="one_link")]

    def __str__(self) -> str:
        return self.purpose


class Block(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="blocks")
    blocked = models.ForeignKey(Player, models.CASCADE, related_name="blocked_by")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "blocked"], name="one_block")]

    def __str__(self) -> str:
        return f"{self.player_id} blocks {self.blocked_id}"


class RateCount(models.Model):
    """How much of a shared rate limit someone has used."""

    key = models.CharField(primary_key=True)
    used = models.IntegerField()
    # In Unix seconds.
    ends = models.FloatField()

    def __str__(self) -> str:
        return self.key


class SitePolicy(models.Model):
    """The operator's choices. There is at most one row."""

    signups_open = models.BooleanField(default=True)
    guests_in_public = models.BooleanField("guests may play in public matches", default=True)
    conduct = models.TextField(blank=True)
    privacy = models.TextField(blank=True)
    contact = models.TextField(blank=True)

    class Meta:
        verbose_name_plural = "site policy"

    def __str__(self) -> str:
        return "Site policy"

    @classmethod
    def current(cls) -> SitePolicy:
        return cls.objects.first() or cls(pk=1)
