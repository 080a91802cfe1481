"""What the OpenAPI description says about each operation."""

from collections.abc import Callable
from functools import cache
from typing import Any

from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.utils import OpenApiResponse, extend_schema

from games.operations.fields import Number, Shape, Text, list_of
from games.operations.registry import Operation


class FieldError(Shape):
    field = Text(help_text="The field at fault, with dots between nested names.")
    detail = Text(help_text="What is wrong with it.")


class Problem(Shape):
    """An RFC 9457 problem document."""

    type = Text(help_text="The code as a URI.")
    title = Text(help_text="What the code means.")
    status = Number(help_text="The HTTP status.")
    code = Text(help_text="A stable name for the cause.")
    detail = Text(help_text="The cause in words.")
    errors = list_of(FieldError(), required=False, help_text="The malformed fields.")  # type: ignore[assignment]
    reason = Text(required=False, help_text="Why a move is illegal.")
    retry_after = Number(required=False, help_text="Seconds to wait before trying again.")


class ClosedRequests(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    """A request's unknown fields are refused, whereas answers may gain fields."""

    target_class = Shape
    match_subclasses = True

    def map_serializer(self, auto_schema: Any, direction: Any) -> Any:
        schema = auto_schema._map_serializer(self.target, direction, bypass_extensions=True)
        return schema | {"additionalProperties": False} if direction == "request" else schema


@cache
def _page_shape(item: type[Shape]) -> type[Shape]:
    fields = {
        "results": list_of(item(), help_text="This page's items."),
        "next": Text(allow_null=True, help_text="The URL of the next page, if there is one."),
    }
    return type(f"{item.__name__}Page", (Shape,), {"__doc__": "One page of a list.", **fields})


def describe(operation: Operation) -> Callable[[Any], Any]:
    gives, reads = operation.gives, operation.method == "GET"
    if gives and operation.paged:
        gives = _page_shape(gives)
    summary, _, details = operation.description.partition("\n\n")
    takes = operation.takes if operation.field_names else None
    signed_in: list[Any] = [{"token": []}]
    return extend_schema(
        operation_id=operation.name,
        summary=summary,
        description=f"{details}\n\nScope: `{operation.needs}`.".strip(),
        tags=[operation.run.__module__.rpartition(".")[2]],
        auth=[*signed_in, {}] if operation.strangers else signed_in,
        parameters=[takes] if takes and reads else [],
        request=None if reads else takes,
        responses={
            operation.status if gives else 204: OpenApiResponse(gives, "Done."),
            ("4XX", "application/problem+json"): OpenApiResponse(Problem, "Refused."),
        },
    )
