"""What a reminder says."""

from dataclasses import replace
from random import Random

import pytest
from django.utils import timezone

from games.engine.options import options
from games.engine.redraw import redraw
from games.matches import log
from games.reminders.cases import Case
from games.reminders.models import Reminder
from games.reminders.wording import note
from tests.fixtures.matches import Table, api, random_move
from tests.fixtures.players import make_guest
from tests.fixtures.receivers import Hook, Phone, send_reminders


@pytest.fixture
def told(receiver, ada):
    """Gives the text of Ada's last reminder."""
    api(ada, "PUT", "me/sleep", {"time_zone": "Europe/Paris"})
    hook = Hook(receiver, ada)

    def told():
        send_reminders()
        return hook.take()[-1]["data"]["text"]

    return told


def bob_to_move(ada, bob, hand, deck="tabby tabby kitten", **settings):
    clock = {"turn": 5 * 3600, "window": 3600}
    return Table(bob, ada, clock=clock, **settings).stack([hand, "defuse skip"], deck)


def test_an_attack(ada, bob, told):
    table = bob_to_move(ada, bob, "attack")
    table.call(1, "PUT", "/orders", {"attack": "ask"})
    table.move(0, "play", cards=["attack"])
    assert told() == "Bob played Attack. Nope it or pass, until 14:00."
    table.move(1, "pass")
    assert told() == "Bob attacked you: two turns, until 18:00."


def test_a_favor(ada, bob, told):
    table = bob_to_move(ada, bob, "favor")
    table.call(1, "PUT", "/orders", {"theft": "ask", "favor": "ask"})
    table.move(0, "play", cards=["favor"], target=1)
    assert told() == "Bob played Favor on you. Nope it or pass, until 14:00."
    table.move(1, "pass")
    assert told() == "Bob asked you for a card. Choose one to give, until 18:00."


def test_a_bomb_in_the_matchs_theme(ada, bob, told):
    table = bob_to_move(ada, bob, "", "tabby kitten tabby", rules={"theme": "dogs"})
    table.move(0, "draw")
    assert told() == "Bob drew a card. Your turn, until 18:00."
    table.move(1, "draw")
    drew, defused = (event["text"] for event in table.events()[-2:])
    assert "Kitten" not in drew
    assert told() == f"{drew} {defused} Choose where to bury it, until 18:00.".replace("Ada", "You")


def test_a_card_that_only_the_player_saw_is_not_named(ada, bob, told):
    table = Table(ada, bob, clock={"turn": None}).stack(["see_the_future", ""], "tabby kitten")
    table.move(0, "play", cards=["see_the_future"])
    assert told() == "You played See the Future. You looked at the top of the draw pile. Your turn."


def test_a_far_deadline_has_its_date(ada, bob, told):
    api(ada, "PUT", "me/sleep", {"begins": "00:00", "ends": "00:00"})
    Table(ada, bob, clock={"turn": 14 * 86400})
    assert told() == "Your turn, until 15 March 13:00."


def test_the_longest_names_fit_in_a_push(ada, receiver):
    phone = Phone(receiver, ada)
    others = [make_guest("🐈" * 40) for _ in range(3)]
    for _ in range(6):
        Table(*others, ada, first=2).safe().move(2, "draw")
    send_reminders()
    assert len(phone.posts[0].body) <= 4096
    assert phone.take()[0]["title"] == "6 matches are waiting for you"


@pytest.mark.parametrize("preset", ["modern", "party"])
def test_in_random_play_the_words_do_not_depend_on_any_secret(clock, preset):
    rng, table = Random(preset), Table(3, rules={"preset": preset})
    while (game := table.game).status == "playing":
        seat = game.awaited[0]
        reminder = Reminder(kind="turn", match_id=game.id, version=game.version)
        real, other = (Case(reminder, table.players[seat]) for _ in range(2))
        other.game = replace(game, table=redraw(game.table, None, rng))
        # These come as a spectator's client gets them.
        other.events = log.events(game, log.entries(game, game.version - 1), None)
        real_words, other_words = (note(case, timezone.now()) for case in (real, other))
        assert real_words == other_words
        table.move(seat, **random_move(options(game.table, seat), rng))
