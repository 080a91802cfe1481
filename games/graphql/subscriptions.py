"""The streams' feeds as subscriptions. Each function's name and docstring make a field."""

import inspect
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from typing import Any
from uuid import UUID

import graphene
from graphql import GraphQLResolveInfo

from accounts.refusals import invalid
from games.graphql.news import MatchChange, PlayerNews
from games.graphql.roots import path_part
from games.graphql.types import output_type
from games.operations.chat import ChatMessage
from games.operations.fields import Shape
from games.operations.registry import Json
from games.streams import feeds

type Messages = AsyncGenerator[Json]

_MATCH_ID = graphene.Argument(graphene.NonNull(graphene.ID), description="The match's id.")
_AFTER = graphene.Argument(graphene.Int, description="The last version that you saw.")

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


@_subscription(ChatMessage, match=_MATCH_ID)
def chat_message(_: None, info: GraphQLResolveInfo, match: str) -> Messages:
    """Hear each new message of a match's chat. One that is hidden or restored comes again."""
    return _only("chat", feeds.of_match(info.context, path_part("match", "uuid", match), None))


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
    # A paused match offers no options, and a window offers a Nope even to seats that it skips.
    return bool(match["you"]["options"]) and match["you"]["seat"] in match["table"]["waiting_on"]
