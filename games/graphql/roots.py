"""Each operation as a field of `Query` or `Mutation`."""

import re
from collections.abc import Callable
from operator import itemgetter
from typing import Any

import graphene
from django.urls.converters import get_converters
from graphene.utils.str_converters import to_camel_case
from graphql import GraphQLResolveInfo

from accounts.refusals import INVALID, NOT_FOUND, Refusal
from games.graphql import connections, types
from games.operations.registry import Call, Operation
from games.operations.shapes import Match

_PART_TYPES = {"uuid": graphene.ID, "int": graphene.Int}


class MatchPayload(graphene.ObjectType):  # type: ignore[misc]
    """The answer to a change of a match."""

    match = types.required(types.output_type(Match), "The match after the change.")


def root_field(operation: Operation) -> Any:
    parts = {name: kind for kind, name in re.findall(r"<(\w+):(\w+)>", operation.path)}
    fields = dict(operation.takes().fields)
    names = _argument_names(operation, [*parts, *fields])
    arguments = {name: _path_argument(names[name], kind) for name, kind in parts.items()}
    arguments |= types.inputs(operation.takes, graphene.Argument)
    for name, argument in arguments.items():
        argument.name = names[name]
    if operation.keyed:
        description = "Stands for the `Idempotency-Key` header."
        arguments["idempotency_key"] = graphene.Argument(graphene.String, description=description)
    kind, wrap = _answer(operation)

    def resolve(root: None, info: GraphQLResolveInfo, /, **given: Any) -> Any:
        call = info.context
        if (key := given.pop("idempotency_key", None)) is not None:
            call = Call(call.viewer, {**call.meta, "HTTP_IDEMPOTENCY_KEY": key})
        path = {name: path_part(names[name], parts[name], given.pop(name)) for name in parts}
        try:
            return wrap(operation.perform(call, path, types.without_idle_nulls(fields, given)))
        except Refusal as refusal:
            raise _respelled(refusal, names) from None

    description = f"{operation.description}\n\nScope: `{operation.needs}`."
    return graphene.Field(kind, args=arguments, resolver=resolve, description=description)


def _argument_names(operation: Operation, names: list[str]) -> dict[str, str]:
    renamed = dict(connections.ARGUMENTS) if operation.paged else {}
    if operation.path.startswith("matches/<uuid:id>") and operation.name != "match":
        renamed["id"] = "match"
    return {name: renamed.get(name) or to_camel_case(name) for name in names}


def _path_argument(name: str, kind: str) -> Any:
    what = {"id": "Its id.", "code": "The room code, in any case.", "seat": "The seat's number."}
    default = f"The {name}'s id." if kind == "uuid" else f"The `{name}` that it goes by."
    scalar = graphene.NonNull(_PART_TYPES.get(kind, graphene.String))
    return graphene.Argument(scalar, description=what.get(name, default))


def path_part(name: str, kind: str, value: object) -> Any:
    """An argument, held to what could stand in the REST path."""
    converter, text = get_converters()[kind], str(value).encode(errors="replace").decode()
    if kind == "uuid":
        text = text.strip().lower()
    if not re.fullmatch(converter.regex, text):
        raise NOT_FOUND(f"Nothing has this `{name}`: it is malformed.")
    return converter.to_python(text)


def _answer(operation: Operation) -> tuple[Any, Callable[[Any], Any]]:
    """The field's type, and how the operation's result becomes its value."""
    if operation.gives is None:
        return graphene.Boolean, lambda nothing: True
    if operation.paged:
        return connections.connection_type(operation.gives), connections.connection
    if operation.gives is Match and operation.method != "GET":
        return MatchPayload, lambda match: {"match": match}
    fields = operation.gives().fields
    if [*fields] == ["results"]:
        return types.output_field(fields["results"]).type.of_type, itemgetter("results")
    return types.output_type(operation.gives), lambda result: result


def _respelled(refusal: Refusal, names: dict[str, str]) -> Refusal:
    """Name the fields at fault as the schema does."""
    if refusal.code != INVALID or "errors" not in refusal.extra:
        return refusal
    errors = [
        each | {"field": names.get(each["field"]) or to_camel_case(each["field"])}
        for each in refusal.extra["errors"]
    ]
    return INVALID(" ".join(f"{each['field']}: {each['detail']}" for each in errors), errors=errors)
