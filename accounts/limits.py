"""Rate limits and quotas. `KITTENS_RATE_SCALE` multiplies them all."""

import math
import time
from dataclasses import dataclass, field

from django.conf import settings
from django.core.cache import cache

from accounts.refusals import QUOTA_REACHED, RATE_LIMITED

MINUTE, HOUR, DAY = 60, 3600, 86400
_MOST_KEYS_IN_MEMORY = 100_000


def scaled(count: int) -> int:
    return max(1, int(count * settings.KITTENS_RATE_SCALE))


def check_quota(held: int, most: int, what: str) -> None:
    """Refuse one more of something that a player already holds `held` of."""
    if held >= scaled(most):
        raise QUOTA_REACHED(f"A player may have at most {scaled(most)} {what}.")


@dataclass
class Limit:
    """At most `count` of something in `seconds`, counted in this process's memory."""

    what: str
    count: int
    seconds: int
    _windows: dict[object, tuple[int, float]] = field(default_factory=dict, repr=False)

    def check(self, who: object) -> tuple[int, float]:
        """Refuse if the limit is used up. Gives the count so far and when it starts afresh."""
        now = time.time()
        used, ends = self._recall(who)
        if ends <= now:
            return 0, now + self.seconds
        if used >= scaled(self.count):
            wait = math.ceil(ends - now)
            raise RATE_LIMITED(f"Too many {self.what}. Try again in {wait} s.", retry_after=wait)
        return used, ends

    def spend(self, who: object) -> None:
        used, ends = self.check(who)
        self._note(who, (used + 1, ends))

    def _recall(self, who: object) -> tuple[int, float]:
        return self._windows.get(who, (0, 0))

    def _note(self, who: object, window: tuple[int, float]) -> None:
        if len(self._windows) > _MOST_KEYS_IN_MEMORY:
            self._windows.clear()
        self._windows[who] = window


class SharedLimit(Limit):
    """A limit that all processes count together, at the price of a few SQL statements."""

    def _key(self, who: object) -> str:
        return f"limit:{self.what.replace(' ', '-')}:{who}"

    def _recall(self, who: object) -> tuple[int, float]:
        window: tuple[int, float] = cache.get(self._key(who), (0, 0))
        return window

    def _note(self, who: object, window: tuple[int, float]) -> None:
        cache.set(self._key(who), window, self.seconds)
