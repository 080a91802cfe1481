"""Saves the busiest calls a round trip: the statement that they run anyway checks the token too.

The work goes ahead for the caller that the token last stood for. Every statement that its result
rests on must require `TOKEN_HOLDS`, and the work must refuse when that leaves it without a row.
"""

import time
from collections.abc import Callable
from contextvars import ContextVar

from django.http import HttpRequest

from accounts import access
from accounts.access import Caller
from accounts.connections import run
from accounts.limits import HOUR
from accounts.refusals import Refusal
from accounts.tokens import digest

# A token's player and scopes never change, so this is all that can have.
TOKEN_HOLDS = """(%(token)s::text IS NULL OR EXISTS (
    SELECT FROM accounts_token token JOIN accounts_player player ON player.id = player_id
    WHERE digest = %(token)s AND is_active
        AND (suspended_until IS NULL OR suspended_until <= to_timestamp(%(now)s))
))"""

_MOST_KNOWN = 20_000

_presumed: ContextVar[str | None] = ContextVar("presumed", default=None)
# By the digest of the header. An entry expires, since only a full check notes that it is in use.
_known: dict[str, tuple[Caller, float]] = {}


def parameters() -> dict[str, object]:
    """Those of `TOKEN_HOLDS`, which is simply true when nothing is presumed."""
    return {"token": _presumed.get(), "now": time.time()}


def as_caller[Result](request: HttpRequest, work: Callable[[Caller | None], Result]) -> Result:
    key = digest(request.META.get("HTTP_AUTHORIZATION", ""))
    caller, until = _known.get(key, (None, 0))
    if caller and time.time() < until:
        with _presumed.set(caller.credential[1]):
            try:
                return work(caller)
            except Refusal:
                if run(f"SELECT WHERE {TOKEN_HOLDS}", parameters()):
                    raise
    _known.pop(key, None)
    caller = access.from_request(request)
    if caller and caller.credential[0] == "token" and not caller.suspended:
        if len(_known) > _MOST_KNOWN:
            _known.clear()
        _known[key] = caller, time.time() + HOUR
    return work(caller)
