"""What a request would cost, in fields of its answer."""

from collections.abc import Iterator
from typing import Any

from graphql import GraphQLList, GraphQLNonNull, get_argument_values, get_named_type

from games.graphql.selections import Selected

_ROOT, _ROW = 100, 25
_INTROSPECTION = {"__schema": 40_000, "__type": 4000, "__typename": 1}
# The most seats at a table, and more than most other lists hold.
_LIST_LENGTH = 8
# These come in lists that grow with a match, or with a player's matches.
_LONG_LISTS = dict.fromkeys(("Event", "Match", "RecordedEvent", "RecordedStep", "ReviewPoint"), 100)
# No list gives more. A larger `first` is left for its operation to refuse by name.
_LARGEST_PAGE = 1000


def of_root(root: Selected) -> int:
    if cost := _INTROSPECTION.get(root.name):
        # Each alias could repeat nearly all of it.
        return cost * (1 + sum(each.node.alias is not None for each in _descendants(root)))
    return _ROOT + _of_all(root)


def is_paged(root: Selected) -> bool:
    return {"first", "after"} <= root.field.args.keys()


def of_item(page: Selected) -> int:
    (parts,) = page.children.values()
    return _ROW + sum(map(_of_one, parts))


def page_size(page: Selected, variables: dict[str, Any]) -> int:
    asked = get_argument_values(page.field, page.node, variables)["limit"]
    size: int = asked or page.field.args["first"].default_value
    return min(max(size, 1), _LARGEST_PAGE)


def _of_all(selected: Selected) -> int:
    kind = selected.field.type
    is_list = isinstance(kind.of_type if isinstance(kind, GraphQLNonNull) else kind, GraphQLList)
    length = _LONG_LISTS.get(get_named_type(kind).name, _LIST_LENGTH)
    return _of_one(selected) * (length if is_list and selected.children else 1)


def _of_one(selected: Selected) -> int:
    return 1 + max((sum(map(_of_all, parts)) for parts in selected.children.values()), default=0)


def _descendants(selected: Selected) -> Iterator[Selected]:
    for parts in selected.children.values():
        for part in parts:
            yield part
            yield from _descendants(part)
