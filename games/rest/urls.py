from collections.abc import Callable
from itertools import groupby
from typing import Any

from django.http import HttpResponse
from django.urls import URLPattern, path, re_path, register_converter
from django.urls.converters import UUIDConverter
from drf_spectacular.views import SpectacularSwaggerSplitView
from rest_framework.request import Request

from games.operations.registry import Operation, all_operations
from games.rest.openapi import describe, openapi_json
from games.rest.views import OperationView, no_such_path

# Django tries paths in order, and nearly every request is for one of these.
_BUSIEST = ("matches/<uuid:id>/moves", "matches/<uuid:id>")


class _AnyCaseId(UUIDConverter):
    """Some languages, such as Swift, write a UUID in capitals."""

    regex = UUIDConverter.regex.replace("a-f", "a-fA-F")


register_converter(_AnyCaseId, "id")


def _handler(operation: Operation) -> Callable[..., HttpResponse]:
    def handle(view: OperationView, request: Request, **parts: Any) -> HttpResponse:
        return view.perform(operation, request._request, parts)

    described: Callable[..., HttpResponse] = describe(operation)(handle)
    return described


def _route(route: str, operations: list[Operation]) -> URLPattern:
    handlers = {operation.method.lower(): _handler(operation) for operation in operations}
    members = {**handlers, "http_method_names": [*handlers]}
    view: type[OperationView] = type("View", (OperationView,), members)
    return path(f"api/v1/{route.replace('<uuid:', '<id:')}", view.as_view())


_by_path = groupby(
    sorted(all_operations(), key=lambda each: each.path not in _BUSIEST), lambda each: each.path
)

urlpatterns = [
    *(_route(route, [*operations]) for route, operations in _by_path),
    path("api/v1/openapi.json", openapi_json, name="openapi"),
    path("api/docs", SpectacularSwaggerSplitView.as_view(url_name="openapi"), name="api-docs"),
    re_path("^api/v1/", no_such_path),
]
