"""How an operation is declared, and the checks that every call passes whichever way it came in.

    @operation("POST", "matches/<uuid:id>/resign", gives=Match)
    def resign(call: Call, id: UUID) -> Json:
        '''Give up the match.'''

The function's name, in camelCase, is the OpenAPI operation id and the GraphQL field: a query for
a GET and otherwise a mutation. It is called with the path's parts and the fields of `takes` (a
GET's query, or else the body). Every module of this package is searched for operations.
"""

import importlib
import inspect
import pkgutil
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any
from uuid import UUID

from rest_framework.exceptions import ValidationError

from accounts.access import Caller, address_of
from accounts.limits import MINUTE, Limit
from accounts.refusals import INVALID, UNAUTHORIZED
from games.operations.fields import Shape

type Json = dict[str, Any]

CALLS = Limit("requests", 3000, MINUTE)


@dataclass(frozen=True, slots=True)
class Call:
    # None only for a stranger, in an operation that is open to them.
    viewer: Caller | None
    # The request's headers and address, under their WSGI names.
    meta: Mapping[str, Any]

    @property
    def caller(self) -> Caller:
        if self.viewer is None:
            raise UNAUTHORIZED()
        return self.viewer

    @property
    def viewer_id(self) -> UUID | None:
        return self.viewer.id if self.viewer else None

    @property
    def address(self) -> str:
        return address_of(self.meta)

    def admit(self, scope: str, strangers: bool = False, while_suspended: bool = False) -> None:
        CALLS.spend(self.viewer_id or self.address)
        if self.viewer or not strangers:
            self.caller.require(scope, while_suspended)


@dataclass(frozen=True)
class Operation:
    run: Callable[..., Any]
    method: str
    path: str
    takes: type[Shape] = Shape
    # The answer's shape, or that of each item when `paged`. None is 204 No Content.
    gives: type[Shape] | None = None
    # The function returns a `Page`, and `takes` extends `Paging`.
    paged: bool = False
    status: int = 200
    # By default `read` for a GET and `play` for the rest.
    scope: str = ""
    strangers: bool = False
    while_suspended: bool = False
    # It heeds an `Idempotency-Key` header.
    keyed: bool = False
    # It only reads or changes one match, whose statement can check the token. See `presumption`.
    presumes: bool = False

    @property
    def name(self) -> str:
        first, *rest = self.run.__name__.split("_")
        return first + "".join(word.title() for word in rest)

    @property
    def description(self) -> str:
        return inspect.getdoc(self.run) or ""

    @cached_property
    def needs(self) -> str:
        return self.scope or ("read" if self.method == "GET" else "play")

    @cached_property
    def _validator(self) -> Shape:
        # One instance serves every call: building its fields costs more than checking them.
        return self.takes()

    @property
    def field_names(self) -> list[str]:
        return [*self._validator.fields]

    def perform(self, call: Call, path: Mapping[str, Any], data: Any) -> Any:
        call.admit(self.needs, self.strangers, self.while_suspended)
        try:
            fields = self._validator.run_validation(data)
        except ValidationError as error:
            errors = [*_flatten(error.detail)][:10]
            detail = " ".join(f"{each['field']}: {each['detail']}" for each in errors)
            raise INVALID(detail, errors=errors) from None
        return self.run(call, **path, **fields)


def _flatten(detail: Any, field: str = "") -> Iterator[dict[str, str]]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            yield from _flatten(inner, field if name == "non_field_errors" else f"{field}.{name}")
    elif isinstance(detail, list):
        for inner in detail:
            yield from _flatten(inner, field)
    else:
        # An unknown field's name may hold a lone surrogate, which JSON cannot carry back.
        name = field.lstrip(".").encode(errors="replace").decode()
        yield {"field": name or "body", "detail": str(detail)}


_declared: list[Operation] = []


def operation[F: Callable[..., Any]](method: str, path: str, **options: Any) -> Callable[[F], F]:
    def declare(run: F) -> F:
        _declared.append(Operation(run, method, path, **options))
        return run

    return declare


@cache
def all_operations() -> list[Operation]:
    package = importlib.import_module("games.operations")
    for module in pkgutil.iter_modules(package.__path__):
        importlib.import_module(f"{package.__name__}.{module.name}")
    return sorted(_declared, key=lambda each: (each.path, each.method))
