"""The schema: a query for each GET of the operations table, and a mutation for each other call."""

from typing import Any

import graphene

from games.graphql import subscriptions, types
from games.graphql.roots import root_field
from games.operations.registry import all_operations


def _root(name: str, description: str, reads: bool) -> Any:
    fields = {
        operation.run.__name__: root_field(operation)
        for operation in all_operations()
        if (operation.method == "GET") == reads
    }
    return types.define(graphene.ObjectType, name, description, fields)


schema = graphene.Schema(
    _root("Query", "What can be read.", reads=True),
    _root("Mutation", "What can be done. One with nothing to tell gives true.", reads=False),
    types.define(graphene.ObjectType, "Subscription", "Live news.", subscriptions.FIELDS),
    types=[*types.event_types().values()],
)
