"""What is stored. Matches, seats and steps are written only by `games.matches.store`."""

import uuid
from typing import Any

from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import BrinIndex
from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player


class PlainJSONField(models.JSONField):
    """Postgres's `json`, which is smaller and quicker to write than `jsonb`."""

    def db_type(self, connection: Any) -> str:
        return "json"

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        return value


class Status(models.TextChoices):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Pace(models.TextChoices):
    LIVE = "live"
    CORRESPONDENCE = "correspondence"


class Visibility(models.TextChoices):
    PRIVATE = "private"
    PUBLIC = "public"


class Match(models.Model):
    """`games.matches.game` explains the fields that `Game` and `Setup` share with this."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid7, editable=False)
    code = models.CharField(unique=True, db_collation="C")
    seed = models.CharField(editable=False)
    status = models.CharField(choices=Status)
    created_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)

    rules = PlainJSONField()
    capacity = models.SmallIntegerField()
    pace = models.CharField(choices=Pace)
    visibility = models.CharField(choices=Visibility)
    turn_seconds = models.IntegerField(null=True)
    window_seconds = models.IntegerField()
    first = models.SmallIntegerField(null=True)
    rated = models.BooleanField()
    vacations = models.BooleanField()
    stand_ins = models.BooleanField(null=True)
    chat = models.CharField(blank=True)
    host = models.SmallIntegerField(null=True)
    paused_by = models.CharField(blank=True)
    held_for = ArrayField(models.UUIDField())
    barred = ArrayField(models.UUIDField())
    rematch = models.UUIDField(null=True)

    version = models.IntegerField(default=0)
    revision = models.IntegerField(default=0)
    # The table less its hands and orders. It holds the draw pile, so it is secret.
    state = PlainJSONField(null=True, editable=False)
    wait = PlainJSONField(null=True)
    reordered = ArrayField(models.SmallIntegerField(), default=list, editable=False)

    # For listing a player's matches: the people who are waited for, and until when.
    waiting = ArrayField(models.SmallIntegerField(), default=list)
    deadline = models.DateTimeField(null=True)
    # When the sweep should next look. It may be early, but never late.
    due_at = models.DateTimeField(null=True)
    # Since when looking has raised an error.
    set_aside_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(fields=["pace", "due_at"], condition=Q(due_at__isnull=False), name="due"),
            models.Index(
                fields=["status", "id"],
                condition=Q(visibility="public", status__in=["lobby", "playing"]),
                name="listed",
            ),
            models.Index(
                fields=["set_aside_at"], condition=Q(set_aside_at__isnull=False), name="set_aside"
            ),
        ]

    def __str__(self) -> str:
        return str(self.id)


class Seat(models.Model):
    """`games.matches.game.Sitter` explains the fields."""

    pk = models.CompositePrimaryKey("match", "number")
    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    number = models.SmallIntegerField()
    player = models.ForeignKey(
        Player, models.SET_NULL, related_name="seats", null=True, db_index=False
    )
    name = models.CharField()
    guest = models.BooleanField()
    bot = models.CharField(blank=True)
    salt = models.CharField(blank=True, editable=False)
    hand = ArrayField(models.CharField(), editable=False)
    orders = PlainJSONField(editable=False)
    sleep = PlainJSONField(null=True)
    away = PlainJSONField(null=True)
    stand_in = models.CharField(blank=True)
    misses = models.SmallIntegerField()
    timeouts = models.SmallIntegerField()
    # Both are set when the match ends, so that a player's history needs no other table.
    place = models.SmallIntegerField(null=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["player", "ended_at", "match"], name="history")]

    def __str__(self) -> str:
        return self.name


class Step(models.Model):
    """One version of a match in its log, uncut. `games.engine.record.build` explains the fields."""

    pk = models.CompositePrimaryKey("match", "version")
    # A constraint would lock the match's row once more for every move.
    match = models.ForeignKey(
        Match, models.CASCADE, related_name="steps", db_index=False, db_constraint=False
    )
    version = models.IntegerField()
    prompt = models.IntegerField()
    at = models.DateTimeField()
    seat = models.SmallIntegerField(null=True)
    by = models.CharField(blank=True)
    move = PlainJSONField(null=True)
    orders = PlainJSONField(null=True)
    events = PlainJSONField()

    class Meta:
        # For counting the day's moves. On a table that only grows, it is nearly free.
        indexes = [BrinIndex(fields=["at"], autosummarize=True, name="step_time")]

    def __str__(self) -> str:
        return f"{self.match_id} at version {self.version}"


class FollowUp(models.Model):
    """Work that a change leaves for reminders or ratings. Whoever does it deletes the row."""

    class Kind(models.TextChoices):
        # A correspondence match waits for the player.
        ASKED = "asked"
        # The same, straight after their own move, so they are probably still at the table.
        ASKED_AGAIN = "asked_again"
        INVITED = "invited"
        STARTED = "started"
        STAND_IN = "stand_in"
        FINISHED = "finished"
        CANCELLED = "cancelled"
        # Once for each finished match, with no player.
        SCORE = "score"

    id = models.BigAutoField(primary_key=True)
    kind = models.CharField(choices=Kind)
    match_id = models.UUIDField()
    player_id = models.UUIDField(null=True)
    prompt = models.IntegerField()
    version = models.IntegerField()
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.kind} in {self.match_id}"


class Invitation(models.Model):
    """It lasts until it is answered or the lobby closes."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid7, editable=False)
    match = models.ForeignKey(Match, models.CASCADE, related_name="invitations", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="invitations")
    sender = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "player"], name="one_invitation")]

    def __str__(self) -> str:
        return f"{self.player_id} to {self.match_id}"


class CreationKey(models.Model):
    """An `Idempotency-Key`, and the match that it made."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField()
    request = models.JSONField()
    match_id = models.UUIDField(default=uuid.uuid7)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "key"], name="one_creation")]

    def __str__(self) -> str:
        return self.key


class Vacation(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="vacations")
    begins = models.DateTimeField()
    # Set from the start, so that it ends on time even if nothing is running then.
    ends = models.DateTimeField()
    stand_in = models.BooleanField()

    def __str__(self) -> str:
        return f"{self.player_id} until {self.ends}"


class Heartbeat(models.Model):
    """When a web process was last known to serve. There is one row."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.at)


class Outage(models.Model):
    """A gap between heartbeats, during which every clock stood still."""

    begins = models.DateTimeField()
    ends = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.begins} to {self.ends}"
