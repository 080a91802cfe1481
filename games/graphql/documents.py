"""Query texts, each parsed, validated and planned only once."""

from functools import lru_cache
from typing import NamedTuple

from graphql import (
    DocumentNode,
    GraphQLError,
    OperationType,
    get_operation_ast,
    parse,
    validate,
)

from games.graphql import costs, limits
from games.graphql.errors import Rejected
from games.graphql.picking import Pick, picker
from games.graphql.schema import schema
from games.graphql.selections import Selected, Selector

# The largest document, or plan, takes a few megabytes.
_KEPT = 64

type Flags = tuple[tuple[str, bool | None], ...]


class Plan(NamedTuple):
    # By each root field's key in the answer.
    picks: dict[str, Pick]
    fixed_cost: int
    # The paged fields, with the cost of one item of each.
    pages: list[tuple[Selected, int]]


@lru_cache(maxsize=_KEPT)
def read(query: str) -> DocumentNode:
    try:
        tree = parse(query, max_tokens=limits.MAX_TOKENS)
        limits.check_document(tree)
        errors = validate(schema.graphql_schema, tree, max_errors=10)
    except RecursionError:
        raise limits.TOO_COMPLEX("The request is nested too deeply.") from None
    # Validation raises, too, for a condition on a subscription's field that it cannot decide.
    except GraphQLError as error:
        if error.message.startswith("Syntax Error: Document contains more than"):
            raise limits.too_many(limits.MAX_TOKENS, "tokens") from None
        raise Rejected([error]) from None
    if errors:
        raise Rejected(errors)
    return tree


@lru_cache(maxsize=_KEPT)
def plan(query: str, operation_name: str | None, flags: Flags) -> Plan:
    """Of the variables, only Booleans can change what is selected, as in `@skip(if: $brief)`."""
    tree = read(query)
    operation = get_operation_ast(tree, operation_name)
    assert operation is not None
    roots = Selector(tree, dict(flags)).roots(operation)
    if operation.operation is OperationType.MUTATION:
        mutations = sum(root.name != "__typename" for root in roots)
        limits.at_most(limits.MAX_MUTATIONS, mutations, "mutations")
    if operation.operation is OperationType.SUBSCRIPTION and not roots:
        raise GraphQLError("A subscription cannot skip its only field.", operation)
    return Plan(
        {root.key: picker(root, root.field.type) for root in roots},
        sum(costs.of_root(root) for root in roots if not costs.is_paged(root)),
        [(root, costs.of_item(root)) for root in roots if costs.is_paged(root)],
    )
