"""The view that translates an HTTP request into an operation, and its result back."""

from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from accounts import access, presumption
from accounts.access import Caller
from accounts.refusals import NOT_FOUND
from games.operations.registry import Call, Operation
from games.rest.wire import WRONG_METHOD, answer, as_refusal, problem, read_body


class AlwaysJson(BaseContentNegotiation):
    def select_parser(self, request: Request, parsers: Any) -> Any:
        return parsers[0]

    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


class OperationView(APIView):
    """Subclassed for each path, with a handler for each of its methods."""

    content_negotiation_class = AlwaysJson

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        """Operations check scopes and rates themselves, so that GraphQL shares the checks."""

    def perform(self, operation: Operation, request: HttpRequest, path: Any) -> HttpResponse:
        work = partial(self._perform_for, operation, request, path)
        if operation.presumes:
            return presumption.as_caller(request, work)
        return work(access.from_request(request))

    def _perform_for(
        self, operation: Operation, request: HttpRequest, path: Any, caller: Caller | None
    ) -> HttpResponse:
        if operation.method != "GET":
            data = read_body(request)
        elif request.META.get("QUERY_STRING"):
            # Caches and link trackers add parameters of their own.
            data = {
                name: request.GET[name] for name in operation.field_names if name in request.GET
            }
        else:
            data = {}
        result = operation.perform(Call(caller, request.META), path, data)
        if operation.gives is None:
            return HttpResponse(status=204)
        if operation.paged:
            following = None
            if result.more:
                here = request.build_absolute_uri()
                following = replace_query_param(here, "cursor", result.cursors[-1])
            result = {"results": result.results, "next": following}
        return answer(result, operation.status)

    def http_method_not_allowed(self, request: Request, *args: Any, **kwargs: Any) -> Any:  # type: ignore[override]
        raise WRONG_METHOD(f"This path takes {', '.join(self.allowed_methods)}.")

    def handle_exception(self, exc: Exception) -> Any:
        return problem(as_refusal(exc))


@csrf_exempt
def no_such_path(request: HttpRequest) -> HttpResponse:
    hint = " Paths have no trailing slash." if request.path.endswith("/") else ""
    return problem(NOT_FOUND(f"The API has no such path, or its id is malformed.{hint}"))
