"""What a query asks for, with its fragments merged, and a quick way to pick that from a result.

Operations give plain dicts, so nothing below a root field has to be resolved. graphql-core would
still spend more on the fields of one match than the move costs.
"""

from collections.abc import Callable, Iterator
from operator import methodcaller
from types import SimpleNamespace
from typing import Any, NamedTuple

from graphene.utils.str_converters import to_camel_case
from graphql import (
    ExecutionContext,
    FieldNode,
    GraphQLEnumType,
    GraphQLField,
    GraphQLInterfaceType,
    GraphQLList,
    GraphQLNonNull,
    GraphQLObjectType,
    GraphQLScalarType,
    get_argument_values,
    get_named_type,
    is_introspection_type,
)
from graphql.execution.collect_fields import collect_fields
from graphql.execution.execute import get_field_def

type Pick = Callable[[Any], Any]


class Selected(NamedTuple):
    # Its alias, or else its name.
    key: str
    node: FieldNode
    field: GraphQLField
    # What is asked of each type that the value may have.
    children: dict[GraphQLObjectType, list[Selected]]


def root_selections(context: ExecutionContext) -> list[Selected]:
    schema, operation = context.schema, context.operation
    root = schema.get_root_type(operation.operation)
    assert root is not None
    fields = collect_fields(
        schema, context.fragments, context.variable_values, root, operation.selection_set
    )
    return [*_select(context, root, fields)]


def _select(
    context: ExecutionContext, parent: GraphQLObjectType, fields: dict[str, list[FieldNode]]
) -> Iterator[Selected]:
    for key, nodes in fields.items():
        field = get_field_def(context.schema, parent, nodes[0])
        kind = get_named_type(field.type)
        kinds = [kind] if isinstance(kind, GraphQLObjectType) else []
        if isinstance(kind, GraphQLInterfaceType):
            kinds = context.schema.get_possible_types(kind)
        children = {
            each: [*_select(context, each, context.collect_subfields(each, nodes))]
            for each in kinds
        }
        yield Selected(key, nodes[0], field, children)


def picker(context: ExecutionContext, selected: Selected, kind: Any = None) -> Pick:
    """A function from a field's value to its part of the answer."""
    kind = kind or selected.field.type
    if isinstance(kind, GraphQLNonNull):
        return _never_null(context, selected, kind.of_type)
    pick = _never_null(context, selected, kind)
    return lambda value: None if value is None else pick(value)


def _never_null(context: ExecutionContext, selected: Selected, kind: Any) -> Pick:
    match kind:
        case GraphQLScalarType():
            return kind.serialize
        case GraphQLEnumType():
            return {value.value: name for name, value in kind.values.items()}.__getitem__
        case GraphQLList():
            pick = picker(context, selected, kind.of_type)
            return lambda items: [*map(pick, items)]
        case GraphQLObjectType():
            parts = [
                (child.key, _reader(context, kind, child), picker(context, child))
                for child in selected.children[kind]
            ]
            return lambda source: {key: pick(read(source)) for key, read, pick in parts}
    picks = {each.name: _never_null(context, selected, each) for each in selected.children}
    return lambda source: picks[kind.resolve_type(source, None, kind)](source)


def _reader(context: ExecutionContext, parent: Any, selected: Selected) -> Pick:
    name, resolve = selected.node.name.value, selected.field.resolve
    if name == "__typename":
        return lambda source: parent.name
    if is_introspection_type(parent):
        assert resolve is not None
        arguments = get_argument_values(selected.field, selected.node, context.variable_values)
        info = SimpleNamespace(schema=context.schema)
        return lambda source: resolve(source, info, **arguments)
    keys = parent.graphene_type._meta.fields
    return methodcaller("get", next(key for key in keys if to_camel_case(key) == name))
