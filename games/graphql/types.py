"""The shapes of the operations table as graphene types."""

import inspect
import re
from collections.abc import Callable, Mapping
from datetime import datetime
from enum import StrEnum
from functools import cache, partial
from typing import Any

import graphene
from graphene_django.rest_framework.serializer_converter import (
    get_graphene_type_from_serializer_field,
)
from graphql import GRAPHQL_MAX_INT, Undefined
from rest_framework import serializers

from accounts.tokens import SCOPES
from games.engine import themes
from games.engine.cards import CARDS
from games.engine.events import KINDS
from games.operations import shapes
from games.operations.fields import Choice, Shape

type Field = serializers.Field[Any, Any, Any, Any]

_MEANINGS: dict[str, Mapping[str, str]] = {
    "Card": {card: themes.describe(card, "kittens") for card in CARDS},
    "EventType": {name: kind.meaning for name, kind in KINDS.items()},
    "Scope": {scope: str(meaning) for scope, meaning in SCOPES.items()},
}
_OF_EVERY_EVENT = ("version", "type", "text", "at", "seat")

_sources: dict[str, object] = {}


class DateTime(graphene.DateTime):  # type: ignore[misc]
    """A moment in RFC 3339, such as `2027-01-05T10:00:00Z`."""

    @staticmethod
    def serialize(moment: datetime) -> str:
        return moment.isoformat().replace("+00:00", "Z")


def _claim(name: str, source: object) -> None:
    # graphene would quietly use the first of the two for both.
    if _sources.setdefault(name, source) != source:
        raise TypeError(f"Rename one of these, both called {name}: {_sources[name]}, {source}")


def define(kind: Any, name: str, description: str | None, fields: Any, **meta: Any) -> Any:
    _claim(name, fields)
    options = type("Meta", (), {"description": description, **meta})
    return type(name, (kind,), {**fields, "Meta": options})


def described(shape: type[Shape]) -> str | None:
    return shape.__doc__ and inspect.cleandoc(shape.__doc__)


def required(kind: Any, description: str) -> Any:
    return graphene.Field(graphene.NonNull(kind), description=description)


def list_of(kind: Any) -> Any:
    return graphene.List(graphene.NonNull(kind))


@cache
def _enum(name: str, words: frozenset[str]) -> Any:
    _claim(name, words)
    members = {re.sub(r"\W", "_", word).upper(): word for word in sorted(words)}
    # A member is also the word that operations expect.
    return graphene.Enum.from_enum(StrEnum(name, members), description=_MEANINGS.get(name, {}).get)


def _type_of(field: Field, of_shape: Callable[[type[Shape]], Any]) -> Any:
    kind: Any
    match field:
        case Shape():
            kind = of_shape(type(field))
        case serializers.ListField() | serializers.ListSerializer():
            assert field.child is not None
            kind = graphene.List(_type_of(field.child, of_shape))
        case Choice():
            kind = _enum(field.enum, frozenset(field.choices))
        case serializers.UUIDField():
            kind = graphene.ID
        case serializers.DateTimeField():
            kind = DateTime
        case serializers.IntegerField(max_value=int(most)) if most > GRAPHQL_MAX_INT:
            kind = graphene.Float
        case _:
            kind = get_graphene_type_from_serializer_field(field)
    return graphene.NonNull(kind) if field.required and not field.allow_null else kind


def output_field(field: Field) -> Any:
    return graphene.Field(_type_of(field, output_type), description=field.help_text)


@cache
def output_type(shape: type[Shape]) -> Any:
    if shape is shapes.Event:
        return _event_interface()
    fields = {name: output_field(field) for name, field in shape().fields.items()}
    return define(graphene.ObjectType, shape.__name__, described(shape), fields)


def _event_fields(names: tuple[str, ...]) -> dict[str, Any]:
    # A field is typed alike in every event, or one query could not ask two events for it.
    known = shapes.Event().fields
    return {name: output_field(known[name]) for name in names}


@cache
def _event_interface() -> Any:
    def resolve_type(cls: Any, event: dict[str, Any], info: Any) -> Any:
        return event_types()[event["type"]]

    fields = _event_fields(_OF_EVERY_EVENT) | {"resolve_type": classmethod(resolve_type)}
    # Or graphene would take `resolve_type` for this field's resolver.
    fields["type"].resolver = lambda event, info: event["type"]
    return define(graphene.Interface, "Event", described(shapes.Event), fields)


@cache
def event_types() -> dict[str, Any]:
    return {
        name: define(
            graphene.ObjectType,
            f"{name.title().replace('_', '')}Event",
            kind.meaning,
            _event_fields(kind.fields),
            interfaces=[_event_interface()],
        )
        for name, kind in KINDS.items()
    }


def inputs(shape: type[Shape], mount: Any) -> dict[str, Any]:
    """A request's fields, mounted as `graphene.Argument` or `graphene.InputField`."""
    mounted = {}
    for name, field in shape().fields.items():
        kind, default = _type_of(field, _input_type), field.default
        if not isinstance(default, bool | int | str):
            default = Undefined
        elif isinstance(field, Choice):
            default = kind.get(default)
        mounted[name] = mount(kind, description=field.help_text, default_value=default)
    return mounted


def without_idle_nulls(fields: Mapping[str, Field], given: Mapping[str, Any]) -> dict[str, Any]:
    """Clients send null for an input that they leave out, so it counts only where it has a use."""
    return {
        name: value
        for name, value in given.items()
        if value is not None or (name in fields and fields[name].allow_null)
    }


@cache
def _input_type(shape: type[Shape]) -> Any:
    return define(
        graphene.InputObjectType,
        f"{re.sub('(Changes|Request)$', '', shape.__name__)}Input",
        described(shape),
        inputs(shape, graphene.InputField),
        container=partial(without_idle_nulls, dict(shape().fields)),
    )
