"""The parts that requests and answers are described with."""

from collections.abc import Iterable, Mapping
from typing import Any

from rest_framework import serializers
from rest_framework.exceptions import ValidationError

NULL: dict[str, Any] = {"allow_null": True}
SOMETIMES: dict[str, Any] = {"required": False}
MAYBE = NULL | SOMETIMES


class Shape(serializers.Serializer[Any]):
    """A JSON object. Its docstring and each field's `help_text` are the API's documentation.

    A request is validated by its shape. An answer is a plain dict that its shape only describes,
    since serializing it again would cost more than the move.
    """

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping) and (unknown := data.keys() - self.fields.fields.keys()):
            known = ", ".join(self.fields) or "none"
            problem = f"There is no such field. The fields are: {known}."
            raise ValidationError({name[:40]: [problem] for name in sorted(unknown)[:5]})
        return super().to_internal_value(data)


class Changes(Shape):
    """Mixed into another shape, it makes every field optional."""

    def get_fields(self) -> dict[str, serializers.Field[Any, Any, Any, Any]]:
        fields = super().get_fields()
        for field in fields.values():
            field.required = False
        return fields


class Text(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        return super().to_internal_value(data)


class Number(serializers.IntegerField):
    """A whole number. In a request it needs bounds, which default to what Postgres can hold."""

    def __init__(self, min_value: int = 0, max_value: int = 2**31 - 1, **options: Any) -> None:
        super().__init__(min_value=min_value, max_value=max_value, **options)

    def to_internal_value(self, data: Any) -> int:
        if not isinstance(data, int | float | str):
            self.fail("invalid")
        return super().to_internal_value(data)


class Flag(serializers.BooleanField):
    def to_internal_value(self, data: Any) -> bool:
        if not isinstance(data, bool | str):
            self.fail("invalid", input=type(data).__name__)
        return super().to_internal_value(data)


class Choice(serializers.ChoiceField):
    """One of some words, in any case. `enum` names them as a GraphQL type."""

    def __init__(self, enum: str, choices: Iterable[str], **options: Any) -> None:
        self.enum = enum
        super().__init__([*choices], **options)

    def to_internal_value(self, data: Any) -> str:
        word = data.strip().lower() if isinstance(data, str) else ""
        if word not in self.choice_strings_to_values:
            raise ValidationError(f"Choose from: {', '.join(self.choices)}.")
        return word


def list_of(child: serializers.Field[Any, Any, Any, Any], **options: Any) -> serializers.ListField:
    return serializers.ListField(child=child, **options)
