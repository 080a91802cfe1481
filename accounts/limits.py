"""Rate limits and quotas. `KITTENS_RATE_SCALE` multiplies them all."""

import math
import time
from dataclasses import dataclass, field
from typing import NoReturn

from django.conf import settings

from accounts.connections import run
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

    def spend(self, who: object) -> None:
        now = time.time()
        used, ends = self._add_one(who, now)
        if used > scaled(self.count):
            self._refuse(ends - now)

    def _add_one(self, who: object, now: float) -> tuple[int, float]:
        """Gives the count, with this one in it, and when it starts afresh."""
        if len(self._windows) > _MOST_KEYS_IN_MEMORY:
            self._windows.clear()
        used, ends = self._windows.get(who, (0, 0))
        window = self._windows[who] = (used + 1, ends) if ends > now else (1, now + self.seconds)
        return window

    def _refuse(self, seconds: float) -> NoReturn:
        wait = math.ceil(seconds)
        raise RATE_LIMITED(f"Too many {self.what}. Try again in {wait} s.", retry_after=wait)


# One statement, so that requests which come at once cannot all find the same count.
_ADD_ONE = """
INSERT INTO accounts_ratecount AS old (key, used, ends) VALUES (%(key)s, 1, %(ends)s)
ON CONFLICT (key) DO UPDATE SET
    used = CASE WHEN old.ends > %(now)s THEN old.used + 1 ELSE 1 END,
    ends = CASE WHEN old.ends > %(now)s THEN old.ends ELSE excluded.ends END
RETURNING used, ends
"""
_USED_UP = "SELECT ends FROM accounts_ratecount WHERE key = %s AND ends > %s AND used >= %s"


class SharedLimit(Limit):
    """A limit that all processes count together, at the price of one SQL statement."""

    def check(self, who: object) -> None:
        """Refuse if the limit is used up, but spend nothing."""
        now = time.time()
        for (ends,) in run(_USED_UP, [self._key(who), now, scaled(self.count)]):
            self._refuse(ends - now)

    def _add_one(self, who: object, now: float) -> tuple[int, float]:
        counted = {"key": self._key(who), "now": now, "ends": now + self.seconds}
        [(used, ends)] = run(_ADD_ONE, counted)
        return used, ends

    def _key(self, who: object) -> str:
        return f"{self.what}:{who}"
