"""Many matches played side by side, so that one pass of the network answers them all."""

import random
from collections.abc import Generator, Sequence
from typing import Any, NamedTuple

import numpy as np

from games.bots.hard import features
from games.bots.hard.actions import move_for, offered
from games.bots.hard.features import Floats
from games.bots.hard.memory import Memory
from games.bots.hard.network import Mask, Network, pick, policy, unpack, winning_chance
from games.bots.hard.sitting import Sitting
from games.bots.offline import QuickChance, glance
from games.bots.roster import Bot
from games.bots.training.ppo import Batch
from games.bots.training.sparring import random_table, scripted_rivals
from games.engine.deal import deal
from games.engine.orders import default_orders

TABLES = 160
# The shares of the matches against scripted rivals and against a past self. The rest is self-play.
SCRIPTED, PAST = 0.72, 0.05
# How far a result reaches back through a seat's decisions, beside the network's own estimates.
TRACE = 0.65
# How often a seat is asked for its chance alone, so that the coach can tell it after any move.
ASIDES = 0.15


class Question(NamedTuple):
    readings: list[float]
    offer: int
    scripted: float
    past: bool


class Answer(NamedTuple):
    inputs: Floats
    offered: Mask
    action: int
    chance: float
    value: float


class Rollout:
    def __init__(self, network: Network, guests: Sequence[Bot], rng: np.random.Generator) -> None:
        self.network, self.past, self.guests, self.rng = network, network.copy(), guests, rng
        self.matches = 0
        # The learner's result in each match against scripted rivals, over its fair share.
        self.results: list[float] = []
        self._rows: list[tuple[Any, ...]] = []
        self._tables = [self._play_forever() for _ in range(TABLES)]
        self._questions = [next(table) for table in self._tables]

    def collect(self, size: int) -> Batch:
        """At least this many decisions, from matches that have ended."""
        while len(self._rows) < size:
            answers = self._answer()
            self._questions = [
                table.send(answer) for table, answer in zip(self._tables, answers, strict=True)
            ]
        inputs, masks, actions, *numbers = zip(*self._rows, strict=True)
        self._rows = []
        return Batch(
            np.array(inputs), np.array(masks), np.array(actions), *np.array(numbers, np.float32)
        )

    def _answer(self) -> list[Answer]:
        readings, offers, scripted, past = zip(*self._questions, strict=True)
        inputs, masks = features.encode([*readings]), unpack([*offers])
        outputs = self.network.outputs(inputs)
        if (old := np.array(past)).any():
            outputs[old] = self.past.outputs(inputs[old])
        chances = policy(outputs, masks)
        actions = pick(chances, self.rng.random(TABLES))
        taken = chances[np.arange(TABLES), actions]
        values = winning_chance(outputs, np.array(scripted, np.float32))
        return [
            *map(
                Answer,
                inputs,
                masks,
                actions.tolist(),
                taken.tolist(),
                values.tolist(),
                strict=True,
            )
        ]

    def _play_forever(self) -> Generator[Question, Answer]:
        while True:
            yield from self._play()
            self.matches += 1

    def _play(self) -> Generator[Question, Answer]:
        rules, seats = random_table()
        roll = random.random()
        scripted = roll < SCRIPTED
        rivals = dict(enumerate(scripted_rivals(seats - 1, self.guests), 1)) if scripted else {}
        learners = range(1 if roll < SCRIPTED + PAST else seats)
        table = deal(rules, QuickChance(b""), [default_orders() for _ in range(seats)])
        sitting = Sitting(table, [Memory(seat, seats, rules) for seat in range(seats)])
        decisions: list[list[Answer]] = [[] for _ in learners]

        while (seat := sitting.next_to_move()) is not None:
            if len(learners) == 1 and table.places[0]:
                break
            if seat in rivals:
                move = rivals[seat](glance(table, seat), [])
            else:
                outlook = sitting.outlook(seat)
                offer = offered(outlook)
                action = offer.bit_length() - 1
                if offer.bit_count() > 1:
                    learns = seat in learners
                    answer = yield Question(features.read(outlook), offer, scripted, not learns)
                    action = answer.action
                    if learns:
                        decisions[seat].append(answer)
                move = move_for(outlook, action)
            sitting.move(seat, move)
            if not scripted and random.random() < ASIDES:
                onlooker = random.choice(learners)
                if table.places[onlooker] is None:
                    readings = features.read(sitting.outlook(onlooker))
                    decisions[onlooker].append((yield Question(readings, 1, scripted, False)))

        for seat in learners:
            self._credit(decisions[seat], table.places[seat] == 1, scripted)
        if scripted:
            self.results.append(seats * (table.places[0] == 1))

    def _credit(self, decisions: list[Answer], won: bool, scripted: bool) -> None:
        target = float(won)
        for inputs, mask, action, chance, value in reversed(decisions):
            self._rows.append((inputs, mask, action, chance, scripted, target - value, target))
            if mask.sum() > 1:
                target = TRACE * target + (1 - TRACE) * value
