"""`hard` at the table."""

import random
from functools import cache
from pathlib import Path

import numpy as np

from games.bots.hard import features
from games.bots.hard.actions import move_for, offered
from games.bots.hard.memory import Memory
from games.bots.hard.network import Network, pick, policy, unpack, winning_chance
from games.bots.hard.outlook import Outlook
from games.bots.scripted import Match
from games.engine.events import Event
from games.engine.options import Move
from games.engine.rules import Rules

WEIGHTS = Path(__file__).with_name("weights.npz")
# It all but always takes its best action. A burial stays a gamble, or people would learn it.
TEMPERATURE, BURYING_TEMPERATURE = 0.1, 0.5


@cache
def shipped() -> Network:
    return Network.load(WEIGHTS)


def recall(match: Match, events: list[Event]) -> Outlook:
    memory = Memory(match["you"]["seat"], len(match["seats"]), Rules(**match["rules"]))
    memory.read(events)
    return Outlook(match, memory)


def decide(match: Match, events: list[Event], network: Network | None = None) -> Move:
    # A forced move takes the whole path too, so the time taken does not tell who holds a Nope.
    return moves([recall(match, events)], network)[0]


def moves(outlooks: list[Outlook], network: Network | None = None) -> list[Move]:
    """Its move at each of many tables, from one pass of the network."""
    burying = np.array([[each.match["table"]["phase"] == "bury"] for each in outlooks])
    temperatures = np.where(burying, BURYING_TEMPERATURE, TEMPERATURE).astype(np.float32)
    outputs = _outputs(outlooks, network or shipped())
    chances = policy(outputs, unpack([*map(offered, outlooks)]), temperatures)
    actions = pick(chances, np.array([random.random() for _ in outlooks]))
    return [*map(move_for, outlooks, actions.tolist(), strict=True)]


def winning_chances(outlooks: list[Outlook], scripted: bool = False) -> list[float]:
    """Against rivals as good as itself, or else against ones that play by rules of thumb."""
    return [*map(float, winning_chance(_outputs(outlooks, shipped()), scripted))]


def _outputs(outlooks: list[Outlook], network: Network) -> features.Floats:
    return network.outputs(features.encode([*map(features.read, outlooks)]))
