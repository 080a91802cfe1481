"""How reminders get into the outbox, and how old ones leave it."""

import time
from datetime import timedelta
from uuid import UUID

import orjson
from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from accounts.addresses import verified_address
from accounts.connections import run
from accounts.limits import HOUR, SharedLimit
from accounts.models import Player
from accounts.refusals import Code
from games.reminders import endpoints
from games.reminders.models import Channel, Endpoint, Kind, Reminder
from games.reminders.schedule import WARNING_SHARE

NOWHERE_TO_SEND = Code("nowhere_to_send", 409, "You have no address or endpoint on that channel.")
TESTS = SharedLimit("test reminders", 20, HOUR)
KEPT_FOR = timedelta(days=14)
DISABLED_KEPT_FOR = timedelta(days=90)

_BATCH = 5000

# Where the player of `news` might be reached. What they want there is looked at when it is due.
_ROUTES = """LATERAL (
    SELECT 'mail' AS channel, NULL::uuid AS endpoint, '' AS format FROM accounts_player
    WHERE id = news.player_id AND (NOT is_guest OR guest_email <> '')
    UNION ALL
    SELECT channel, id, format FROM reminders_endpoint
    WHERE player_id = news.player_id AND disabled_at IS NULL
) AS route"""

# One statement takes the follow-ups and writes their reminders, so a crash loses none.
# A player who has just moved is probably still at the table, so only a program is told at once.
_GATHER = f"""
WITH news AS (
    DELETE FROM games_followup WHERE id = ANY(ARRAY(
        SELECT id FROM games_followup WHERE kind <> 'score' LIMIT {_BATCH} FOR UPDATE SKIP LOCKED
    ))
    RETURNING *
), routed AS MATERIALIZED (
    SELECT * FROM news, {_ROUTES}
), written AS (
    INSERT INTO reminders_reminder
        (player_id, endpoint_id, channel, kind, match_id, prompt, version, created_at, due_at)
    SELECT player_id, endpoint, channel, becomes.kind, match_id, prompt, routed.version, at, CASE
        WHEN becomes.kind = 'clock' THEN to_timestamp(
            (wait ->> 'since')::float + {WARNING_SHARE} * least(turn_seconds, window_seconds)
        )
        WHEN becomes.kind = 'turn' AND (
            channel = 'mail' OR routed.kind = 'asked_again' AND format <> 'json'
        ) THEN at + make_interval(secs => %s)
        ELSE at
    END
    FROM routed
    JOIN (VALUES
        ('asked', 'turn'), ('asked', 'clock'), ('asked_again', 'turn'), ('asked_again', 'clock'),
        ('invited', 'invitation'), ('started', 'start'), ('stand_in', 'stand_in'),
        ('finished', 'result'), ('cancelled', 'cancellation')
    ) AS becomes (follow_up, kind) ON follow_up = routed.kind
    JOIN games_match match ON match.id = match_id
    WHERE CASE becomes.kind
        WHEN 'invitation' THEN true
        WHEN 'start' THEN pace = 'live' AND channel = 'push'
        ELSE pace <> 'live' AND (
            becomes.kind NOT IN ('turn', 'clock') OR prompt = (state ->> 'prompt')::int
        )
    END
    ORDER BY routed.id
)
SELECT count(*) FROM news
"""

_DUE_CHANNELS = """
SELECT name FROM unnest(%s::text[]) AS name WHERE (
    SELECT min(due_at) FROM reminders_reminder WHERE channel = name
) <= to_timestamp(%s)
"""

# Others may read the channel that a webhook posts to.
_NOTIFY = f"""
INSERT INTO reminders_reminder (player_id, endpoint_id, channel, kind, words, created_at, due_at)
SELECT player_id, endpoint, channel, 'notice', %s::jsonb, at, at
FROM (SELECT %s::uuid AS player_id, to_timestamp(%s) AS at) AS news, {_ROUTES}
WHERE channel <> 'webhook'
RETURNING id
"""


def gather() -> None:
    """Turn what matches have left word of into reminders."""
    while run(_GATHER, [settings.KITTENS_REMINDER_DELAY])[0][0] == _BATCH:
        pass


def due_channels() -> list[str]:
    return [name for (name,) in run(_DUE_CHANNELS, [Channel.values, time.time()])]


def notify(player: UUID, title: str, text: str, path: str = "/") -> None:
    """Tell a player something once, by mail and push, if the present transaction commits."""
    words = orjson.dumps({"title": title, "text": text, "path": path}).decode()
    run(_NOTIFY, [words, player, time.time()])


def add_test(player: Player, channel: str, only: UUID | None = None) -> int:
    """Write a test for each of the player's places on a channel, and count them."""
    places: list[Endpoint | None]
    if channel == Channel.MAIL:
        places = [None] if verified_address(player) else []
    else:
        places = [each for each in endpoints.of(player.id, channel) if only in (None, each.id)]
    if not places:
        noun = endpoints.NOUNS.get(channel, "verified address")
        raise NOWHERE_TO_SEND(f"You have no {'such ' if only else ''}{noun}.")
    TESTS.spend(player.id)
    now = timezone.now()
    words = {"title": "A test from Kittens", "text": "Reminders reach you here.", "path": "/"}
    test = {"kind": Kind.TEST, "words": words, "created_at": now, "due_at": now}
    Reminder.objects.bulk_create(
        Reminder(player=player, channel=channel, endpoint=place, **test) for place in places
    )
    return len(places)


def history(player: UUID) -> QuerySet[Reminder]:
    return Reminder.objects.filter(player=player, attempts__gt=0)


def clean_up() -> None:
    now = timezone.now()
    Reminder.objects.filter(closed_at__lt=now - KEPT_FOR).delete()
    Endpoint.objects.filter(disabled_at__lt=now - DISABLED_KEPT_FOR).delete()
