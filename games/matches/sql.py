"""The few statements that run for every move, join or sweep. Postgres keeps them prepared."""

from functools import cache

from accounts.presumption import TOKEN_HOLDS
from games.matches.rows import SETTLED
from games.models import Seat

_WHOLE = """
json_build_array(match, (
    SELECT coalesce(json_agg(seat ORDER BY number), '[]') FROM games_seat seat
    WHERE seat.match_id = match.id
))::text
"""

# Gives NULL for a match that is still at the revision that the caller has.
READ = f"""
SELECT CASE WHEN revision <> %(revision)s THEN {_WHOLE} END FROM games_match match
WHERE id = %(id)s AND {TOKEN_HOLDS}
"""

READ_MANY = f"SELECT {_WHOLE} FROM games_match match WHERE id = ANY(%s::uuid[])"

# Each row in the order of `Entry`'s fields.
READ_LOG = """
SELECT coalesce(json_agg(
    json_build_array(version, prompt, at, events, seat, by, move, orders) ORDER BY version
), '[]')::text
FROM games_step WHERE match_id = %s AND version > %s AND version <= %s
"""

# An earlier `due_at` may stay: not touching that index lets Postgres update the row in place.
_CHANGED = f"""
UPDATE games_match match SET
    revision = match.revision + 1, version = new.version, state = new.state, wait = new.wait,
    reordered = new.reordered, waiting = new.waiting, deadline = new.deadline,
    due_at = least(CASE WHEN new.may_be_early THEN match.due_at END, new.due_at),
    set_aside_at = NULL
FROM json_to_record(%(match)s::json) AS new(
    version int, state json, wait json, reordered int2[], waiting int2[],
    deadline timestamptz, due_at timestamptz, may_be_early bool
)
WHERE id = %(id)s AND revision = %(revision)s AND {TOKEN_HOLDS}
RETURNING id
"""

# These select from `changed`, or they would run even when the revision has moved on.
_ALONG_WITH_IT = {
    "hands": """
        UPDATE games_seat seat SET hand = new.hand, orders = new.orders
        FROM changed, json_to_recordset(%(hands)s::json) AS new(
            number int2, hand varchar[], orders json
        )
        WHERE seat.match_id = changed.id AND seat.number = new.number
    """,
    "steps": """
        INSERT INTO games_step (match_id, version, prompt, at, seat, by, move, orders, events)
        SELECT changed.id, new.* FROM changed, json_to_recordset(%(steps)s::json) AS new(
            version int, prompt int, at timestamptz, seat int2, by text, move json, orders json,
            events json
        )
    """,
    "follow_ups": """
        INSERT INTO games_followup (match_id, kind, player_id, prompt, version, at)
        SELECT changed.id, new.* FROM changed, json_to_recordset(%(follow_ups)s::json) AS new(
            kind text, player uuid, prompt int, version int, at timestamptz
        )
    """,
}


@cache
def write(*parts: str) -> str:
    """One statement for the match and these parts. Even an empty part would cost Postgres time."""
    others = "".join(f", {part} AS ({_ALONG_WITH_IT[part]})" for part in parts)
    return f"WITH changed AS ({_CHANGED}){others} SELECT FROM changed"


INSERT = """
INSERT INTO games_match SELECT * FROM json_populate_record(NULL::games_match, %s::json)
ON CONFLICT (code) DO NOTHING RETURNING id
"""

_SETTLED = ", ".join(SETTLED)
_SEAT = [field.column for field in Seat._meta.concrete_fields]

# What an ordinary move leaves alone. An invitation ends when its player sits or its lobby closes.
REARRANGE = f"""
WITH match AS (
    UPDATE games_match SET ({_SETTLED}) = (
        SELECT {_SETTLED} FROM json_populate_record(NULL::games_match, %(match)s::json)
    )
    WHERE id = %(id)s RETURNING status
), taken AS (
    INSERT INTO games_seat SELECT * FROM json_populate_recordset(NULL::games_seat, %(seats)s::json)
    ON CONFLICT (match_id, number) DO UPDATE
    SET {", ".join(f"{column} = excluded.{column}" for column in _SEAT)}
    RETURNING player_id
), emptied AS (
    DELETE FROM games_seat WHERE match_id = %(id)s AND number >= (SELECT count(*) FROM taken)
), answered AS (
    DELETE FROM games_invitation USING match
    WHERE match_id = %(id)s AND (status <> 'lobby' OR player_id IN (SELECT player_id FROM taken))
)
SELECT
"""

WITH_CODE = "SELECT id FROM games_match WHERE code = %s"

OPEN_SEATS = "SELECT count(*) FROM games_seat WHERE player_id = %s AND ended_at IS NULL"

AWAY = """
SELECT date_part('epoch', begins), date_part('epoch', ends), stand_in FROM games_vacation
WHERE player_id = %s AND ends > %s
"""

# The newest first, so that a backlog cannot make a Nope window that has just closed late too.
LEASE = """
UPDATE games_match SET due_at = to_timestamp(%s) WHERE id = ANY(ARRAY(
    SELECT id FROM games_match WHERE pace = %s AND due_at <= to_timestamp(%s)
    ORDER BY due_at DESC LIMIT %s FOR NO KEY UPDATE SKIP LOCKED
))
RETURNING id
"""
