"""Picking an answer from an operation's result.

Operations give plain dicts, so nothing below a root field has to be resolved. graphql-core would
still spend more on the fields of one match than the move costs.
"""

from collections.abc import Callable
from functools import cache
from operator import methodcaller
from types import SimpleNamespace
from typing import Any

from graphene.utils.str_converters import to_camel_case
from graphql import (
    GraphQLEnumType,
    GraphQLList,
    GraphQLNonNull,
    GraphQLObjectType,
    GraphQLScalarType,
    is_introspection_type,
)

from games.graphql.schema import schema
from games.graphql.selections import Selected

type Pick = Callable[[Any], Any]

# All that introspection's resolvers ask of their `info`.
_INFO = SimpleNamespace(schema=schema.graphql_schema)


def picker(selected: Selected, kind: Any) -> Pick:
    """A function from a value of this type to its part of the answer."""
    if isinstance(kind, GraphQLNonNull):
        return _never_null(selected, kind.of_type)
    pick = _never_null(selected, kind)
    return lambda value: None if value is None else pick(value)


def _never_null(selected: Selected, kind: Any) -> Pick:
    match kind:
        case GraphQLScalarType():
            return kind.serialize
        case GraphQLEnumType():
            return _names_by_value(kind).__getitem__
        case GraphQLList():
            pick = picker(selected, kind.of_type)
            return lambda items: [*map(pick, items)]
        case GraphQLObjectType():
            parts = [
                (child.key, _reader(kind, child), picker(child, child.field.type))
                for child in selected.children[kind]
            ]
            return lambda source: {key: pick(read(source)) for key, read, pick in parts}
    picks = {each.name: _never_null(selected, each) for each in selected.children}
    return lambda source: picks[kind.resolve_type(source, _INFO, kind)](source)


def _reader(parent: GraphQLObjectType, selected: Selected) -> Pick:
    if selected.name == "__typename":
        return lambda source: parent.name
    if is_introspection_type(parent) and (resolve := selected.field.resolve):
        arguments = selected.arguments
        return lambda source: resolve(source, _INFO, **arguments)
    return _readers(parent)[selected.name]


@cache
def _readers(parent: Any) -> dict[str, Pick]:
    keys = parent.graphene_type._meta.fields
    return {to_camel_case(key): methodcaller("get", key) for key in keys}


@cache
def _names_by_value(enum: GraphQLEnumType) -> dict[object, str]:
    return {value.value: name for name, value in enum.values.items()}
