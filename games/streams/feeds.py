"""What a stream says. Server-sent events and GraphQL subscriptions both relay these.

A feed raises any refusal before its first message, but for a revoked token's.
"""

from collections.abc import AsyncGenerator
from typing import Any, NamedTuple
from uuid import UUID

from games.matches import documents, invitations, lists, log, store
from games.matches.draft import Entry
from games.matches.game import Game
from games.operations.registry import Call
from games.streams import chatter, upkeep
from games.streams.hub import Change, Inbox, hub
from games.streams.threads import in_thread


class Message(NamedTuple):
    # "match", "chat", "beat", "snapshot", "invitation" or "left".
    kind: str
    data: Any = None


type Feed = AsyncGenerator[Message]


def _changed(game: Game, entries: list[Entry], seat: int | None) -> Message:
    match = documents.for_seat(game, seat)
    return Message("match", {"match": match, "events": log.events(game, entries, seat)})


async def of_match(call: Call, match_id: UUID, after: int | None) -> Feed:
    """The match as it is, with the events after a version if one is given, and then each change."""
    call.admit("read", strangers=True)
    with hub.inbox(call.viewer, call.address) as inbox:
        game, missed = await in_thread(_first_look, match_id, call.viewer_id, after)
        hub.watch(inbox, match_id, game.version)
        # It may have changed between the look and the watch.
        hub.look_at(match_id)
        chat = await chatter.listen(match_id, call.viewer_id)
        seat = game.find_seat(call.viewer_id)
        yield _changed(game, missed, seat)
        del missed
        while True:
            changes, signals = await inbox.take()
            for game, entries in changes:
                had_a_seat, seat = seat is not None, game.find_seat(call.viewer_id)
                if seat is None and (had_a_seat or not game.setup.public):
                    return
                yield _changed(game, entries, seat)
            if "beat" in signals:
                yield Message("beat")
            # A beat makes up for a lost hint.
            if "chat" in signals or "beat" in signals:
                for said in await chat.news():
                    yield Message("chat", said)


def _first_look(match_id: UUID, viewer: UUID | None, after: int | None) -> Change:
    game = store.read(match_id, viewer)
    return game, [] if after is None else log.entries(game, after)


async def of_player(call: Call) -> Feed:
    """A snapshot of the player's open matches and invitations, and then each change or new one."""
    call.admit("read")
    player = call.caller.id
    with hub.inbox(call.caller, call.address) as inbox:
        yield await _snapshot(inbox, player)
        await upkeep.catch_up([*inbox.versions])
        while True:
            changes, signals = await inbox.take()
            for game, entries in changes:
                seat = game.find_seat(player)
                if seat is None or game.ended_at:
                    hub.unwatch(inbox, game.id)
                if seat is None:
                    yield Message("left", {"id": game.id})
                else:
                    yield _changed(game, entries, seat)
            if "seats" in signals:
                for invitation in await _look_for_news(inbox, player):
                    yield Message("invitation", invitation)
            if "beat" in signals:
                yield Message("beat")


async def _snapshot(inbox: Inbox, player: UUID) -> Message:
    games = await in_thread(lambda: store.find_many(lists.open_matches(player), skip_damaged=True))
    for game in games:
        hub.watch(inbox, game.id, game.version)
    matches = [documents.document(game, player) for game in games]
    invited = await _look_for_news(inbox, player)
    return Message("snapshot", {"matches": matches, "invitations": invited})


async def _look_for_news(inbox: Inbox, player: UUID) -> list[dict[str, Any]]:
    """Watch the matches that are new, from their first event, and give the new invitations."""
    for match_id in await in_thread(lists.open_matches, player):
        if match_id not in inbox.versions:
            hub.watch(inbox, match_id, 0)
            hub.look_at(match_id)
    waiting = await in_thread(lambda: invitations.describe([*invitations.received(player)]))
    told, inbox.invitations = inbox.invitations or set(), {each["id"] for each in waiting}
    return [each for each in waiting if each["id"] not in told]
