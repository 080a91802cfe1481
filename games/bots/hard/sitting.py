"""A table at which `hard` may play any seat, with no documents or narration in between."""

from games.bots.hard.memory import READERS, Memory
from games.bots.hard.outlook import Outlook
from games.bots.offline import glance
from games.engine.events import KINDS, Event, cut
from games.engine.moves import make_move
from games.engine.options import Move
from games.engine.table import Table
from games.engine.window import may_nope


class Sitting:
    def __init__(self, table: Table, memories: list[Memory]) -> None:
        self.table, self._memories = table, memories
        self._log: list[Event] = table.events.copy()
        self._read = [0] * len(memories)

    def next_to_move(self) -> int | None:
        """The next seat with something to do, once those that hold no Nope have passed."""
        table = self.table
        while table.phase == "window" and not may_nope(table, table.waiting_on[0]):
            self.move(table.waiting_on[0], {"type": "pass"})
        return table.waiting_on[0] if table.waiting_on else None

    def move(self, seat: int, move: Move) -> None:
        self._log += make_move(self.table, seat, move)

    def outlook(self, seat: int) -> Outlook:
        memory = self._memories[seat]
        memory.read(
            cut(event, seat) if KINDS[event["type"]].secret else event
            for event in self._log[self._read[seat] :]
            if event["type"] in READERS
        )
        self._read[seat] = len(self._log)
        return Outlook(glance(self.table, seat), memory)
