"""Skill from finishing places, by openskill's Plackett-Luce model."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

# Fewer rated matches than this say little, in a game with so much luck.
PROVISIONAL_BELOW = 10

# In points, on about Elo's scale. The library's defaults suit games of skill: here they would take
# one lucky draw for proof of it, so `beta`, the luck in a match, outweighs `sigma`.
_MODEL = PlackettLuce(mu=1200, sigma=100, beta=125, tau=1)


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def points(self) -> int:
        """A cautious estimate, so that one lucky win tops no leaderboard. It starts at 1000."""
        return round(self.mu - 2 * self.sigma)

    def changed(self, mu_change: float, sigma_factor: float, sign: int) -> Skill:
        """With a match's effect added (1) or taken back (-1)."""
        return Skill(self.mu + sign * mu_change, self.sigma * sigma_factor**sign)


def rate(skills: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
    """The skills after a match. The lowest rank won, and equal ranks tied."""
    teams = [[_MODEL.rating(*skill)] for skill in skills]
    return [Skill(new.mu, new.sigma) for (new,) in _MODEL.rate(teams, ranks=[*ranks])]
