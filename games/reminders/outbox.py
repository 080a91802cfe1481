"""How reminders get into the outbox, and how old ones leave it."""

import time
from collections.abc import Collection
from datetime import timedelta
from uuid import UUID

import orjson
from django.conf import settings
from django.db.models import F, QuerySet
from django.db.models.functions import Greatest
from django.utils import timezone

from accounts.connections import run
from accounts.models import Player
from games.reminders.models import Channel, Endpoint, Reminder
from games.reminders.schedule import WARNING_SHARE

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

_CATCH_UP = f"""
INSERT INTO reminders_reminder
    (player_id, endpoint_id, channel, kind, match_id, prompt, version, created_at, due_at)
SELECT
    news.player_id, endpoint, channel, 'clock', match.id, (state ->> 'prompt')::int, version, at, at
FROM (SELECT %s::uuid AS player_id, to_timestamp(%s) AS at) AS news
JOIN games_seat seat ON seat.player_id = news.player_id AND seat.ended_at IS NULL
JOIN games_match match ON match.id = seat.match_id AND number = ANY(waiting) AND pace <> 'live',
{_ROUTES}
WHERE NOT EXISTS (
    SELECT FROM reminders_reminder old
    WHERE old.player_id = news.player_id AND old.endpoint_id IS NOT DISTINCT FROM endpoint
        AND old.match_id = match.id AND old.kind = 'clock' AND prompt = (state ->> 'prompt')::int
)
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


def catch_up(player: UUID, **signal: object) -> None:
    """Give a new address or endpoint the warnings for clocks that are already running."""
    run(_CATCH_UP, [player, time.time()])


def follow_new_sleeping_hours(
    instance: Player, update_fields: Collection[str] | None, **signal: object
) -> None:
    """Look again at what was put off until the old morning."""
    if "sleep_until" in (update_fields or ()):
        delayed = F("created_at") + timedelta(seconds=settings.KITTENS_REMINDER_DELAY)
        put_off = Reminder.objects.filter(player=instance, attempts=0, due_at__gt=delayed)
        put_off.update(due_at=Greatest(delayed, timezone.now()))


def history(player: UUID) -> QuerySet[Reminder]:
    return Reminder.objects.filter(player=player, attempts__gt=0)


def clean_up() -> None:
    now = timezone.now()
    Reminder.objects.filter(closed_at__lt=now - KEPT_FOR).delete()
    Endpoint.objects.filter(disabled_at__lt=now - DISABLED_KEPT_FOR).delete()
