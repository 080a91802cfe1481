from collections.abc import Callable

from games.operations.paging import MAX_PAGE_SIZE, Page
from games.operations.registry import Call, Json


def whole(listing: Callable[..., Page], call: Call) -> list[Json]:
    """Every page of a list that a quota keeps short."""
    page = listing(call, limit=MAX_PAGE_SIZE)
    results = [*page.results]
    while page.more:
        page = listing(call, limit=MAX_PAGE_SIZE, cursor=page.cursors[-1])
        results += page.results
    return results
