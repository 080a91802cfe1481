"""Tables that a seat could be sitting at, for all that it knows and remembers."""

import random
from collections import Counter
from typing import NamedTuple

from games.bots.hard.memory import HELD, Memory
from games.bots.hard.sitting import Sitting
from games.bots.offline import QuickChance
from games.engine.cards import BOMBS, Card
from games.engine.orders import default_orders
from games.engine.table import Table

# How often a seat that has seen the top card, and avoids it, is avoiding a bomb.
HONEST_DODGES = 0.8


class Position(NamedTuple):
    table: Table
    # The reviewed seat's memory, and a spectator's, which is all that rivals are known to know.
    own: Memory
    public: Memory

    def sitting(self) -> Sitting:
        """Play on from here, with every rival remembering what this table gives it."""
        table = self.table.copy()
        table.chance = QuickChance(b"")
        memories = [self.public] * len(table.hands)
        for seat in table.living:
            memory = memories[seat] = (self.own if seat == self.own.me else self.public).copy()
            if seat != self.own.me:
                memory.sit_down(seat, table.hands[seat], table.deck[: memory.seats[seat].sees])
        return Sitting(table, memories)


def imagine(position: Position) -> Position:
    """Deal the hidden cards afresh. Where they really lie plays no part."""
    table, memory = position.table.copy(), position.own
    rivals = [seat for seat in table.living if seat != memory.me]
    hidden = Counter(table.deck + [card for seat in rivals for card in table.hands[seat]])
    bombs = [bomb for bomb in sorted(BOMBS) for _ in range(hidden.pop(bomb, 0))]
    hidden -= Counter(memory.coming)

    pile = memory.coming + _deal_hands(table, memory, rivals, hidden)
    graves = _place_bombs(table, memory, bombs)
    for place in sorted(graves):
        pile.insert(place, graves[place])
    table.deck = pile

    table.orders = [default_orders() for _ in table.hands]
    table.known = [known if seat == memory.me else {} for seat, known in enumerate(table.known)]
    for seat in rivals:
        table.known[seat] = dict(enumerate(pile[: memory.seats[seat].sees]))
        if seat == memory.burier and graves:
            place = memory.trap if memory.trap in graves else random.choice([*graves])
            table.known[seat][place] = graves[place]
    return position._replace(table=table)


def _deal_hands(
    table: Table, memory: Memory, rivals: list[int], hidden: Counter[Card]
) -> list[Card]:
    """Give the rivals new hands, and return the cards left for the draw pile."""
    room = {seat: len(table.hands[seat]) for seat in rivals}
    hands: dict[int, list[Card]] = {seat: [] for seat in rivals}

    def give(seat: int, card: Card) -> None:
        if room[seat] and hidden[card]:
            hands[seat].append(card)
            room[seat] -= 1
            hidden[card] -= 1

    traces = [
        (seat, card, count)
        for seat in rivals
        for card, count in zip(HELD, memory.seats[seat].traced, strict=True)
        if count
    ]
    # Certainties first, so that a guess cannot take their place.
    for seat, card, count in traces:
        for _ in range(int(count)):
            give(seat, card)
    for seat, card, count in traces:
        if random.random() < count % 1:
            give(seat, card)

    # A spare Defuse started in the draw pile, so only a seat that drew unseen can hold one.
    slots, pile = hidden.total() - sum(room.values()), list[Card]()
    for _ in range(hidden["defuse"]):
        weights: list[float] = [slots - len(pile)]
        weights += [bool(room[seat]) * (memory.seats[seat].blind + 1e-9) for seat in rivals]
        holder = random.choices([None, *rivals], weights)[0]
        if holder is None:
            pile.append("defuse")
            hidden["defuse"] -= 1
        else:
            give(holder, "defuse")

    rest = sorted(hidden.elements())
    random.shuffle(rest)
    for seat in rivals:
        table.hands[seat] = sorted(hands[seat] + [rest.pop() for _ in range(room[seat])])
    pile += rest
    random.shuffle(pile)
    return pile


def _place_bombs(table: Table, memory: Memory, bombs: list[Card]) -> dict[int, Card]:
    known = table.known[memory.me].copy()
    face_up = "imploding_kitten" if table.face_up else None
    if table.deck[:1] == [face_up]:
        known[0] = table.deck[0]
    graves = {place: card for place, card in sorted(known.items()) if card in BOMBS}
    for bomb in graves.values():
        bombs.remove(bomb)
    free = [place for place in range(len(table.deck)) if place not in known]
    random.shuffle(free)

    suspect, chance = (0, HONEST_DODGES) if memory.knowing_dodges else (None, 0.0)
    if suspect is None and memory.burier != memory.me:
        suspect, chance = memory.trap, memory.trap_chance
    if bombs and suspect is not None and suspect in free and len(bombs) < len(free):
        free.remove(suspect)
        if random.random() < max(chance, len(bombs) / (len(free) + 1)):
            free.insert(0, suspect)
        else:
            free.append(suspect)

    random.shuffle(bombs)
    # All would see a face-up card on top, so it picks its place first, from the others.
    if face_up in bombs:
        place = next(place for place in free[len(bombs) - 1 :: -1] + free if place)
        free.remove(place)
        bombs.remove(face_up)
        graves[place] = face_up
    return graves | dict(zip(free, bombs, strict=False))
