"""Where the points of a rating plot go, in percent of its box."""

import math
from typing import NamedTuple

_GRID = 50


class Plot(NamedTuple):
    low: int
    high: int
    # For an SVG polyline.
    points: str


def plot(ratings: list[int]) -> Plot:
    """Two or more ratings, evenly spaced, between round numbers."""
    low = (math.ceil(min(ratings) / _GRID) - 1) * _GRID
    high = (max(ratings) // _GRID + 1) * _GRID
    across, up = 100 / (len(ratings) - 1), 100 / (high - low)
    points = (f"{n * across:.1f},{(high - rating) * up:.1f}" for n, rating in enumerate(ratings))
    return Plot(low, high, " ".join(points))
