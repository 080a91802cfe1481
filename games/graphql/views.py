"""GraphQL over HTTP, and GraphiQL for a browser."""

import json
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.csp import CSP
from django.views.decorators.csp import csp_override
from django.views.decorators.csrf import csrf_exempt
from graphene_django.views import GraphQLView
from graphql import OperationType

from accounts import access
from accounts.refusals import INVALID, Code, Refusal, invalid
from games.graphql.errors import Rejected, formatted
from games.graphql.execution import prepare, request_of
from games.graphql.limits import TOO_COMPLEX
from games.graphql.schema import schema
from games.operations.registry import Call, Json
from games.rest.wire import WRONG_METHOD, answer, as_refusal, encode, problem, read_body

WRONG_TYPE = Code("unsupported_media_type", 415, "GraphQL takes `Content-Type: application/json`.")

_JSON, _GRAPHQL_JSON = "application/json", "application/graphql-response+json"
# GraphiQL's style sheet carries its fonts, and its dialogs add styles of their own.
_GRAPHIQL_POLICY: Json = {
    **settings.SECURE_CSP,
    "font-src": ["data:"],
    "style-src": [CSP.SELF, CSP.UNSAFE_INLINE],
}


class GraphiQL(GraphQLView):  # type: ignore[misc]
    graphiql_template = "graphql/graphiql.html"


_graphiql: Callable[[HttpRequest], HttpResponse] = csp_override(_GRAPHIQL_POLICY)(
    GraphiQL.as_view(schema=schema, graphiql=True)
)


# `access.from_request` checks the calls that come with a cookie.
@csrf_exempt
def endpoint(request: HttpRequest) -> HttpResponse:
    if request.method == "GET" and GraphiQL.can_display_graphiql(request, {}):
        return _graphiql(request)
    # Only clients that know the newer media type expect a status for a faulty document.
    modern = _GRAPHQL_JSON in request.META.get("HTTP_ACCEPT", "")
    try:
        response = answer(_run(request))
    except Rejected as rejected:
        response = answer({"errors": rejected.formatted()}, 400 if modern else 200)
    except Exception as error:
        response = _refused(as_refusal(error), modern)
    response["Content-Type"] = f"{_GRAPHQL_JSON if modern else _JSON}; charset=utf-8"
    return response


def _run(request: HttpRequest) -> Json:
    asked = request_of(_parameters(request))
    execution = prepare(asked, Call(access.from_request(request), request.META))
    kind = execution.operation.operation
    if kind is OperationType.SUBSCRIPTION:
        raise INVALID("Subscribe over a WebSocket on this path, with `graphql-transport-ws`.")
    if kind is OperationType.MUTATION and request.method == "GET":
        raise WRONG_METHOD("A mutation needs POST.")
    result = execution.run()
    # When nothing was done and only waiting will help, say so as REST does.
    waits = [refusal for refusal, _ in execution.refusals if "retry_after" in refusal.extra]
    if waits and len(waits) == len(result["data"]):
        raise waits[0]
    return result


def _parameters(request: HttpRequest) -> Any:
    if request.method == "POST":
        # Another site's form can send any other type without asking first.
        if request.content_type != _JSON:
            raise WRONG_TYPE()
        return read_body(request)
    if request.method != "GET":
        raise WRONG_METHOD("This path takes GET, POST.")
    parameters: Json = request.GET.dict()
    for name in {"variables", "extensions"} & parameters.keys():
        try:
            parameters[name] = json.loads(parameters[name] or "null")
        except ValueError, RecursionError:
            raise invalid(name, "This is not valid JSON.") from None
    return parameters


def _refused(refusal: Refusal, modern: bool) -> HttpResponse:
    """REST's status and headers, around GraphQL's errors."""
    response = problem(refusal)
    response.content = encode({"errors": [formatted(refusal)]})
    if refusal.code == WRONG_METHOD:
        response["Allow"] = "GET, POST"
    if refusal.code == TOO_COMPLEX and not modern:
        response.status_code = 200
    return response
