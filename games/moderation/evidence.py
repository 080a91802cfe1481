"""Copies of chat that outlast the messages."""

from collections.abc import Iterable
from typing import TypedDict
from uuid import UUID

from django.db.models import QuerySet

from games.community.models import Message

BEFORE, AFTER = 30, 10


class Line(TypedDict):
    id: int
    author: str
    name: str
    text: str
    at: str


def _said(match_id: UUID) -> QuerySet[Message]:
    return Message.objects.filter(match=match_id, author__isnull=False).select_related("author")


def line(message: Message) -> Line:
    return Line(
        id=message.id,
        author=str(message.author_id),
        name=str(message.author),
        text=message.text,
        at=message.at.isoformat(),
    )


def around(match_id: UUID, accused: UUID, message_id: int | None) -> list[Line]:
    """The chat around a message. With none named, the latest chat and the accused's last words."""
    said = _said(match_id)
    if message_id is None:
        latest = said.order_by("-id")
        found = [*latest[:BEFORE], *latest.filter(author=accused)[:AFTER]]
    else:
        before = said.filter(id__lte=message_id).order_by("-id")[: BEFORE + 1]
        found = [*before, *said.filter(id__gt=message_id).order_by("id")[:AFTER]]
    return [*map(line, found)]


def following(match_id: UUID, kept: list[Line]) -> list[Line]:
    """What was said next, which may be an apology or more of the same."""
    later = _said(match_id).filter(id__gt=kept[-1]["id"] if kept else 0)
    return [*map(line, later.order_by("id")[:BEFORE])]


def in_public(match_id: UUID) -> list[Line]:
    """The latest of what any spectator could read."""
    latest = _said(match_id).filter(public=True).order_by("-id")[:100]
    return [*map(line, latest)][::-1]


def merged(kept: Iterable[Line], new: Iterable[Line]) -> list[Line]:
    """In the order spoken. The earlier copy of a message stands."""
    by_id = {each["id"]: each for each in (*new, *kept)}
    return [by_id[number] for number in sorted(by_id)]
