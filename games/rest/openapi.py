"""What the OpenAPI description says about each operation."""

from collections.abc import Callable
from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe
from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema

from games.operations.fields import Number, Shape, Text, list_of
from games.operations.lobby import MAX_KEY
from games.operations.registry import Json, Operation

_PROBLEM = "application/problem+json"
_IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key",
    {"type": "string", "minLength": 1, "maxLength": MAX_KEY},
    OpenApiParameter.HEADER,
    description="Any text that is new for each thing that you mean to create.",
)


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


def _security(strangers: bool) -> list[Any]:
    return [{"token": []}, {}] if strangers else [{"token": []}]


def describe(operation: Operation) -> Callable[[Any], Any]:
    gives, reads = operation.gives, operation.method == "GET"
    if gives and operation.paged:
        gives = _page_shape(gives)
    summary, _, details = operation.description.partition("\n\n")
    takes = operation.takes if operation.field_names else None
    parameters: list[Any] = [takes] if takes and reads else []
    if operation.keyed:
        parameters.append(_IDEMPOTENCY_KEY)
    return extend_schema(
        operation_id=operation.name,
        summary=summary,
        description=f"{details}\n\nScope: `{operation.needs}`.".strip(),
        tags=[operation.run.__module__.rpartition(".")[2]],
        auth=_security(operation.strangers),
        parameters=parameters,
        request=None if reads else takes,
        responses={
            operation.status if gives else 204: OpenApiResponse(gives, "Done."),
            ("4XX", _PROBLEM): OpenApiResponse(Problem, "Refused."),
            (503, _PROBLEM): OpenApiResponse(Problem, "Try again after `Retry-After`."),
        },
    )


def add_streams(result: Json, **context: Any) -> Json:
    """The streams are served before Django's URLs, where drf-spectacular would not find them."""
    version = {"type": "integer", "minimum": 0, "maximum": 2**31 - 1}
    result["paths"]["/api/v1/matches/{id}/stream"] = _stream(
        "matchStream",
        "Follow a match.",
        "The first message comes at once, and another after each change. Its `id` is the version, "
        'and its `data` is `{"match": Match, "events": [Event]}`. '
        "A `ChatMessage` comes as `event: chat`.",
        _parameter("id", "path", {"type": "string", "format": "uuid"}, "The match's id."),
        _parameter("Last-Event-ID", "header", version, "Get the events after this version."),
        _parameter("after", "query", version, "The same, for a client that cannot set headers."),
        strangers=True,
    )
    result["paths"]["/api/v1/stream"] = _stream(
        "myStream",
        "Follow all your matches and invitations.",
        '`event: snapshot` comes first, with `{"matches": [Match], "invitations": [Invitation]}`. '
        'Then each change comes as `{"match": Match, "events": [Event]}`, a new `Invitation` as '
        '`event: invitation`, and the `{"id"}` of a lobby that you are out of as `event: left`.',
    )
    return result


def _parameter(name: str, place: str, schema: Json, description: str) -> Json:
    described = {"name": name, "in": place, "schema": schema, "description": description}
    return described | {"required": place == "path"}


def _stream(
    name: str, summary: str, details: str, *parameters: Json, strangers: bool = False
) -> Json:
    pings = _parameter("pings", "query", {"type": "boolean"}, "Send heartbeats as `event: ping`.")
    events = {"text/event-stream": {"schema": {"type": "string"}}}
    problem = {_PROBLEM: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    described = {
        "operationId": name,
        "summary": summary,
        "description": f"{details}\n\nScope: `read`.",
        "tags": ["streams"],
        "security": _security(strangers),
        "parameters": [*parameters, pings],
        "responses": {
            "200": {"description": "Server-sent events, without end.", "content": events},
            "4XX": {"description": "Refused.", "content": problem},
        },
    }
    return {"get": described}


@cache
def _description() -> bytes:
    schema = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    return OpenApiJsonRenderer().render(schema)


@require_safe
def openapi_json(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_description(), "application/json")
