"""Proximal policy optimisation, with the gradients written out."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.bots.hard.features import INPUTS, Floats
from games.bots.hard.network import (
    HAS_TRAIT,
    OUTPUTS,
    TRAITS,
    Mask,
    Network,
    policy,
    winning_chance,
)

HIDDEN = (256, 160, 128)
CLIP = 0.2
VALUE_WEIGHT = 6.0
# A fresh network mostly keeps its cards, so that its first matches reach an endgame.
FIRST_LEANINGS = {"draw": 2.0, "triple": -1.0, "theft with cat": 1.0, "give of cat": 2.0}


class Batch(NamedTuple):
    """Decisions, one to a row."""

    inputs: Floats
    offered: Mask
    actions: NDArray[np.intp]
    # The chance that the action had when it was taken.
    chances: Floats
    scripted: Floats
    advantages: Floats
    returns: Floats


def fresh_network(rng: np.random.Generator) -> Network:
    layers = []
    for inputs, outputs in pairwise((INPUTS, *HIDDEN, OUTPUTS)):
        layer = rng.normal(0, (2 / inputs) ** 0.5, (inputs + 1, outputs)).astype(np.float32)
        layer[-1] = 0
        layers.append(layer)
    layers[-1] *= 0.02
    for trait, leaning in FIRST_LEANINGS.items():
        layers[-1][-1, TRAITS.index(trait)] = leaning
    return Network(layers)


def gradients(network: Network, batch: Batch, curiosity: float) -> list[Floats]:
    """Of the clipped policy loss, less `curiosity` times the entropy, plus the value's log loss."""
    *below, outputs = network.activations(batch.inputs)
    rows = np.arange(len(outputs))
    chances = policy(outputs, batch.offered)
    ratio = chances[rows, batch.actions] / batch.chances
    clipped = np.where(batch.advantages > 0, ratio > 1 + CLIP, ratio < 1 - CLIP)
    push = np.where(clipped, 0, np.minimum(ratio, 3) * batch.advantages)
    logs = np.log(chances, out=np.zeros_like(chances), where=chances > 0)
    logs -= (chances * logs).sum(axis=1, keepdims=True)
    scores = chances * (push[:, None] + curiosity * logs)
    scores[rows, batch.actions] -= push

    miss = VALUE_WEIGHT * (winning_chance(outputs, batch.scripted) - batch.returns)
    error = np.column_stack([scores @ HAS_TRAIT.T, miss, miss * batch.scripted]) / len(rows)
    found: list[Floats] = []
    for layer, inputs in zip(network.layers[::-1], below[::-1], strict=True):
        found.append(np.vstack([inputs.T @ error, error.sum(axis=0)]))
        if inputs is not batch.inputs:
            error = error @ layer[:-1].T
            error *= inputs > 0
    return found[::-1]
