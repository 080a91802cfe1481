import pytest

from games.engine.events import KINDS, cut
from games.engine.narration import narrate
from tests.engine.position import position


def story(table, viewer, theme="kittens"):
    return [narrate(cut(event, viewer), ["Ada", "{seat}"], theme) for event in table.log]


def test_a_burial_is_told_in_the_theme_and_its_position_only_to_its_seat():
    table = position(hands=["defuse", ""], deck="kitten tabby tabby").draw(0).bury(0, 2)
    assert story(table, 0, "dogs")[:3] == [
        "Ada drew an Explosive Dog!",
        "Ada used a Squeaky Bone.",
        "Ada buried the Explosive Dog under two cards.",
    ]
    assert story(table, 1)[2] == "Ada buried the Exploding Kitten."


def test_a_play_is_told_with_its_choices_and_a_name_stays_text():
    table = position("modern", hands=["tabby tabby tabby", "skip"])
    assert story(table.play(0, "tabby tabby tabby", target=1, card="defuse"), None) == [
        "Ada played Tabby, Tabby and Tabby on {seat}, naming Defuse.",
        "{seat} passed.",
        "Ada demanded Defuse from {seat}, who had none.",
    ]


@pytest.mark.parametrize("viewer", [0, None])
def test_every_kind_of_event_has_a_sentence(viewer):
    sample = {"seat": 0, "target": 1, "card": "kitten", "cards": ["skip"]}
    for name, kind in KINDS.items():
        event = {"type": name} | {field: sample.get(field, 1) for field in kind.fields}
        assert narrate(cut(event, viewer), ["Ada", "Bo"], "dogs").endswith((".", "!"))
