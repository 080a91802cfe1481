"""Refusals with stable codes. Declare a code beside the rule that raises it."""

from dataclasses import dataclass
from typing import Any

CODES: dict[str, Code] = {}


class Refusal(Exception):
    """A request that was turned down and changed nothing."""

    def __init__(self, code: Code, detail: str, extra: dict[str, Any]) -> None:
        super().__init__(detail)
        self.code, self.detail, self.extra = code, detail, extra

    def as_problem(self) -> dict[str, Any]:
        """The RFC 9457 document."""
        code = self.code
        return {
            "type": f"urn:kittens:problem:{code.name}",
            "title": code.meaning,
            "status": code.status,
            "code": code.name,
            "detail": self.detail,
            **self.extra,
        }


@dataclass(frozen=True)
class Code:
    name: str
    status: int
    meaning: str

    def __post_init__(self) -> None:
        if CODES.setdefault(self.name, self) != self:
            raise ValueError(f"The code {self.name} is declared twice.")

    def __call__(self, detail: str = "", **extra: Any) -> Refusal:
        return Refusal(self, detail or self.meaning, extra)


INVALID = Code("invalid", 400, "The request is malformed.")
UNAUTHORIZED = Code("unauthorized", 401, "The request needs a valid token.")
FORBIDDEN = Code("forbidden", 403, "You may not do that.")
NOT_FOUND = Code("not_found", 404, "There is no such thing, or it is not yours to see.")
TOO_LARGE = Code("too_large", 413, "The request's body is too large.")
RATE_LIMITED = Code("rate_limited", 429, "Too many requests. Wait for `Retry-After` seconds.")
QUOTA_REACHED = Code("quota_reached", 409, "You have as many of these as one player may.")
UNAVAILABLE = Code("unavailable", 503, "The database cannot be reached. Try again shortly.")


def invalid(field: str, problem: str) -> Refusal:
    return INVALID(f"{field}: {problem}", errors=[{"field": field, "detail": problem}])
