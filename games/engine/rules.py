"""The options in which the published games differ, and the presets that name them."""

from dataclasses import dataclass, replace
from typing import Any

MIN_SEATS = 2
MAX_SEATS = 8

OPTIONS: dict[str, tuple[Any, ...]] = {
    "hand_size": (4, 5, 6, 7),
    "attacks": ("replace", "stack"),
    "nopes": ("chain", "single"),
    "pairs": ("cats", "any"),
    "triples": ("off", "cats", "any"),
    "fives": ("off", "cats", "any"),
    "imploding": (False, True),
    "theme": ("kittens", "dogs"),
}


@dataclass(frozen=True)
class Rules:
    preset: str
    hand_size: int
    attacks: str
    nopes: str
    pairs: str
    triples: str
    fives: str
    imploding: bool = False
    theme: str = "kittens"

    @property
    def max_seats(self) -> int:
        return MAX_SEATS if self.preset == "party" else 5

    def as_json(self) -> dict[str, Any]:
        return vars(self).copy()


PRESETS = {
    rules.preset: rules
    for rules in (
        Rules("classic", 4, "replace", "chain", pairs="cats", triples="off", fives="off"),
        Rules("advanced", 4, "replace", "chain", pairs="any", triples="any", fives="any"),
        Rules("modern", 7, "stack", "single", pairs="any", triples="any", fives="cats"),
        Rules("party", 7, "replace", "chain", "cats", triples="cats", fives="off", theme="dogs"),
    )
}


def choose_rules(preset: str = "classic", **overrides: Any) -> Rules:
    """A preset with some of its options overridden."""
    if preset not in PRESETS:
        raise ValueError(f"There is no preset {preset!r}; choose from {', '.join(PRESETS)}.")
    for option, value in overrides.items():
        if option not in OPTIONS:
            raise ValueError(f"There is no rule {option!r}; choose from {', '.join(OPTIONS)}.")
        values = OPTIONS[option]
        if value not in values or not isinstance(value, type(values[0])):
            allowed = ", ".join(str(each).lower() for each in values)
            raise ValueError(f"The rule {option!r} cannot be {value!r}; choose from {allowed}.")
    return replace(PRESETS[preset], **overrides)
