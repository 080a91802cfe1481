"""Refusals as GraphQL errors, with the REST code in `extensions.code`."""

from graphene.utils.str_converters import to_camel_case
from graphql import GraphQLError

from accounts.refusals import INVALID, Refusal
from games.operations.registry import Json
from games.rest.wire import as_refusal


class Rejected(Exception):
    """A request that does not fit the language or the schema."""

    def __init__(self, errors: list[GraphQLError]) -> None:
        self.errors = errors

    def formatted(self) -> list[Json]:
        return [formatted(INVALID(error.message), error) for error in self.errors]


def cause_of(error: GraphQLError) -> Refusal:
    """Why a field failed. A fault of ours is logged, and told only as `server_error`."""
    cause = error.original_error or error
    # graphql-core points into the query when it finds fault with an argument.
    blames_the_query = isinstance(cause, GraphQLError) and cause.nodes
    return INVALID(error.message) if blames_the_query else as_refusal(cause)


def formatted(refusal: Refusal, where: GraphQLError | None = None) -> Json:
    extra = {to_camel_case(name): value for name, value in refusal.extra.items()}
    return {
        **(where.formatted if where else {}),
        # It may quote the request, where a lone surrogate can stand that JSON cannot carry back.
        "message": refusal.detail[:1000].encode(errors="replace").decode(),
        "extensions": {"code": refusal.code.name, **extra},
    }
