"""A seat's document and memory, put together: who probably holds what, and who matters now."""

from typing import NamedTuple

from games.bots.hard.memory import DEFUSE, Memory
from games.bots.scripted import Match


class Rival(NamedTuple):
    seat: int
    cards: int
    # How many of its cards are neither traced nor expected to be spare Defuses.
    unknown: float
    defuses: float
    # The chance that it holds at least one Defuse.
    protected: float


class Outlook:
    __slots__ = ("focus", "match", "me", "memory", "rivals")

    def __init__(self, match: Match, memory: Memory) -> None:
        self.match, self.memory = match, memory
        me = self.me = memory.me
        table, seats = match["table"], match["seats"]
        order = seats[me + 1 :] + seats[:me]
        spares = memory.unseen[DEFUSE]
        places = table["deck"] - table["bombs"] - len(memory.coming)
        for dossier in memory.seats:
            places += dossier.blind

        # In the order of play, from the seat after this one.
        self.rivals: list[Rival] = []
        for seat in order[:: table["direction"]]:
            if seat["alive"]:
                dossier, cards = memory.seats[seat["seat"]], seat["cards"]
                untraced = max(0.0, cards - sum(dossier.traced))
                share = min(1.0, dossier.blind / places) if places > 0 else 0.0
                drawn, sure = min(untraced, spares * share), dossier.traced[DEFUSE]
                bare = (1 - sure) * (1 - share) ** spares if sure < 1 else 0.0
                self.rivals.append(
                    Rival(seat["seat"], cards, untraced - drawn, sure + drawn, 1 - bare)
                )
        # The three rivals that the network is told of, and can aim at.
        self.focus = (self._mark(), self.rivals[0], self.rivals[-1])

    def _mark(self) -> Rival:
        """The other party to a pending play, or else the best seat to rob of a Defuse."""
        if len(self.rivals) == 1:
            return self.rivals[0]
        if play := self.match["table"]["pending"]:
            party = play["nopes"][-1] if play["nopes"] else play["seat"]
            for rival in self.rivals:
                if rival.seat == party:
                    return rival
        return max(self.rivals, key=_loot)


def _loot(rival: Rival) -> float:
    return rival.defuses / rival.cards if rival.cards else -1
