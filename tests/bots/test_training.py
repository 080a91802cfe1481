import json
import random

import numpy as np
import pytest

from games.bots.hard.network import Network, policy, winning_chance
from games.bots.hard.player import WEIGHTS
from games.bots.training import ppo
from games.bots.training.rollout import Rollout
from kittens_site.running import CannotRun
from tests.bots.commands import kittens


def loss(network, batch, curiosity):
    outputs = network.outputs(batch.inputs)
    chances = policy(outputs, batch.offered)
    ratio = chances[np.arange(len(outputs)), batch.actions] / batch.chances
    entropy = -(chances * np.log(np.maximum(chances, 1e-30))).sum(axis=1)
    value = winning_chance(outputs, batch.scripted)
    surprise = -batch.returns * np.log(value) - (1 - batch.returns) * np.log(1 - value)
    return np.mean(-ratio * batch.advantages - curiosity * entropy + ppo.VALUE_WEIGHT * surprise)


def test_the_written_out_gradients_are_the_slopes_of_the_loss():
    random.seed(0)
    rng = np.random.default_rng(0)
    network = ppo.fresh_network(rng)
    batch = Rollout(network, [], rng).collect(100)
    network = Network([layer.astype(float) for layer in network.layers])
    for layer, slopes in zip(network.layers, ppo.gradients(network, batch, 0.1), strict=True):
        nudge = rng.normal(0, 1e-7, layer.shape)
        before = loss(network, batch, 0.1)
        layer += nudge
        assert loss(network, batch, 0.1) - before == pytest.approx((slopes * nudge).sum(), rel=0.01)


def test_training_goes_on_from_saved_weights(tmp_path, capsys):
    start = ppo.fresh_network(np.random.default_rng(0))
    start.save(tmp_path / "start.npz")
    out = tmp_path / "out.npz"
    kittens(
        "train", "--from", tmp_path / "start.npz", "--out", out, "--minutes=0.001", "--workers=1"
    )
    assert "times its fair share" in capsys.readouterr().out
    for before, after in zip(start.layers, Network.load(out).layers, strict=True):
        assert 0 < np.abs(after - before.astype(np.float16)).max() < 0.1


def test_the_arena_plays_a_file_of_weights(tmp_path, capsys):
    ppo.fresh_network(np.random.default_rng(0)).save(tmp_path / "untrained.npz")
    kittens("arena", "--json", "--games=20", "--seed=1", tmp_path / "untrained.npz", WEIGHTS)
    result = json.loads(capsys.readouterr().out)
    assert result["errors"] == [0, 0]
    assert result["wins"][1] >= 17


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        ("missing", "No such file"),
        ("empty", "not a file of weights"),
        ("text", "not a file of weights"),
        ("array", "not a file of weights"),
        ("other sizes", "not for this release"),
    ],
)
def test_a_file_that_holds_no_weights_is_refused(tmp_path, kind, words):
    path = tmp_path / "start.npz"
    if kind in ("empty", "text"):
        path.write_text("weights" * (kind == "text"))
    elif kind != "missing":
        with path.open("wb") as file:
            (np.save if kind == "array" else np.savez)(file, np.zeros((3, 3)))
    with pytest.raises(CannotRun, match=words):
        kittens("train", "--from", path, "--out", tmp_path / "out.npz")
    with pytest.raises(CannotRun, match=words):
        kittens("arena", path, "easy")
