"""Query texts, each parsed, validated and planned only once."""

from functools import lru_cache
from typing import NamedTuple

from graphql import (
    DocumentNode,
    ExecutionContext,
    GraphQLSyntaxError,
    OperationType,
    parse,
    validate,
)

from games.graphql import limits
from games.graphql.errors import Rejected
from games.graphql.schema import schema
from games.graphql.selections import Pick, Selected, picker, root_selections

# The largest document takes a few megabytes.
_KEPT, _PLANS_KEPT = 64, 8


class Plan(NamedTuple):
    # By each root field's key in the answer.
    picks: dict[str, Pick]
    fixed_cost: int
    # The paged fields, with the cost of one item of each.
    pages: list[tuple[Selected, int]]


class Document:
    def __init__(self, tree: DocumentNode) -> None:
        self.tree = tree
        self._plans: dict[object, Plan] = {}

    def plan(self, context: ExecutionContext) -> Plan:
        # Only a Boolean can change what is selected, as in `@skip(if: $brief)`.
        flags = [each for each in context.variable_values.items() if isinstance(each[1], bool)]
        key = id(context.operation), *flags
        if (plan := self._plans.get(key)) is None:
            plan = _plan(context)
            if len(self._plans) < _PLANS_KEPT:
                self._plans[key] = plan
        return plan


@lru_cache(maxsize=_KEPT)
def read(query: str) -> Document:
    try:
        tree = parse(query, max_tokens=limits.MAX_TOKENS)
        limits.check_document(tree)
        errors = validate(schema.graphql_schema, tree, max_errors=10)
    except RecursionError:
        raise limits.TOO_COMPLEX("The request is nested too deeply.") from None
    except GraphQLSyntaxError as error:
        if error.description.startswith("Document contains more than"):
            most = limits.MAX_TOKENS
            raise limits.TOO_COMPLEX(f"A request may have at most {most} tokens.") from None
        raise Rejected([error]) from None
    if errors:
        raise Rejected(errors)
    return Document(tree)


def _plan(context: ExecutionContext) -> Plan:
    roots = root_selections(context)
    if context.operation.operation is OperationType.MUTATION:
        limits.check_mutations(sum(root.node.name.value != "__typename" for root in roots))
    fixed_cost = sum(limits.cost_of(root) for root in roots if not limits.is_paged(root))
    pages = [(root, limits.cost_of(root)) for root in roots if limits.is_paged(root)]
    return Plan({root.key: picker(context, root) for root in roots}, fixed_cost, pages)
