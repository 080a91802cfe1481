"""The shape of a match record (docs/fairness.md), apart from whether its game adds up."""

import hashlib
import json
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from games.engine.orders import CHOICES
from games.engine.rules import OPTIONS, PRESETS

type Record = dict[str, Any]

FORMAT = 1


class BadRecord(ValueError):
    """A record that is malformed, or that does not follow from its seed."""


class _Value(NamedTuple):
    words: str
    fits: Callable[[Any], object]


def _one_of(*values: Any) -> _Value:
    # Python holds that 1 == 1.0 == True, and JSON does not.
    return _Value(
        " or ".join(map(json.dumps, values)),
        lambda value: type(value) is type(values[0]) and value in values,
    )


def _matching(words: str, pattern: str) -> _Value:
    return _Value(words, lambda value: isinstance(value, str) and re.fullmatch(pattern, value))


_TEXT = _matching("text", "[^\ud800-\udfff]*")
_HASH = _matching("64 hexadecimal digits", "[0-9a-fA-F]{64}")
_NUMBER = _Value("a whole number", lambda value: type(value) is int)
_NUMBER_OR_NULL = _Value(
    "a whole number or null", lambda value: value is None or type(value) is int
)
_ORDERS = {name: _one_of(*choices) for name, choices in CHOICES.items()}
_RULES = {name: _one_of(*values) for name, values in ({"preset": PRESETS} | OPTIONS).items()}

# A dict is an object with at least these fields, and a list is an array of its one shape.
_SHAPE = {
    "format": _one_of(FORMAT),
    "id": _TEXT,
    "commitment": _HASH,
    "seed": _HASH,
    "salts": [_TEXT],
    "rules": _RULES,
    "first": _NUMBER_OR_NULL,
    "seats": [{"seat": _NUMBER, "place": _NUMBER_OR_NULL}],
    "deal": {
        "version": _NUMBER,
        "orders": [_ORDERS],
        "hands": [[_TEXT]],
        "deck": [_TEXT],
        "turn": _NUMBER,
    },
    "moves": [
        {
            "version": _NUMBER,
            "prompt": _NUMBER,
            "seat": _NUMBER_OR_NULL,
            "move": {"type": _TEXT},
            "by": _one_of("player", "bot", "clock"),
        }
    ],
    "events": [{"version": _NUMBER, "type": _TEXT}],
    "checksum": _HASH,
}


def check_shape(record: Any) -> None:
    _fit(record, _SHAPE, "record")
    for index, entry in enumerate(record["moves"]):
        if entry["move"]["type"] == "orders":
            _fit(entry["move"], {"orders": _ORDERS}, f"record.moves[{index}].move")


def _fit(value: Any, shape: Any, path: str) -> None:
    match shape, value:
        case _Value(words, fits), _:
            if not fits(value):
                raise BadRecord(f"`{path}` must be {words}.")
        case dict(), dict():
            for name, inner in shape.items():
                if name not in value:
                    raise BadRecord(f"`{path}.{name}` is missing.")
                _fit(value[name], inner, f"{path}.{name}")
        case list(), list():
            for index, item in enumerate(value):
                _fit(item, shape[0], f"{path}[{index}]")
        case _:
            kind = "an object" if isinstance(shape, dict) else "an array"
            raise BadRecord(f"`{path}` must be {kind}.")


def canonical(value: Any) -> str:
    return json.dumps(value, sort_keys=True, separators=(",", ":"))


def checksum(record: Record) -> str:
    """Catches the edits that no replay could, such as a rule that never came up."""
    # Names are left out: a shell that saves the record may garble their accents.
    covered = ("id", "salts", "rules", "first", "deal", "moves", "events")
    return hashlib.sha256(canonical([record[name] for name in covered]).encode()).hexdigest()
