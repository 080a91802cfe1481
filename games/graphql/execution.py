"""Running one request, whether it came over HTTP or a WebSocket."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from graphql import ExecutionContext, GraphQLError, GraphQLResolveInfo
from graphql.pyutils import Path

from accounts.refusals import INVALID, Refusal, invalid
from games.graphql import costs, documents, limits
from games.graphql.errors import Rejected, cause_of, formatted
from games.graphql.schema import schema
from games.operations.registry import Call, Json

_OPTIONAL_PARTS = {
    "operationName": (str, "a string"),
    "variables": (dict, "an object"),
    "extensions": (dict, "an object"),
}


class Request(NamedTuple):
    query: str
    operation_name: str | None
    variables: Json | None


def request_of(body: Any) -> Request:
    if not isinstance(body, Mapping):
        raise INVALID("body: Send one JSON object with a `query`.")
    if not isinstance(body.get("query"), str):
        raise invalid("query", "Give the GraphQL document as a string.")
    for name, (kind, in_words) in _OPTIONAL_PARTS.items():
        if not isinstance(body.get(name), kind | None):
            raise invalid(name, f"This must be {in_words} or null.")
    return Request(body["query"], body.get("operationName") or None, body.get("variables"))


class Execution(ExecutionContext):
    """graphql-core runs the root fields, and the plan picks the answer from their results."""

    plan: documents.Plan
    refusals: list[tuple[Refusal, GraphQLError]]

    @staticmethod
    def is_awaitable(value: Any) -> bool:
        return False

    def run(self, message: Json | None = None) -> Json:
        """The answer to a query or a mutation, or to one message of a subscription."""
        self.refusals = []
        answer: Json = {"data": self.execute_operation(self.operation, message)}
        if self.refusals:
            answer["errors"] = [formatted(*each) for each in self.refusals]
        return answer

    def complete_value(
        self, return_type: Any, field_nodes: Any, info: GraphQLResolveInfo, path: Path, result: Any
    ) -> Any:
        return self.plan.picks[str(path.key)](result)

    def handle_field_error(self, error: GraphQLError, return_type: Any, path: Path) -> None:
        self.refusals.append((cause_of(error), error))


def prepare(request: Request, call: Call) -> Execution:
    """Check everything that can be checked without running it."""
    limits.REQUESTS.spend(call.viewer_id or call.address)
    execution = Execution.build(
        schema.graphql_schema,
        documents.read(request.query),
        context_value=call,
        raw_variable_values=request.variables,
        operation_name=request.operation_name,
        max_coercion_errors=10,
    )
    if isinstance(execution, list):
        raise Rejected(execution)
    assert isinstance(execution, Execution)
    variables = execution.variable_values
    flags = tuple(each for each in variables.items() if isinstance(each[1], bool | None))
    try:
        plan = execution.plan = documents.plan(request.query, request.operation_name, flags)
        pages = sum(cost * costs.page_size(page, variables) for page, cost in plan.pages)
    except GraphQLError as error:
        # A variable that has a default passes validation where null may not go, and can be null.
        raise Rejected([error]) from None
    limits.check_cost(plan.fixed_cost + pages)
    return execution
