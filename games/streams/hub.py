"""Hands each change of a match to the streams of this process that watch it, with no gaps."""

import asyncio
import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from uuid import UUID

from accounts.access import Caller
from accounts.limits import scaled
from accounts.refusals import RATE_LIMITED, UNAUTHORIZED
from games.matches import log, store
from games.matches.draft import Entry
from games.matches.game import Game
from games.streams.threads import in_thread

# For a player, or for the strangers at one address, in each web process.
MOST_STREAMS = 100

logger = logging.getLogger(__name__)

type Change = tuple[Game, list[Entry]]


class Inbox:
    """What one stream has yet to send. Changes to one match merge, so it cannot pile up."""

    __slots__ = ("_bell", "caller", "changes", "invitations", "signals", "versions")

    def __init__(self, caller: Caller | None) -> None:
        self.caller = caller
        # For each match watched, the latest version that has been put here.
        self.versions: dict[UUID, int] = {}
        # Those already sent. None unless the stream follows all of a player's matches.
        self.invitations: set[UUID] | None = None
        self.changes: dict[UUID, Change] = {}
        # Of "beat", "chat", "seats" and "end".
        self.signals: set[str] = set()
        self._bell: asyncio.Future[None] | None = None

    def put(self, game: Game, entries: list[Entry]) -> None:
        _, earlier = self.changes.get(game.id, (None, []))
        self.changes[game.id] = game, earlier + entries
        self.versions[game.id] = game.version
        self._ring()

    def signal(self, name: str) -> None:
        self.signals.add(name)
        self._ring()

    def _ring(self) -> None:
        if self._bell and not self._bell.done():
            self._bell.set_result(None)

    async def take(self) -> tuple[Iterable[Change], set[str]]:
        if not self.changes and not self.signals:
            self._bell = asyncio.get_running_loop().create_future()
            await self._bell
        if "end" in self.signals:
            raise UNAUTHORIZED("The token was revoked or has expired, or the account is suspended.")
        taken = self.changes.values(), self.signals
        self.changes, self.signals = {}, set()
        return taken


class Hub:
    def __init__(self) -> None:
        self.by_match: dict[UUID, set[Inbox]] = {}
        # By player, or by address for strangers.
        self.by_owner: dict[UUID | str, set[Inbox]] = {}
        self._doubtful: set[UUID] = set()
        self._reading: asyncio.Task[None] | None = None

    @contextmanager
    def inbox(self, caller: Caller | None, address: str) -> Iterator[Inbox]:
        owner, inbox = caller.id if caller else address, Inbox(caller)
        if len(self.by_owner.get(owner, ())) >= (most := scaled(MOST_STREAMS)):
            raise RATE_LIMITED(f"At most {most} streams may be open at once.", retry_after=15)
        self.by_owner.setdefault(owner, set()).add(inbox)
        try:
            yield inbox
        finally:
            for match_id in [*inbox.versions]:
                self.unwatch(inbox, match_id)
            _discard(self.by_owner, owner, inbox)

    def watch(self, inbox: Inbox, match_id: UUID, version: int) -> None:
        inbox.versions[match_id] = version
        self.by_match.setdefault(match_id, set()).add(inbox)

    def unwatch(self, inbox: Inbox, match_id: UUID) -> None:
        del inbox.versions[match_id]
        inbox.changes.pop(match_id, None)
        _discard(self.by_match, match_id, inbox)

    def publish(self, game: Game, entries: list[Entry]) -> None:
        """`entries` run without a gap up to the game's version."""
        for inbox in self.by_match.get(game.id, ()):
            lacking = game.version - inbox.versions[game.id]
            if lacking > len(entries):
                self.look_at(game.id)
            elif lacking > 0:
                inbox.put(game, entries[-lacking:])

    def hear_of(self, match_id: UUID, version: int) -> None:
        if any(inbox.versions[match_id] < version for inbox in self.by_match.get(match_id, ())):
            self.look_at(match_id)

    def look_at(self, match_id: UUID) -> None:
        """Read a match that may have changed, once for all who watch it."""
        self._doubtful.add(match_id)
        if self._reading is None or self._reading.done():
            self._reading = asyncio.create_task(self._read_the_doubtful())

    async def _read_the_doubtful(self) -> None:
        while self._doubtful:
            doubtful, self._doubtful = self._doubtful & self.by_match.keys(), set()
            oldest = {
                match_id: min(inbox.versions[match_id] for inbox in self.by_match[match_id])
                for match_id in doubtful
            }
            try:
                changes = await in_thread(_changes_since, oldest)
            except Exception as error:
                logger.warning("Streams will catch up at their next heartbeat: %s", error)
                return
            for game, entries in changes:
                self.publish(game, entries)


def _changes_since(versions: dict[UUID, int]) -> list[Change]:
    games = filter(None, map(store.find, versions))
    return [(game, log.entries(game, versions[game.id])) for game in games]


def _discard[Key](groups: dict[Key, set[Inbox]], key: Key, inbox: Inbox) -> None:
    groups[key].discard(inbox)
    if not groups[key]:
        del groups[key]


hub = Hub()
