"""A small network that scores the actions and tells the chance of winning."""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from games.bots.hard.actions import ACTIONS, Action
from games.bots.hard.features import INPUTS, Floats

type Mask = NDArray[np.bool_]


def _traits(action: Action) -> set[str]:
    kind, what, aim, wanted = action
    traits = {kind, f"{kind} of {what}", f"{kind} at {aim}", f"{kind} for {wanted}"}
    if kind in ("pair", "triple"):
        traits |= {f"theft with {what}", f"theft at {aim}"}
    return {trait for trait in traits if not trait.endswith((" ", "None"))}


# An action's score is the sum of its traits', so a rare triple learns from the common ones.
TRAITS = sorted({trait for action in ACTIONS for trait in _traits(action)})
HAS_TRAIT = np.array([[trait in _traits(each) for each in ACTIONS] for trait in TRAITS], np.float32)
# Two more outputs: the log-odds of beating equals, and what scripted rivals add to them.
OUTPUTS = len(TRAITS) + 2
_BYTES = len(ACTIONS) // 8 + 1


class BadWeights(Exception):
    pass


@dataclass
class Network:
    # Each layer's last row is its bias.
    layers: list[Floats]

    @classmethod
    def load(cls, path: Path) -> Network:
        try:
            with np.load(path, allow_pickle=False) as arrays:
                layers = [arrays[name].astype(np.float32) for name in arrays.files]
        except OSError as error:
            raise BadWeights(f"{path} cannot be read: {error.strerror}.") from None
        except EOFError, TypeError, ValueError, BadZipFile:
            raise BadWeights(f"{path} is not a file of weights.") from None
        sizes = [INPUTS, *(layer.shape[-1] for layer in layers[:-1]), OUTPUTS]
        if [layer.shape for layer in layers] != [(a + 1, b) for a, b in pairwise(sizes)]:
            raise BadWeights(f"{path} is not for this release's inputs and actions.")
        return cls(layers)

    def save(self, path: Path) -> None:
        partial = path.with_suffix(".partial")
        with partial.open("wb") as file:
            np.savez_compressed(file, *(layer.astype(np.float16) for layer in self.layers))
        partial.replace(path)

    def copy(self) -> Network:
        return Network([layer.copy() for layer in self.layers])

    def activations(self, inputs: Floats) -> list[Floats]:
        """The inputs, every hidden layer and the outputs, with one row for each position."""
        found = [inputs]
        for layer in self.layers:
            summed = found[-1] @ layer[:-1]
            summed += layer[-1]
            found.append(summed if layer is self.layers[-1] else np.maximum(summed, 0, out=summed))
        return found

    def outputs(self, inputs: Floats) -> Floats:
        return self.activations(inputs)[-1]


def unpack(offers: list[int]) -> Mask:
    packed = np.frombuffer(b"".join(offer.to_bytes(_BYTES, "little") for offer in offers), np.uint8)
    bits = np.unpackbits(packed.reshape(-1, _BYTES), axis=1, count=len(ACTIONS), bitorder="little")
    return bits.view(np.bool_)


def policy(outputs: Floats, offered: Mask, temperature: Floats | float = 1.0) -> Floats:
    """The chance of taking each action."""
    scores = np.where(offered, outputs[:, :-2] @ HAS_TRAIT, np.float32(-np.inf))
    scores -= scores.max(axis=1, keepdims=True)
    scores /= temperature
    chances: Floats = np.exp(scores, out=np.zeros_like(scores), where=offered)
    chances /= chances.sum(axis=1, keepdims=True)
    return chances


def pick(chances: Floats, rolls: NDArray[np.float64]) -> NDArray[np.intp]:
    """An action for each row, from a roll in [0, 1)."""
    ladder = chances.cumsum(axis=1)
    picks: NDArray[np.intp] = (ladder > (rolls * ladder[:, -1])[:, None]).argmax(axis=1)
    return picks


def winning_chance(outputs: Floats, scripted: Floats | float) -> Floats:
    """`scripted` is the share of the rivals that play by rules of thumb."""
    chance: Floats = 0.5 + 0.5 * np.tanh((outputs[:, -2] + scripted * outputs[:, -1]) / 2)
    return chance
