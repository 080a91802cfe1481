"""What the network is told. Training and serving both come through here.

Each reading has knots, and becomes one input for each gap between them, which rises from 0 to 1
across that gap. So "a second Defuse" is an input of its own. The weights depend on this order.
"""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from games.bots.hard.actions import STUFF, cheapest_five
from games.bots.hard.memory import DEFUSE, HELD, INDEX
from games.bots.hard.outlook import Outlook, Rival
from games.bots.scripted import WORTH, victim
from games.engine.cards import BOMBS, CATS
from games.engine.effects import kind_of

type Floats = NDArray[np.floating]
type Knots = tuple[float, ...]

FLAG = (0, 1)
CHANCE = (0, 0.05, 0.12, 0.25, 0.5, 0.99, 1)
_ACTIONS = ("attack", "targeted_attack", "skip", "reverse", "shuffle", "favor", "see_the_future")
_COUNTED = [INDEX[card] for card in (*_ACTIONS, "nope")]
_CATS = [INDEX[card] for card in CATS]
_ATTACK, _TARGETED, _SKIP, _REVERSE, _SHUFFLE, _FAVOR, _PEEK, _NOPE = _COUNTED
_WILD = INDEX["wild"]


def read(outlook: Outlook) -> list[float]:
    hidden = sum(outlook.memory.unseen) - outlook.memory.unseen[DEFUSE]
    mark, following, preceding = outlook.focus
    first = _rival(outlook, mark, hidden)
    second = first if following is mark else _rival(outlook, following, hidden)
    third = first if preceding is mark else _rival(outlook, preceding, hidden)
    return [
        *_table(outlook),
        *_hand(outlook),
        *_pile(outlook),
        *_burial(outlook),
        *_pending(outlook),
        *first,
        *second,
        *third[:_BRIEF],
    ]


_TABLE: list[Knots] = [
    *[FLAG] * 13,
    (1, 2, 3, 4, 6),  # turns owed
    (1, 2, 3, 4, 7),  # rivals
    (0, 1, 2, 4),  # bombs
    (0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 13, 17, 23, 32, 60),  # draw pile
    (0, 1, 2),  # Defuses that this seat has spent
    (0, 1, 2, 4, 8),  # the rivals' Defuses
    (0, 1, 2, 4),  # rivals without one
    (0, 4, 8, 16),  # their mean hand
]


def _table(outlook: Outlook) -> list[float]:
    match, rivals = outlook.match, outlook.rivals
    rules, table = match["rules"], match["table"]
    phase = table["phase"]
    defuses = bare = cards = 0.0
    for rival in rivals:
        defuses += rival.defuses
        bare += 1 - rival.protected
        cards += rival.cards
    return [
        rules["attacks"] == "stack",
        rules["nopes"] == "single",
        rules["pairs"] == "any",
        rules["triples"] != "off",
        rules["fives"] == "any",
        phase == "window",
        phase == "give",
        phase == "bury",
        table["turn"] == outlook.me,
        table["turn"] == rivals[-1].seat,
        table["attacked"],
        table["deck"] % 2,
        outlook.focus[0] is rivals[0],
        table["turns_owed"],
        len(rivals),
        table["bombs"],
        table["deck"],
        match["seats"][outlook.me]["defused"],
        defuses,
        bare,
        cards / len(rivals),
    ]


_FEW = (0, 1, 2, 4)
_HAND: list[Knots] = [
    *(_FEW, (0, 2), _FEW, (0, 2), _FEW, _FEW, _FEW, (0, 1, 2, 3, 5)),  # _COUNTED
    (0, 1, 2, 3, 4, 6),  # Defuses
    (0, 1, 2, 3, 5, 8, 12, 20),  # cards
    (0, 1, 2, 3, 5, 8),  # ways not to draw
    (0, 1, 3),  # wilds
    (0, 1, 3, 5),  # lone cats
    (0, 1, 2, 4),  # pairs of cats
    (0, 1, 2),  # triples of cats
    (0, 8),  # unseen cats that would make a pair
    (0, 4),  # and a triple
    (0, 0.2, 0.5, 1),  # the chance that a pair takes a Defuse from this hand
    (0, 5, 12, 30),  # what a five would cost
    FLAG,  # a Defuse is in the discard pile
]


def _hand(outlook: Outlook) -> list[float]:
    you, unseen = outlook.match["you"], outlook.memory.unseen
    hand, held = you["hand"], [0] * len(HELD)
    for card in hand:
        held[INDEX[card]] += 1
    lone = pairs = triples = 0
    for_pair = for_triple = 0.0
    for cat in _CATS:
        if count := held[cat]:
            lone += count % 2
            pairs += count // 2
            triples += count // 3
            for_pair += unseen[cat] * (count % 2)
            for_triple += unseen[cat] * (count == 2)
    five = 0
    if you["options"] and "cards" in you["options"][-1].get("choose", ()):
        five = sum(WORTH[card] for card in cheapest_five(you["options"][-1], hand))
    return [
        held[_ATTACK] + held[_TARGETED],
        held[_TARGETED],
        held[_SKIP] + held[_REVERSE],
        held[_REVERSE],
        held[_SHUFFLE],
        held[_FAVOR],
        held[_PEEK],
        held[_NOPE],
        held[DEFUSE],
        len(hand),
        held[_ATTACK] + held[_TARGETED] + held[_SKIP] + held[_REVERSE],
        held[_WILD],
        lone,
        pairs,
        triples,
        for_pair,
        for_triple,
        held[DEFUSE] / max(1, len(hand)),
        five,
        "defuse" in outlook.match["table"]["discard"],
    ]


_PILE: list[Knots] = [
    CHANCE,  # the risk by counting
    (0, 0.1, 0.3, 1),  # the chance that the top card ends this seat's match
    (0, 1, 2, 3),  # cards known to be safe, from the top
    (0, 1, 2, 3, 4, 5, 6, 7, 12, 30),  # 1 + the depth of the first known bomb, or 0
    *[FLAG] * 6,
    *[(0, 7, 12)] * 3,  # the worth of the next three cards
    (0, 1, 2, 4),  # unseen Defuses
    (0, 0.15, 0.5),  # the chance of drawing one
    *[(0, 1, 5)] * 2,  # unseen Nopes and Attacks
    *[(0, 5)] * 4,  # unseen Skips, Shuffles, Favors and peeks
]


def _pile(outlook: Outlook) -> list[float]:
    table, you, memory = outlook.match["table"], outlook.match["you"], outlook.memory
    unseen, risk = memory.unseen, you["risk"]
    safe, depth, bomb = 0, -1, None
    for known in you["known"]:
        if known["card"] in BOMBS:
            depth, bomb = known["position"], known["card"]
            break
        safe += known["position"] == safe
    # Who would draw that bomb if every seat just drew: 0 is the seat on turn.
    owed, alive = table["turns_owed"] - (table["phase"] == "bury"), len(outlook.rivals) + 1
    meets = -1 if depth < 0 else max(0, depth - owed + 1) % alive
    turn = table["turn"]
    mine = 0 if turn == outlook.me else alive - 1 - [r.seat for r in outlook.rivals].index(turn)
    worth = [WORTH[card] for card in memory.coming[:3]]
    spares = unseen[DEFUSE] - sum(
        r.defuses - memory.seats[r.seat].traced[DEFUSE] for r in outlook.rivals
    )
    return [
        risk,
        table["face_up_on_top"] or risk * ("defuse" not in you["hand"]),
        safe,
        depth + 1,
        meets == mine,
        meets == (mine + 1) % alive,
        bomb == "imploding_kitten" or table["burying"] == "imploding_kitten",
        table["face_up_in_deck"],
        table["face_up_on_top"],
        outlook.match["rules"]["imploding"],
        *worth,
        *[0] * (3 - len(worth)),
        unseen[DEFUSE],
        spares / max(1, table["deck"] - len(memory.coming)),
        unseen[_NOPE],
        unseen[_ATTACK] + unseen[_TARGETED],
        unseen[_SKIP] + unseen[_REVERSE],
        unseen[_SHUFFLE],
        unseen[_FAVOR],
        unseen[_PEEK],
    ]


_BURIAL: list[Knots] = [
    (0, 0.25, 0.5, 0.7, 1),  # the risk, given the burier's habits
    (0, 1, 2, 3, 4, 8),  # 1 + the draws since another seat's burial, or 0
    *[FLAG] * 4,
    *[(0, 1, 2)] * 4,  # dodges of the top card, and the table's habits
]


def _burial(outlook: Outlook) -> list[float]:
    memory, you = outlook.memory, outlook.match["you"]
    buried = outlook.match["table"]["buried"]
    theirs = buried is not None and buried["seat"] != outlook.me
    own = memory.seats[outlook.me]
    on_top, deeper = -own.on_top, -own.deeper
    for dossier in memory.seats:
        on_top += dossier.on_top
        deeper += dossier.deeper
    risk = you["risk"]
    unsure = 0 < risk < 1
    if trapped := theirs and memory.trap == 0 and unsure:
        risk = max(risk, memory.trap_chance)
    return [
        risk,
        buried["draws_since"] + 1 if theirs and unsure else 0,
        trapped,
        theirs and bool(memory.trap),
        buried is not None and not theirs,
        buried is not None and not buried["draws_since"],
        memory.knowing_dodges * unsure,
        memory.blind_dodges * unsure,
        on_top,
        deeper,
    ]


_KINDS = ("attack", "skip", "shuffle", "see_the_future", "favor", "pair", "triple", "five")
_PENDING: list[Knots] = [FLAG] * (len(_KINDS) + 6)
_NOTHING_PENDING = [0.0] * len(_PENDING)


def _pending(outlook: Outlook) -> list[float]:
    match = outlook.match
    play = match["table"]["pending"]
    if play is None:
        return _NOTHING_PENDING
    kind = kind_of(play["cards"])
    kind = STUFF.get(kind, kind)
    hit = victim(match) == outlook.me
    return [
        *[kind == each for each in _KINDS],
        hit,
        len(play["nopes"]) % 2,
        len(play["nopes"]) > 1,
        play["card"] == "defuse",
        hit and play["card"] in match["you"]["hand"],
        hit and kind == "pair" and "defuse" in match["you"]["hand"],
    ]


_RIVAL: list[Knots] = [
    (0, 1, 2, 3, 5, 8, 14),  # cards
    (0, 0.5, 1, 2, 3, 5),  # Defuses
    (0, 0.5, 1),  # the chance of at least one
    (0, 0.2, 0.5, 1),  # the chance that a pair takes one
    *[(0, 0.5, 1, 2, 4)] * 3,  # Attacks, Skips and Nopes
    (0, 1, 3),  # cards that it has looked at
    FLAG,  # it buried the last bomb
    (0, 0.3, 0.6, 1.2),  # plays for each draw
    (0, 1, 3, 8),  # cards gained since it let a play hurt it
    (0, 1, 3, 8),  # and since it drew a bomb
    *[(0, 1, 3)] * 4,  # Shuffles, Favors, peeks and cats
    *[(0, 1, 2)] * 3,  # traced Defuses, Nopes and ways not to draw
    (0, 1, 3, 10),  # unknown cards
    (0, 4, 16),  # cards drawn unseen
    (0, 2),  # Defuses spent
]
# The seat before this one is told of by the first readings only.
_BRIEF = 10


def _rival(outlook: Outlook, rival: Rival, hidden: float) -> list[float]:
    memory = outlook.memory
    dossier, unseen = memory.seats[rival.seat], memory.unseen
    traced = dossier.traced
    share = rival.unknown / hidden if hidden > 0.01 else 0.0
    attack, targeted, skip, reverse, shuffle, favor, peek, nope = [
        traced[index] + unseen[index] * share for index in _COUNTED
    ]
    dodges = attack + targeted + skip + reverse
    return [
        rival.cards,
        rival.defuses,
        rival.protected,
        rival.defuses / max(1, rival.cards),
        attack + targeted,
        skip + reverse,
        nope,
        dossier.sees,
        memory.burier == rival.seat,
        dossier.plays / (dossier.draws + 1),
        dossier.since_hurt,
        dossier.since_bomb,
        shuffle,
        favor,
        peek,
        rival.cards - rival.defuses - dodges - shuffle - favor - peek - nope,
        traced[DEFUSE],
        traced[_NOPE],
        traced[_ATTACK] + traced[_TARGETED] + traced[_SKIP] + traced[_REVERSE],
        rival.unknown,
        dossier.blind,
        outlook.match["seats"][rival.seat]["defused"],
    ]


KNOTS = [*_TABLE, *_HAND, *_PILE, *_BURIAL, *_PENDING, *_RIVAL, *_RIVAL, *_RIVAL[:_BRIEF]]
_GAPS = [(column, *gap) for column, knots in enumerate(KNOTS) for gap in pairwise(knots)]
_COLUMNS = np.array([column for column, _, _ in _GAPS])
_LOWS = np.array([low for _, low, _ in _GAPS], np.float32)
_SLOPES = np.array([1 / (high - low) for _, low, high in _GAPS], np.float32)
INPUTS = len(_GAPS)


def encode(readings: list[list[float]]) -> Floats:
    inputs: Floats = np.array(readings, np.float32).take(_COLUMNS, axis=1)
    inputs -= _LOWS
    inputs *= _SLOPES
    return inputs.clip(0, 1, out=inputs)
