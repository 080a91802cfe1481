"""Chat, results, ratings and the queue for a quick match."""

import uuid

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from games.models import Match, Pace


class Message(models.Model):
    """A line of chat. Only `games.community.chat` writes it."""

    id = models.BigAutoField(primary_key=True)
    match = models.ForeignKey(Match, models.CASCADE, related_name="messages", db_index=False)
    # None once the account is deleted, which also empties the text.
    author = models.ForeignKey(Player, models.SET_NULL, related_name="messages", null=True)
    text = models.TextField()
    # The id of the fixed phrase that the text is, if it is one.
    phrase = models.CharField(blank=True)
    at = models.DateTimeField(default=timezone.now)
    # Whether the match was public then. A lobby can be opened to strangers later.
    public = models.BooleanField()
    # By a moderator, who can still read the text.
    hidden = models.BooleanField(default=False)
    # Streams follow this. It is the match's highest once the message is sent, hidden or restored.
    serial = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "serial"], name="one_serial")]
        indexes = [models.Index(fields=["match", "id"], name="conversation")]

    def __str__(self) -> str:
        return f"Message {self.id}"


class Mute(models.Model):
    """One player's wish not to read another's chat."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="mutes", db_index=False)
    muted = models.ForeignKey(Player, models.CASCADE, related_name="muted_by")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "muted"], name="one_mute")]

    def __str__(self) -> str:
        return f"{self.player_id} mutes {self.muted_id}"


class Result(models.Model):
    """How one player did in one finished match."""

    id = models.BigAutoField(primary_key=True)
    match = models.ForeignKey(Match, models.CASCADE, related_name="results", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="results", db_index=False)
    pace = models.CharField(choices=Pace)
    preset = models.CharField()
    public = models.BooleanField()
    ended_at = models.DateTimeField()
    place = models.SmallIntegerField()
    # Whether a stand-in finished the seat.
    stand_in = models.BooleanField()
    moves = models.IntegerField()
    timeouts = models.IntegerField()
    # None unless rated. A sum and a product can be taken back in any order.
    points_change = models.IntegerField(null=True)
    mu_change = models.FloatField(default=0)
    sigma_factor = models.FloatField(default=1)
    voided = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "player"], name="one_result")]
        # By id alone, Postgres would walk everyone's results to find those of a busy player.
        ordering = ["-ended_at", "-id"]
        indexes = [
            models.Index(fields=["player", "ended_at", "id"], name="results"),
            models.Index(
                fields=["player", "ended_at", "id"], condition=Q(public=True), name="public_results"
            ),
            models.Index(
                fields=["player", "pace", "ended_at", "id"],
                condition=Q(points_change__isnull=False),
                name="rated_results",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player_id} in {self.match_id}"


class Standing(models.Model):
    """What a player's results at one pace add up to, less the voided ones."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="standings", db_index=False)
    pace = models.CharField(choices=Pace)
    played = models.IntegerField(default=0)
    won = models.IntegerField(default=0)
    rated = models.IntegerField(default=0)
    mu = models.FloatField()
    sigma = models.FloatField()
    # The rating as players see it.
    points = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "pace"], name="one_standing")]
        indexes = [
            models.Index(fields=["pace", "-points", "id"], condition=Q(rated__gt=0), name="leaders")
        ]

    def __str__(self) -> str:
        return f"{self.player_id} at {self.pace}"


class Ticket(models.Model):
    """A player's place in the queue for a quick match."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid7, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="tickets", db_index=False)
    preset = models.CharField()
    pace = models.CharField(choices=Pace)
    seats = models.SmallIntegerField()
    rated = models.BooleanField()
    points = models.IntegerField()
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(db_index=True)
    # Set once the player is seated.
    match_id = models.UUIDField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "pace"], name="one_ticket")]
        indexes = [
            models.Index(
                fields=["pace", "preset", "seats", "rated"],
                condition=Q(match_id=None),
                name="queue",
            )
        ]

    def __str__(self) -> str:
        return f"{self.player_id} for {self.preset}"
