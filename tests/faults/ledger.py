"""What the clients were told, to hold against what the service stored."""

import asyncio
import time
from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Played:
    kind: str
    id: str
    commitment: str
    # The client of each human seat, the moves that got a 200, and each seat's streamed events.
    clients: dict = field(default_factory=dict)
    answered: list = field(default_factory=list)
    streamed: dict = field(default_factory=dict)
    places: list = field(default_factory=list)


@dataclass
class Ledger:
    matches: list = field(default_factory=list)
    counts: Counter = field(default_factory=Counter)
    slowest_503: float = 0
    findings: list = field(default_factory=list)

    def check(self, holds, otherwise):
        if not holds:
            print(f"FOUND: {otherwise}", flush=True)
            self.findings.append(otherwise)

    async def expect(self, condition, otherwise, seconds=60):
        give_up = time.monotonic() + seconds
        while not (holds := condition()) and time.monotonic() < give_up:
            await asyncio.sleep(0.05)
        self.check(holds, otherwise)
