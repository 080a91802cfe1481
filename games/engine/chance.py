"""Chance that anyone can redo from the seed and the salts (docs/fairness.md)."""

import hashlib
import hmac
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

_SPAN = 1 << 64


def new_seed() -> str:
    return secrets.token_hex(32)


def commitment(seed: str) -> str:
    return hashlib.sha256(bytes.fromhex(seed)).hexdigest()


@dataclass(slots=True)
class Chance:
    key: bytes
    counter: int = 0

    @classmethod
    def seeded(cls, seed: str, salts: Iterable[str] = ()) -> Chance:
        # The lengths keep the salts ("ab", "c") apart from ("a", "bc").
        parts = [salt.encode() for salt in salts]
        return cls(bytes.fromhex(seed) + b"".join(len(part).to_bytes(4) + part for part in parts))

    def below(self, limit: int) -> int:
        """A number from 0 to `limit` - 1, each as likely as the others."""
        fair = _SPAN - _SPAN % limit
        while True:
            number = int.from_bytes(hmac.digest(self.key, self.counter.to_bytes(8), "sha256")[:8])
            self.counter += 1
            if number < fair:
                return number % limit

    def shuffle(self, cards: list[Any]) -> None:
        for last in range(len(cards) - 1, 0, -1):
            other = self.below(last + 1)
            cards[last], cards[other] = cards[other], cards[last]
