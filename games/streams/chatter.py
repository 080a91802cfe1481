"""Chat for the streams of this process. Those that ask at the same moment share one read."""

import asyncio
import logging
from dataclasses import dataclass
from typing import Any, NamedTuple
from uuid import UUID

from games.community import chat, reading
from games.community.models import Message
from games.matches import store
from games.matches.game import Game
from games.streams.threads import in_thread

logger = logging.getLogger(__name__)


class News(NamedTuple):
    messages: dict[UUID, list[Message]]
    # Read after the messages, so that no one who had left the table by then is sent one.
    games: dict[UUID, Game]
    silenced: reading.Silenced


@dataclass(slots=True)
class Listener:
    match_id: UUID
    player: UUID | None
    serial: int

    async def news(self) -> list[dict[str, Any]]:
        """The messages that were sent, hidden or restored since the last call."""
        # The read is shared, so one stream's hanging up must not cancel it.
        messages, games, silenced = await asyncio.shield(_next_read.join(self))
        fresh = [each for each in messages.get(self.match_id, ()) if each.serial > self.serial]
        if not fresh:
            return []
        self.serial, game = fresh[-1].serial, games[self.match_id]
        viewer = reading.Viewer(game, self.player, silenced[self.player] if self.player else ())
        return [reading.shown(each, game) for each in fresh if viewer.may_read(each)]


async def listen(match_id: UUID, player: UUID | None) -> Listener:
    return Listener(match_id, player, await in_thread(chat.latest_serial, match_id))


class _NextRead:
    def __init__(self) -> None:
        self._listeners: list[Listener] = []

    def join(self, listener: Listener) -> asyncio.Task[News]:
        if not self._listeners:
            self._task = asyncio.create_task(self._run())
        self._listeners.append(listener)
        return self._task

    async def _run(self) -> News:
        listeners, self._listeners = self._listeners, []
        try:
            return await in_thread(_read, listeners)
        except Exception as error:
            logger.warning("Chat will catch up at the next heartbeat: %s", error)
            return News({}, {}, {})


def _read(listeners: list[Listener]) -> News:
    oldest: dict[UUID, int] = {}
    for each in listeners:
        oldest[each.match_id] = min(each.serial, oldest.get(each.match_id, each.serial))
    by_match: dict[UUID, list[Message]] = {}
    for message in reading.changed_since(oldest):
        by_match.setdefault(message.match_id, []).append(message)
    players = {each.player for each in listeners if each.player and each.match_id in by_match}
    games = {game.id: game for game in store.find_many(by_match)}
    return News(by_match, games, reading.silenced_for(players))


_next_read = _NextRead()
