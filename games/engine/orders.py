"""Standing orders: what a seat wants done for it without being asked."""

from typing import Any

type Orders = dict[str, Any]

SITUATIONS = ("attack", "dodge", "theft", "noped", "other")
ANSWERS = ("ask", "pass", "nope", "guard")
FAVOR_ANSWERS = ("ask", "cheapest")
MAX_DRAWS = 5

CHOICES: dict[str, tuple[Any, ...]] = {
    **dict.fromkeys(SITUATIONS, ANSWERS),
    "favor": FAVOR_ANSWERS,
    "draws": tuple(range(MAX_DRAWS + 1)),
}


def default_orders(pace: str = "live") -> Orders:
    orders: Orders = {name: choices[0] for name, choices in CHOICES.items()}
    if pace == "correspondence":
        orders["other"] = "pass"
    return orders
