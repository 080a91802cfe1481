"""Paged lists as Relay cursor connections."""

from functools import cache
from typing import Any

import graphene

from games.graphql.types import define, list_of, output_type, required
from games.operations.fields import Shape
from games.operations.paging import Page

# Relay's names for the fields of `Paging`, and one for the field that they would displace.
ARGUMENTS = {"limit": "first", "cursor": "after", "after": "since"}


class PageInfo(graphene.ObjectType):  # type: ignore[misc]
    """Where a page lies in its list."""

    has_next_page = required(graphene.Boolean, "Whether more follows.")
    has_previous_page = required(graphene.Boolean, "Always false: lists are paged forwards.")
    start_cursor = graphene.String(description="The cursor of the first item, if any.")
    end_cursor = graphene.String(description="Give this as `after` for the next page.")


@cache
def connection_type(item: type[Shape]) -> Any:
    node = output_type(item)
    edge_fields = {
        "node": required(node, "The item."),
        "cursor": required(graphene.String, "Give this as `after` to list what follows."),
    }
    edge = define(graphene.ObjectType, f"{item.__name__}Edge", "An item of a list.", edge_fields)
    fields = {
        "nodes": required(list_of(node), "This page's items."),
        "edges": required(list_of(edge), "The same items, each with its cursor."),
        "page_info": required(PageInfo, "Where the page lies."),
    }
    return define(graphene.ObjectType, f"{item.__name__}Connection", "A page of a list.", fields)


def connection(page: Page) -> dict[str, Any]:
    pairs = zip(page.results, page.cursors, strict=True)
    return {
        "nodes": page.results,
        "edges": [{"node": node, "cursor": cursor} for node, cursor in pairs],
        "page_info": {
            "has_next_page": page.more,
            "has_previous_page": False,
            "start_cursor": page.cursors[0] if page.cursors else None,
            "end_cursor": page.cursors[-1] if page.cursors else None,
        },
    }
