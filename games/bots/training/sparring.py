"""The tables that training deals: which rules, how many seats, and against whom."""

import random
from collections.abc import Sequence

from games.bots import scripted
from games.bots.roster import Bot
from games.bots.scripted import ATTACKS, DODGES, Style
from games.engine.effects import THEFTS
from games.engine.rules import OPTIONS, PRESETS, Rules, choose_rules


def random_table() -> tuple[Rules, int]:
    """Mostly the tables that people choose, and now and then any other."""
    if random.random() < 0.75:
        # A larger table has more luck in it, so it takes more matches to learn from.
        preset = random.choice(("classic", "classic", "modern"))
        return PRESETS[preset], random.choices((2, 3, 4), (3, 1, 6))[0]
    preset = random.choice(("advanced", "advanced", "party", "party", "classic", "modern"))
    changes = {name: random.choice(OPTIONS[name]) for name in OPTIONS if random.random() < 0.15}
    rules = choose_rules(preset, **changes | {"imploding": random.random() < 0.5})
    seats = range(2, rules.max_seats + 1)
    return rules, random.choices(seats, [1 / count for count in seats])[0]


def random_style() -> Style:
    roll = random.uniform
    peek, dodge = roll(0, 0.25), roll(0.08, 0.5)
    return Style(
        peek_at=(peek, peek + roll(0, 0.2)),
        dodge_at=(dodge, min(1, dodge + roll(0, 0.6))),
        suspicion=random.choice((0, 0.3, 0.6, 0.9)),
        steals_below=random.choice(((99, 99), (99, 99), (4, 8), (2, 4), (6, 12))),
        spends=random.choice((2, 2, 3, 4)),
        nopes=random.choice(((*ATTACKS, *THEFTS), (*DODGES, *THEFTS), (*DODGES, "pair", "triple"))),
        nope_at=random.choice((0, 0, 0.3, 0.6)),
        buries_on_top=random.choice((1, 1, 0.8, 0.5, 0)),
        lapses=random.choice((0, 0, 0, 0.05, 0.15)),
    )


def scripted_rivals(count: int, guests: Sequence[Bot]) -> list[Bot]:
    roll = random.random()
    if guests and roll < 0.6:
        return [random.choice(guests)] * count
    if roll > 0.9:
        return random.choices(
            (scripted.normal, scripted.easy, scripted.at_random), (5, 3, 1), k=count
        )
    return [random_style() for _ in range(count)]
