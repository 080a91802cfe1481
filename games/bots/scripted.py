"""Rules of thumb. One player with dials makes `easy`, `normal` and the sparring partners."""

import random
from dataclasses import dataclass
from typing import Any

from games.engine.cards import CATS, Card, cheapest
from games.engine.effects import THEFTS, kind_of
from games.engine.events import Event
from games.engine.options import FIVE, Move, Option

type Match = dict[str, Any]

WORTH = dict.fromkeys(CATS, 1) | {
    "wild": 2,
    "favor": 3,
    "shuffle": 4,
    "see_the_future": 4,
    "reverse": 5,
    "skip": 5,
    "nope": 6,
    "attack": 7,
    "targeted_attack": 7,
    "defuse": 12,
}
ATTACKS = ("attack", "targeted_attack")
DODGES = ("skip", "reverse", *ATTACKS)


@dataclass(frozen=True, slots=True)
class Style:
    """Each pair of risks is the least at which it acts: without a Defuse, then with one."""

    peek_at: tuple[float, float] = (0.15, 0.3)
    dodge_at: tuple[float, float] = (0.35, 1.0)
    # How likely it takes a freshly buried bomb to be on top.
    suspicion: float = 0.6
    # It steals once the target holds at most this many cards, or the draw pile is this short.
    steals_below: tuple[int, int] = (99, 99)
    # The dearest card that it lays in a combo.
    spends: int = 4
    nopes: tuple[str, ...] = (*DODGES, "pair", "triple")
    # It keeps its Nopes against a dodge that hands it less risk than this.
    nope_at: float = 0.3
    buries_on_top: float = 0.8
    # How often it forgets its plan, and just draws or passes.
    lapses: float = 0.0

    def __call__(self, match: Match, events: list[Event]) -> Move:
        table, you = match["table"], match["you"]
        lapse = self.lapses > 0 and random.random() < self.lapses
        match table["phase"]:
            case "window":
                wanted = not lapse and {"type": "nope"} in you["options"] and self._objects(match)
                return {"type": "nope" if wanted else "pass"}
            case "give":
                return {"type": "give", "card": cheapest(you["hand"])}
            case "bury":
                return {"type": "bury", "position": self._grave(table)}
        return (None if lapse else self._play(match)) or {"type": "draw"}

    def _risk(self, match: Match) -> float:
        you, buried = match["you"], match["table"]["buried"]
        risk: float = you["risk"]
        if risk > 0 and buried and buried["seat"] != you["seat"] and not buried["draws_since"]:
            return max(risk, self.suspicion)
        return risk

    def _grave(self, table: dict[str, Any]) -> int:
        if random.random() < self.buries_on_top:
            # Its own remaining turns come first.
            return int(min(table["turns_owed"] - 1, table["deck"]))
        return random.randint(0, table["deck"])

    def _objects(self, match: Match) -> bool:
        table, you = match["table"], match["you"]
        play = table["pending"]
        kind = kind_of(play["cards"])
        cancelled = len(play["nopes"]) % 2 == 1
        if you["seat"] != (play["seat"] if cancelled else victim(match)):
            return False
        if kind in THEFTS:
            if not cancelled and (kind == "favor" or "defuse" not in you["hand"]):
                return kind in self.nopes and len(you["hand"]) > 2
            return kind in self.nopes
        return kind in self.nopes and self._risk(match) >= self.nope_at

    def _play(self, match: Match) -> Move | None:
        table, you = match["table"], match["you"]
        plays = [option for option in you["options"] if option["type"] == "play"]
        if not plays:
            return None
        singles = {each["cards"][0]: each for each in plays if len(each.get("cards", ())) == 1}
        risk, safe = self._risk(match), "defuse" in you["hand"]
        if theft := self._theft(match, plays, urgent=risk >= self.dodge_at[0] and not safe):
            return theft
        wanted: list[Card] = []
        if self.peek_at[safe] <= risk < 1 and risk > 0:
            wanted.append("see_the_future")
        if risk >= self.dodge_at[safe] and risk > 0:
            wanted += DODGES[::-1] if table["turns_owed"] > 1 else DODGES
            if risk > table["bombs"] / table["deck"] + 0.25:
                wanted.append("shuffle")
        return next((_aim(match, singles[card]) for card in wanted if card in singles), None)

    def _theft(self, match: Match, plays: list[Option], urgent: bool) -> Move | None:
        urgent = urgent or match["table"]["deck"] <= self.steals_below[1]
        best, least = None, 1000.0
        for option in plays:
            choose = option.get("choose")
            if not choose or option.get("cards") == ["targeted_attack"]:
                continue
            move = _aim(match, option)
            if "target" in move:
                ripe = match["seats"][move["target"]]["cards"] <= self.steals_below[0]
                ripe = ripe or urgent or "card" in move
            else:
                ripe = move["card"] == "defuse"
            dearest = max(WORTH[card] for card in move["cards"])
            limit = self.spends + 2 * ("card" in move)
            cost = dearest - 10 * ("card" in move)
            if ripe and (dearest <= limit or len(move["cards"]) == 1) and cost < least:
                best, least = move, cost
        return best


def victim(match: Match) -> int | None:
    """The seat that the pending play robs or hands the turn to."""
    table = match["table"]
    play = table["pending"]
    if play["target"] is not None:
        return int(play["target"])
    kind = kind_of(play["cards"])
    if kind not in DODGES:
        return None
    living: list[int] = [seat["seat"] for seat in match["seats"] if seat["alive"]]
    step: int = -table["direction"] if kind == "reverse" else table["direction"]
    return living[(living.index(play["seat"]) + step) % len(living)]


def _aim(match: Match, option: Option) -> Move:
    """Fill in an option: attack who has spent a Defuse, and rob who probably still has one."""
    move: Move = {"type": "play", "cards": option.get("cards")}
    choose, seats = option.get("choose", {}), match["seats"]
    if "cards" in choose:
        move["cards"] = sorted(choose["cards"], key=WORTH.__getitem__)[:FIVE]
    if "card" in choose:
        move["card"] = max(choose["card"], key=WORTH.__getitem__)
    if "target" in choose:
        sign = -1 if move["cards"][0] in ("targeted_attack", "favor") else 1
        move["target"] = min(
            choose["target"], key=lambda seat: (sign * seats[seat]["defused"], seats[seat]["cards"])
        )
    return move


def at_random(match: Match, events: list[Event]) -> Move:
    """Any option, filled in anyhow."""
    move = dict(random.choice(match["you"]["options"]))
    for name, values in move.pop("choose", {}).items():
        move[name] = random.sample(values, FIVE) if name == "cards" else random.choice(values)
    return move


normal = Style()
# A beginner spends cards as they come, trusts a buried bomb to be anywhere, and forgets things.
easy = Style(
    peek_at=(0.0, 0.0),
    dodge_at=(0.1, 0.2),
    suspicion=0.0,
    spends=2,
    nopes=(*ATTACKS, *THEFTS),
    nope_at=0.0,
    buries_on_top=0.3,
    lapses=0.2,
)
