"""What a move cost, beside the one that `hard` would have made."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from statistics import fmean, stdev

from games.bots.hard import player
from games.bots.hard.sitting import Sitting
from games.coach.analysis.imagining import Position, imagine
from games.engine.options import Move

# Both moves are played on for this many draws, and the network judges what has come of them.
DRAWS_AHEAD = 3
# How many moves stay in each round of weighing, and at how many tables each is tried.
ROUNDS = ((200, 24), (12, 96), (5, 400))
# A move is a mistake if it cost this much, and this many standard errors above nothing.
CLEAR_COST, CLEAR_ERRORS = 0.03, 3


@dataclass
class Disagreement:
    position: Position
    played: Move
    better: Move
    # At each table tried, the chance after the better move less that after the played one.
    losses: list[float] = field(default_factory=list)

    @property
    def cost(self) -> float:
        """The mean loss, shrunk by how unsure it is."""
        mean, error = self.estimate()
        return mean**3 / (mean**2 + error**2) if mean > 0 else 0.0

    @property
    def is_mistake(self) -> bool:
        mean, error = self.estimate()
        return (
            self.cost >= CLEAR_COST
            and mean >= CLEAR_ERRORS * error
            and len(self.losses) > ROUNDS[0][1]
        )

    def estimate(self) -> tuple[float, float]:
        if not self.losses:
            return 0.0, 0.0
        return fmean(self.losses), stdev(self.losses) / math.sqrt(len(self.losses))

    def try_out(self, tables: int, ahead: int = DRAWS_AHEAD) -> None:
        seat = self.position.own.me
        sittings = []
        for _ in range(tables):
            imagined = imagine(self.position)
            for move in (self.better, self.played):
                sittings.append(imagined.sitting())
                sittings[-1].move(seat, move)
        draws = [ahead - (move["type"] == "draw") for move in (self.better, self.played)]
        _play_on(sittings, draws * tables)
        chances = _chances(sittings, seat)
        self.losses += [
            better - played for better, played in zip(chances[::2], chances[1::2], strict=True)
        ]


def weigh(disagreements: Iterable[Disagreement]) -> None:
    """Try each a little, and those that may be dear a lot."""
    # The last moves of a match matter most, should there be too many to try.
    staying = [*disagreements][::-1]
    for count, tables in ROUNDS:
        staying = staying[:count]
        for each in staying:
            each.try_out(tables)
        staying = [each for each in staying if _at_most(each) >= CLEAR_COST]
        staying.sort(key=_at_most, reverse=True)


def _at_most(disagreement: Disagreement) -> float:
    mean, error = disagreement.estimate()
    return mean + 2 * error


def _play_on(sittings: list[Sitting], draws_left: list[int]) -> None:
    while asked := [
        (index, seat)
        for index, sitting in enumerate(sittings)
        if draws_left[index] and (seat := sitting.next_to_move()) is not None
    ]:
        moves = player.moves([sittings[index].outlook(seat) for index, seat in asked])
        for (index, seat), move in zip(asked, moves, strict=True):
            sittings[index].move(seat, move)
            draws_left[index] -= move["type"] == "draw"


def _chances(sittings: list[Sitting], seat: int) -> list[float]:
    places = [sitting.table.places[seat] for sitting in sittings]
    going = [each.outlook(seat) for each, place in zip(sittings, places, strict=True) if not place]
    judged = iter(player.winning_chances(going) if going else ())
    return [float(place == 1) if place else next(judged) for place in places]
