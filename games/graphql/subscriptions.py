"""The streams' feeds as subscriptions. Each function's name and docstring make a field."""

import inspect
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from functools import partial
from typing import Any
from uuid import UUID

import graphene
from graphql import GraphQLResolveInfo

from accounts.refusals import invalid
from games.graphql.news import MatchChange, PlayerNews
from games.graphql.roots import path_part
from games.graphql.types import output_type
from games.operations.chat import ChatMessage, chat_messages
from games.operations.fields import Shape
from games.operations.paging import MAX_PAGE_SIZE
from games.operations.registry import Call, Json
from games.streams import feeds
from games.streams.threads import in_thread

type Messages = AsyncGenerator[Json]

_MATCH_ID = graphene.Argument(graphene.NonNull(graphene.ID), description="The match's id.")
_AFTER = graphene.Argument(graphene.Int, description="The last version that you saw.")
_SINCE = graphene.Argument(graphene.Int, description="The id of the last message that you have.")

FIELDS: dict[str, Any] = {}


def _subscription[F: Callable[..., Messages]](gives: type[Shape], **args: Any) -> Callable[[F], F]:
    def declare(relay: F) -> F:
        description = f"{inspect.getdoc(relay)}\n\nScope: `read`."
        field = graphene.Field(output_type(gives), args=args, description=description)
        FIELDS.update({relay.__name__: field, f"subscribe_{relay.__name__}": relay})
        return relay

    return declare


async def _only(kind: str, feed: feeds.Feed) -> Messages:
    async with aclosing(feed):
        async for message in feed:
            if message.kind == kind:
                yield message.data


@_subscription(MatchChange, id=_MATCH_ID, after=_AFTER)
def match_changed(_: None, info: GraphQLResolveInfo, id: str, after: int | None = None) -> Messages:
    """Follow a match: as it is now, and then after each change.

    With `after`, the first message holds every event that you missed.
    """
    if after is not None and after < 0:
        raise invalid("after", "Give the last version that you saw.")
    return _only("match", feeds.of_match(info.context, path_part("id", "uuid", id), after))


@_subscription(ChatMessage, match=_MATCH_ID, since=_SINCE)
async def chat_message(
    _: None, info: GraphQLResolveInfo, match: str, since: int | None = None
) -> Messages:
    """Hear each new message of a match's chat. One that is hidden or restored comes again.

    With `since`, those that you missed come first.
    """
    match_id, told = path_part("match", "uuid", match), set()
    async with aclosing(feeds.of_match(info.context, match_id, None)) as feed:
        # From its first message on the feed misses nothing, so only now read what came before.
        await anext(feed)
        if since is not None:
            async for said in _said_since(info.context, match_id, since):
                told.add(said["id"])
                yield said
        async for said in _only("chat", feed):
            if said["hidden"] or said["id"] not in told:
                yield said
            told.discard(said["id"])


async def _said_since(call: Call, match_id: UUID, since: int) -> Messages:
    read = partial(chat_messages, call, match_id, newest_first=False, limit=MAX_PAGE_SIZE)
    while page := (await in_thread(read, since)).results:
        for said in page:
            yield said
        since = page[-1]["id"]


@_subscription(PlayerNews)
async def my_matches_changed(_: None, info: GraphQLResolveInfo) -> Messages:
    """Follow all your matches and invitations, starting from a snapshot."""
    async with aclosing(feeds.of_player(info.context)) as feed:
        async for kind, data in feed:
            if kind != "beat":
                yield {"change" if kind == "match" else kind: data}


@_subscription(MatchChange)
async def match_needs_me(_: None, info: GraphQLResolveInfo) -> Messages:
    """Hear of each match that waits for your move: those that do now, then once for each prompt.

    `events` holds only those of the change that raised the prompt.
    """
    asked: dict[UUID, int] = {}
    async with aclosing(feeds.of_player(info.context)) as feed:
        async for message in feed:
            for change in _changes(message):
                match = change["match"]
                if not _waits_for_the_viewer(match):
                    asked.pop(match["id"], None)
                elif asked.get(match["id"]) != match["prompt"]:
                    asked[match["id"]] = match["prompt"]
                    yield change


def _changes(message: feeds.Message) -> list[Json]:
    if message.kind == "snapshot":
        return [{"match": match, "events": []} for match in message.data["matches"]]
    return [message.data] if message.kind == "match" else []


def _waits_for_the_viewer(match: Json) -> bool:
    seat = match["you"]["seat"]
    # A paused match offers no options, and a window offers a Nope even to seats that it skips.
    asked = bool(match["you"]["options"]) and seat in match["table"]["waiting_on"]
    return asked and not match["seats"][seat]["stand_in"]
