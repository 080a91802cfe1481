"""The training loop. Each worker plays its own matches, and all nudge one shared network."""

import multiprocessing
import random
import signal
import time
from collections.abc import Iterator, Sequence
from ctypes import Array, c_float
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np

from games.bots.arena.entrants import load
from games.bots.hard.network import Network
from games.bots.training.optimiser import Soap
from games.bots.training.ppo import Batch, fresh_network, gradients
from games.bots.training.rollout import Rollout

DECISIONS_PER_STEP = 2048
STEPS_PER_ROUND = 4
EPOCHS = 2
# Each falls in a straight line from the first value to the second.
RATE = (2.2e-3, 3e-5)
CURIOSITY = (0.03, 0.004)
# Weights that have been trained before join those lines this far along.
RESUME_AT = 0.7
DECAY = 0.05
# The saved weights are a running mean of the learner's, which plays better than any one of them.
SMOOTHING = 0.03
PAST_SELVES = 12


class Course(NamedTuple):
    # Processor time for each worker.
    minutes: float
    # More sparring partners, named as in the arena.
    guests: Sequence[str]
    seed: int
    begins_at: float = 0.0


class Progress(NamedTuple):
    """Of one worker."""

    minutes: float
    matches: int
    # Wins against the scripted rivals since the last report, over a fair share of them.
    edge: float


type Shared = list[tuple[Array[c_float], tuple[int, ...]]]


def train(course: Course, start: Network | None, out: Path, workers: int) -> Iterator[Progress]:
    """Save and report after each minute."""
    course = course._replace(begins_at=RESUME_AT) if start else course
    start = start or fresh_network(np.random.default_rng(course.seed))
    shared = [
        (multiprocessing.RawArray(c_float, each.ravel().tolist()), each.shape)
        for each in start.layers
    ]
    others = [
        multiprocessing.Process(
            target=_assist, args=(course._replace(seed=course.seed + number), shared), daemon=True
        )
        for number in range(1, workers)
    ]
    for other in others:
        other.start()
    try:
        for smoothed, progress in _learn(course, shared):
            smoothed.save(out)
            yield progress
    finally:
        for other in others:
            other.terminate()


def _assist(course: Course, shared: Shared) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for _ in _learn(course, shared):
        pass


def _learn(course: Course, shared: Shared) -> Iterator[tuple[Network, Progress]]:
    random.seed(course.seed)
    rng = np.random.default_rng(course.seed)
    # No lock: steps are small and rarely meet, so one that is half lost does no harm.
    network = Network([np.frombuffer(array, np.float32).reshape(shape) for array, shape in shared])
    smoothed, selves = network.copy(), [network.copy()]
    optimisers = [Soap(layer.shape) for layer in network.layers]
    rollout = Rollout(network, [load(name) for name in course.guests], rng)
    began, spent, rounds = time.process_time(), 0.0, 0
    while spent < course.minutes:
        done = course.begins_at + (1 - course.begins_at) * spent / course.minutes
        rate, curiosity = (high + (low - high) * done for high, low in (RATE, CURIOSITY))
        rollout.past = random.choice(selves)
        batch = rollout.collect(DECISIONS_PER_STEP * STEPS_PER_ROUND)
        batch.advantages[:] /= batch.advantages.std()
        for _ in range(EPOCHS):
            for rows in np.array_split(rng.permutation(len(batch.actions)), STEPS_PER_ROUND):
                slopes = gradients(network, Batch._make(part[rows] for part in batch), curiosity)
                for layer, optimiser, slope in zip(network.layers, optimisers, slopes, strict=True):
                    layer -= rate * (optimiser.direction(slope) + DECAY * layer)
        rounds += 1
        for mean, layer in zip(smoothed.layers, network.layers, strict=True):
            mean += max(SMOOTHING, 1 / rounds) * (layer - mean)

        before, spent = spent, (time.process_time() - began) / 60
        if int(spent) > int(before) or spent >= course.minutes:
            selves = [*random.sample(selves, min(len(selves), PAST_SELVES - 1)), smoothed.copy()]
            yield smoothed, Progress(spent, rollout.matches, fmean(rollout.results or [0]))
            rollout.results.clear()
