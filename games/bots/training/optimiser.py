"""SOAP: Adam in the eigenbasis of a layer's gradients.

Matches are dear and the layers are small, so it pays to spend more on each step than Adam does.
"""

import numpy as np

from games.bots.hard.features import Floats

MOMENTUM = 0.9
MEMORY = 0.99
STEPS_PER_BASIS = 40


class Soap:
    def __init__(self, shape: tuple[int, ...]) -> None:
        self.steps = 0
        self.spreads = [np.zeros((size, size), np.float32) for size in shape]
        self.left, self.right = (np.eye(size, dtype=np.float32) for size in shape)
        self.mean: Floats = np.zeros(shape, np.float32)
        self.square = np.zeros(shape, np.float32)

    def direction(self, gradient: Floats) -> Floats:
        for spread, side in zip(self.spreads, (gradient, gradient.T), strict=True):
            spread *= MEMORY
            spread += side @ side.T
        if self.steps % STEPS_PER_BASIS == 0 or self.steps in (2, 5, 10, 20):
            mean = self.left @ self.mean @ self.right.T
            self.left, self.right = (np.linalg.eigh(spread)[1] for spread in self.spreads)
            self.mean = self.left.T @ mean @ self.right
        self.steps += 1
        turned = self.left.T @ gradient @ self.right
        self.mean += (1 - MOMENTUM) * (turned - self.mean)
        self.square += (1 - MEMORY) * (turned * turned - self.square)
        scale = np.sqrt(self.square / (1 - MEMORY**self.steps)) + 1e-7
        # The first bases are poor, so the first steps are short.
        step: Floats = self.left @ (self.mean / scale) @ self.right.T * min(1, self.steps / 50)
        return step
