"""What a web process does in the background: beat, hear hints, and make up for lost ones."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import asynccontextmanager
from functools import partial
from uuid import UUID

import psycopg
from django.db import connection

from accounts import access, hints
from games.matches import store
from games.matches.draft import Entry
from games.matches.game import Game
from games.matches.outages import BEAT_SECONDS, outages
from games.models import Invitation, Match, Seat
from games.streams.hub import Inbox, hub
from games.streams.threads import Threads, in_thread

HEARTBEAT_SECONDS = 15

logger = logging.getLogger(__name__)

# Its own thread, so that a crowd of new streams cannot pass for an outage.
_in_beating_thread = Threads(1)


@asynccontextmanager
async def running() -> AsyncIterator[None]:
    hints.send_in_the_background()
    store.listeners.append(partial(_committed, asyncio.get_running_loop()))
    chores = [
        asyncio.create_task(_every(BEAT_SECONDS, "beat", _beat)),
        asyncio.create_task(_every(1, "listen for hints", _listen)),
        asyncio.create_task(_every(HEARTBEAT_SECONDS, "recheck streams", _heartbeat)),
    ]
    try:
        yield
    finally:
        for chore in chores:
            chore.cancel()


async def _every(seconds: float, what: str, chore: Callable[[], Awaitable[None]]) -> None:
    complaint = ""
    while True:
        try:
            await chore()
            complaint = ""
        except Exception as error:
            if complaint != (complaint := type(error).__name__):
                logger.warning("Cannot %s: %s", what, error)
        await asyncio.sleep(seconds)


def _beat() -> Awaitable[None]:
    return _in_beating_thread(outages.beat)


def _committed(loop: asyncio.AbstractEventLoop, game: Game, entries: list[Entry]) -> None:
    if game.id in hub.by_match:
        loop.call_soon_threadsafe(hub.publish, game, entries)


async def _listen() -> None:
    options = connection.get_connection_params()
    del options["cursor_factory"]
    async with await psycopg.AsyncConnection.connect(**options, autocommit=True) as listener:
        await listener.execute(f"LISTEN {hints.CHANNEL}")
        # Hints were missed while no one listened.
        await _recheck()
        async for notice in listener.notifies():
            for topic in notice.payload.split():
                await _hear(*topic.split(":"))


async def _hear(kind: str, key: str) -> None:
    name, _, version = key.partition("@")
    subject = UUID(name)
    if kind == "match":
        hub.hear_of(subject, int(version))
    elif kind == "access":
        await _end_the_revoked([*hub.by_owner.get(subject, ())])
    else:
        for inbox in (hub.by_match if kind == "chat" else hub.by_owner).get(subject, ()):
            inbox.signal(kind)


def _all_inboxes() -> list[Inbox]:
    return [inbox for inboxes in hub.by_owner.values() for inbox in inboxes]


async def _heartbeat() -> None:
    for inbox in _all_inboxes():
        inbox.signal("beat")
    await _recheck()


async def _recheck() -> None:
    inboxes = _all_inboxes()
    await _end_the_revoked(inboxes)
    await catch_up([*hub.by_match])
    followers = [inbox for inbox in inboxes if inbox.invitations is not None]
    if players := {inbox.caller.id for inbox in followers if inbox.caller}:
        for player, ids in (await in_thread(_seats_and_invitations, players)).items():
            for inbox in hub.by_owner.get(player, ()):
                if inbox.invitations is not None and ids - inbox.invitations - {*inbox.versions}:
                    inbox.signal("seats")


async def _end_the_revoked(inboxes: list[Inbox]) -> None:
    if callers := {inbox.caller for inbox in inboxes if inbox.caller}:
        valid = await in_thread(access.still_valid, callers)
        for inbox in inboxes:
            if inbox.caller and inbox.caller not in valid:
                inbox.signal("end")


async def catch_up(match_ids: Collection[UUID]) -> None:
    versions = Match.objects.filter(pk__in=match_ids).values_list("id", "version")
    for match_id, version in await in_thread(list, versions):
        hub.hear_of(match_id, version)


def _seats_and_invitations(players: set[UUID]) -> dict[UUID, set[UUID]]:
    seats = Seat.objects.filter(player__in=players, ended_at=None).values_list("player", "match")
    invitations = Invitation.objects.filter(player__in=players).values_list("player", "id")
    found: dict[UUID, set[UUID]] = {}
    for player, each in [*seats, *invitations]:
        found.setdefault(player, set()).add(each)
    return found
