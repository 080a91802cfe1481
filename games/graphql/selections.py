"""What an operation asks for, with its fragments merged and its directives applied."""

from typing import Any, NamedTuple

from graphql import (
    DocumentNode,
    FieldNode,
    GraphQLField,
    GraphQLInterfaceType,
    GraphQLObjectType,
    OperationDefinitionNode,
    get_argument_values,
    get_named_type,
    is_introspection_type,
)
from graphql.execution.collect_fields import collect_fields, collect_sub_fields
from graphql.execution.execute import get_field_def

from games.graphql import limits
from games.graphql.schema import schema


class Selected(NamedTuple):
    # Its alias, or else its name.
    key: str
    name: str
    node: FieldNode
    field: GraphQLField
    # Only introspection has arguments below the root.
    arguments: dict[str, Any]
    # What is asked of each type that the value may have.
    children: dict[GraphQLObjectType, list[Selected]]


class Selector:
    def __init__(self, tree: DocumentNode, variables: dict[str, Any]) -> None:
        self._schema, self._fragments = schema.graphql_schema, limits.fragments_of(tree)
        self._variables, self._count = variables, 0

    def roots(self, operation: OperationDefinitionNode) -> list[Selected]:
        root = self._schema.get_root_type(operation.operation)
        fields = collect_fields(
            self._schema, self._fragments, self._variables, root, operation.selection_set
        )
        return [self._select(root, *each) for each in fields.items()]

    def _below(self, parent: GraphQLObjectType, nodes: list[FieldNode]) -> list[Selected]:
        fields = collect_sub_fields(self._schema, self._fragments, self._variables, parent, nodes)
        return [self._select(parent, *each) for each in fields.items()]

    def _select(self, parent: GraphQLObjectType, key: str, nodes: list[FieldNode]) -> Selected:
        self._count += 1
        limits.at_most(limits.MAX_FIELDS, self._count, "fields, an event's once for each type")
        node = nodes[0]
        field = get_field_def(self._schema, parent, node)
        arguments = {}
        if is_introspection_type(parent):
            arguments = get_argument_values(field, node, self._variables)
        kind = get_named_type(field.type)
        kinds = [kind] if isinstance(kind, GraphQLObjectType) else []
        if isinstance(kind, GraphQLInterfaceType):
            kinds = self._schema.get_possible_types(kind)
        children = {each: self._below(each, nodes) for each in kinds}
        return Selected(key, node.name.value, node, field, arguments, children)
