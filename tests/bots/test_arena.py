import json
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from games.bots.arena.series import interval, seating
from kittens_site.running import CannotRun
from tests.bots.commands import kittens
from tests.fixtures.service import KITTENS

FIRST_OPTION = """
def play(match, events):
    move = dict(match["you"]["options"][0])
    return {**{name: values[0] for name, values in move.pop("choose", {}).items()}, **move}
"""


@pytest.fixture(autouse=True)
def _own_import_path(monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())


@pytest.fixture
def arena(capsys):
    def run(*arguments):
        kittens("arena", "--json", "--workers=1", "--games=10", "--seed=7", *arguments)
        return json.loads(capsys.readouterr().out)

    return run


def bot(folder, source):
    folder.mkdir(exist_ok=True)
    (folder / "bot.py").write_text(source)
    return f"{folder / 'bot.py'}:play"


def test_the_command_scores_the_same_on_any_number_of_cores(tmp_path, arena):
    bots = [bot(tmp_path, "print('hello')" + FIRST_OPTION), "random", "normal"]
    done = subprocess.run(
        [*KITTENS, "arena", "--json", "--games=60", "--seed=7", "--workers=2", *bots],
        env=os.environ | {"DATABASE_URL": "nonsense"},
        capture_output=True,
        check=True,
    )
    result = json.loads(done.stdout)
    assert result == arena("--games=60", *bots)
    assert result["games"] == sum(result["wins"]) == 60
    assert max(result["wins"]) == result["wins"][2]


def test_the_table_gives_each_bot_its_interval(capsys):
    kittens("arena", "--games=20", "--workers=1", "--rules", " Party", "Normal", "random")
    title, _, first, second = capsys.readouterr().out.splitlines()
    assert title.startswith("20 matches of party, seed ")
    assert (first.split()[0], second.split()[0], first.count("%")) == ("Normal", "random", 3)


def test_hard_plays_eight_seats_with_the_expansion(arena):
    result = arena("--rules=party", "--imploding", "--games=2", "hard", *["easy"] * 7)
    assert result["errors"] == [0] * 8


def test_every_bot_has_every_seat_equally_often():
    seats = Counter(pair for number in range(40) for pair in enumerate(seating(4, "x", number)))
    assert sorted(seats.values()) == [10] * 16


def test_intervals_are_wilsons():
    assert interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


def test_a_bot_is_called_only_when_waited_on_and_sees_no_secret(tmp_path, arena):
    spy = """
def spy(match, events):
    me = match["you"]["seat"]
    assert me in match["table"]["waiting_on"] and match["rules"]["nopes"] == "single"
    assert json.loads(json.dumps([match, events])) == [match, events]
    assert events[-1]["version"] == match["version"]
    for event in events:
        assert event["text"]
        if event["type"] == "drew":
            assert (event["card"] is not None) == (event["seat"] == me)
    move = play(match, events)
    match["you"]["hand"].append("defuse")
    match["table"]["discard"].clear()
    events.clear()
    return move
"""
    plain = bot(tmp_path, "import json" + FIRST_OPTION + spy)
    result = arena("--set", "Nopes = single", plain.replace(":play", ":spy"), "easy")
    assert result["errors"] == [0, 0]
    assert result == arena("--set", "nopes=single", plain, "easy")


def test_two_bots_each_import_the_module_beside_their_own_file(tmp_path, arena):
    names = []
    for folder in ("old", "new"):
        source = f"import my_brain\nassert my_brain.NAME == {folder!r}\nplay = my_brain.play"
        names.append(bot(tmp_path / folder, source))
        (tmp_path / folder / "my_brain.py").write_text(f"NAME = {folder!r}{FIRST_OPTION}")
    assert arena(*names)["errors"] == [0, 0]


def test_a_bot_that_raises_makes_the_clocks_move_and_is_told_of(tmp_path, capsys):
    broken = bot(tmp_path, "def play(match, events):\n    return 1 / 0")
    kittens("arena", "--json", "--games=10", "--workers=1", broken, "normal")
    out, err = capsys.readouterr()
    assert sum(json.loads(out)["wins"]) == 10
    assert 'bot.py", line 2' in err
    assert "ZeroDivisionError" in err


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("{'type': 'bury', 'position': 0}", "is open"),
        ("None", "is a dict"),
        ("{'type': []}", "type"),
    ],
)
def test_an_illegal_move_is_reported_with_its_position(tmp_path, arena, move, reason):
    with pytest.raises(CannotRun) as foul:
        arena(bot(tmp_path, f"def play(match, events):\n    return {move}"), "normal")
    for part in ("illegal move in match 1 of seed 7", move, reason, '"hand": [', '"deck": '):
        assert part in str(foul.value)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["easy"], "seat 2 to 5 bots, not 1"),
        (["easy"] * 6, "seat 2 to 5 bots, not 6"),
        (["easy", "brutal"], "no bot 'brutal'"),
        (["easy", "nowhere.py:play"], "no Python file"),
        (["--set=nopes=many", "easy", "easy"], "choose from chain, single"),
    ],
)
def test_a_bad_line_up_is_refused_in_words(arena, arguments, words):
    with pytest.raises(CannotRun, match=words):
        arena(*arguments)


@pytest.mark.parametrize(("source", "words"), [("def play(", "SyntaxError"), ("", "no function")])
def test_a_file_without_the_bot_is_refused_in_words(tmp_path, arena, source, words):
    with pytest.raises(CannotRun, match=words):
        arena(bot(tmp_path, source), "easy")


def test_the_bot_in_the_manual_plays_without_an_error(tmp_path, arena):
    manual = (Path(__file__).parents[2] / "docs/bots.md").read_text()
    source = manual.partition("```python\n")[2].partition("```")[0]
    assert arena("--rules=modern", bot(tmp_path, source), "easy")["errors"] == [0, 0]


def test_a_program_that_a_bot_runs_cannot_spoil_the_json(tmp_path, capfd):
    (tmp_path / "loud.py").write_text(
        "import os\nfrom games.bots.scripted import easy\nos.system('echo purr')\n"
    )
    kittens("arena", "--games", 2, "--json", f"{tmp_path}/loud.py:easy", "easy")
    printed = capfd.readouterr()
    assert (json.loads(printed.out)["games"], printed.err) == (2, "purr\n")


def test_a_preset_given_as_a_rule_is_pointed_to_its_option(capsys):
    with pytest.raises(SystemExit):
        kittens("arena", "--set", "preset=party", "easy", "easy")
    assert "choose the preset with --rules" in capsys.readouterr().err
