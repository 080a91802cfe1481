"""Lists that come a page at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Model, QuerySet

from accounts.refusals import Refusal, invalid
from games.operations.fields import Number, Shape, Text

PAGE_SIZE, MAX_PAGE_SIZE = 50, 200


class Paging(Shape):
    cursor = Text(required=False, max_length=100, help_text="Where the last page ended.")
    limit = Number(1, MAX_PAGE_SIZE, default=PAGE_SIZE, help_text="The most items to give.")


@dataclass(frozen=True)
class Page:
    results: list[dict[str, Any]]
    # For each result, the cursor that lists what comes after it.
    cursors: list[str]
    more: bool


def bad_cursor() -> Refusal:
    return invalid("cursor", "This is not a cursor of this list.")


def number_in(cursor: str) -> int:
    if not (cursor.isascii() and cursor.isdigit()):
        raise bad_cursor()
    return int(cursor)


def page_of[Row: Model](
    rows: QuerySet[Row],
    show: Callable[[Row], dict[str, Any]],
    limit: int,
    cursor: str | None = None,
    oldest_first: bool = False,
) -> Page:
    """A page of rows in the order of their primary keys, the newest first by default."""
    if cursor is not None:
        try:
            key = rows.model._meta.pk.to_python(cursor)
        except ValidationError:
            raise bad_cursor() from None
        rows = rows.filter(pk__gt=key) if oldest_first else rows.filter(pk__lt=key)
    found = [*rows.order_by("pk" if oldest_first else "-pk")[: limit + 1]]
    shown = found[:limit]
    return Page([*map(show, shown)], [str(row.pk) for row in shown], len(found) > limit)
