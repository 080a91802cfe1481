"""Seeded random matches, under random options, orders, timeouts and resignations."""

from random import Random

from games.engine import record
from games.engine.cards import CARDS
from games.engine.chance import Chance
from games.engine.deal import deal
from games.engine.legality import tidy
from games.engine.moves import make_move, resign, set_orders, time_out
from games.engine.options import MOVE_TYPES, options
from games.engine.orders import CHOICES, default_orders
from games.engine.rules import OPTIONS, PRESETS, choose_rules


def pick(option, rng):
    """A move from an option, as a client that knows no rules makes it."""
    move = {name: value for name, value in option.items() if name != "choose"}
    for name, values in option.get("choose", {}).items():
        move[name] = rng.sample(values, 5) if name == "cards" else rng.choice(values)
    return move


def any_move(table, seat, rng):
    """A move that looks plausible to a seat, and is seldom legal."""
    hand = table.hands[seat] or CARDS
    fields = {
        "cards": rng.choices(hand, k=rng.choice([0, 1, 1, 2, 2, 3, 4, 5])),
        "target": rng.randint(-1, len(table.hands)),
        "card": rng.choice(CARDS),
        "position": rng.randint(-1, len(table.deck) + 1),
    }
    kept = {name: value for name, value in fields.items() if rng.random() < 0.5}
    return {"type": rng.choice([*MOVE_TYPES, "play", "play"]), **kept}


def some_orders(rng):
    return {name: rng.choice(values) for name, values in CHOICES.items() if rng.random() < 0.3}


class RandomMatch:
    """Iterating plays it, and yields the table after each step. `steps` is its log."""

    def __init__(self, number, *, plain_orders=False):
        self.rng = rng = Random(number)
        self.plain_orders = plain_orders
        overrides = {name: rng.choice(each) for name, each in OPTIONS.items() if rng.random() < 0.6}
        self.rules = choose_rules(rng.choice([*PRESETS]), **overrides)
        self.seats = range(rng.randint(2, self.rules.max_seats))
        self.seed = rng.randbytes(32).hex()
        self.salts = [rng.choice(["", "pepper", "sél 🐈"]) for _ in self.seats]
        self.first = rng.choice([None, rng.choice(self.seats)])
        usual = default_orders(rng.choice(["live", "correspondence"]))
        orders = [usual | ({} if plain_orders else some_orders(rng)) for _ in self.seats]
        self.table = deal(self.rules, Chance.seeded(self.seed, self.salts), orders, self.first)
        self.steps = []
        self.log([{"type": "joined", "seat": 0}])
        events = [{"type": "joined", "seat": 1}, *self.table.events]
        self.log(events, move={"type": "deal"}, orders=dict(enumerate(orders)))

    def log(self, events, **fields):
        step = dict.fromkeys(("prompt", "seat", "move", "by", "orders"))
        self.steps.append(step | {"version": len(self.steps) + 1, "events": events} | fields)

    def __iter__(self):
        yield self.table
        while self.table.phase != "over":
            self.step()
            yield self.table

    def step(self):
        table, rng = self.table, self.rng
        prompt, luck, orders, by = table.prompt, rng.random(), None, "player"
        if not self.plain_orders and rng.random() < 0.05:
            seat = rng.choice(table.living)
            set_orders(table, seat, some_orders(rng))
            orders = {str(seat): table.orders[seat].copy()}
        if rng.random() < 0.02:
            self.log([{"type": "clock_changed", "turn": None, "window": 5}])
        if luck < 0.006:
            seat, move = rng.choice(table.living), {"type": "resign"}
            events = resign(table, seat)
        elif luck < 0.08:
            seat, move, by = None, {"type": "timeout"}, "clock"
            events = [*time_out(table), {"type": "stand_in_began", "seat": 0}]
        else:
            offers = {seat: found for seat in table.living if (found := options(table, seat))}
            seat = rng.choice([*offers])
            # Hands must grow for the combos to come up.
            hoard = table.phase == "turn" and luck < 0.5
            move = tidy(pick(offers[seat][0] if hoard else rng.choice(offers[seat]), rng))
            events = make_move(table, seat, move)
        self.log(events, prompt=prompt, seat=seat, move=move, by=by, orders=orders)

    def record(self):
        for _ in self:
            pass
        seats = [
            {"seat": seat, "name": f"Zoë {seat}", "bot": None, "place": place}
            for seat, place in enumerate(self.table.places)
        ]
        return record.build(
            id="a-match",
            seed=self.seed,
            salts=self.salts,
            rules=self.rules.as_json(),
            first=self.first,
            seats=seats,
            steps=self.steps,
        )
