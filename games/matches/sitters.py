"""What a seat takes from the player or bot who sits down in it."""

from collections.abc import Collection
from itertools import starmap

from django.utils import timezone

from accounts.connections import run
from accounts.models import Player
from games.clocks import Sleep
from games.engine.orders import Orders, default_orders
from games.matches import sql
from games.matches.game import EXTERNAL, Away, Sitter

_BOT_NAMES = ("Biscuit", "Pickle", "Noodle", "Waffles", "Pepper", "Mochi", "Gizmo", "Truffle")


def identity(player: Player) -> dict[str, object]:
    bot = EXTERNAL if player.is_bot else ""
    return {"player": player.id, "name": player.name, "guest": player.is_guest, "bot": bot}


def orders_of(player: Player, pace: str) -> Orders:
    orders: Orders = default_orders(pace) | player.default_orders.get(pace, {})
    return orders


def sleep_of(player: Player) -> Sleep | None:
    sleep = Sleep(player.time_zone, player.sleep_from, player.sleep_until)
    return sleep if sleep.zone and sleep.minutes else None


def away_of(player: Player) -> Away | None:
    return next(starmap(Away, run(sql.AWAY, [player.id, timezone.now()])), None)


def person(player: Player, pace: str, salt: str = "") -> Sitter:
    return Sitter(
        **identity(player),  # type: ignore[arg-type]
        orders=orders_of(player, pace),
        salt=salt,
        sleep=sleep_of(player),
        away=away_of(player),
    )


def house_bot(level: str, taken: Collection[str]) -> Sitter:
    name = next((name for name in _BOT_NAMES if name not in taken), "Bot")
    # A bot answers at once, so asking it about everything costs the table nothing.
    return Sitter(None, name, default_orders("live"), bot=level)
