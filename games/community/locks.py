"""Locks that keep this app out of the way of moves and deletions."""

from typing import Any
from uuid import UUID

from django.db import connection
from django.db.models import QuerySet


def take_turns(subject: str) -> None:
    """Wait for any other transaction that named the subject. It locks no row, so moves go on."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [subject])


def keep_players(rows: QuerySet[Any]) -> list[UUID]:
    """The players of these rows, who cannot now be deleted until the transaction ends.

    A deletion locks the player and then their rows. A foreign key is checked at the commit, which
    is the opposite order, so without this the two could deadlock.
    """
    wanted, values = rows.values("player").query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT id FROM accounts_player WHERE id IN ({wanted}) FOR KEY SHARE", values
        )
        return [player for (player,) in cursor]
