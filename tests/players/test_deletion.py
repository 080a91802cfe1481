from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.utils import timezone

from accounts.models import Player
from games.models import FollowUp
from games.players.tasks import expire_guests
from tests.accounts.visits import PASSWORD, sign_in, sign_in_by_code
from tests.fixtures.matches import Table, api
from tests.fixtures.players import make_account, make_guest

pytestmark = pytest.mark.django_db


def their_turn(table):
    table.move(0, "draw")


def window(table):
    table.move(0, "play", cards=["favor"], target=1)


def giving(table):
    window(table)
    while (game := table.game).table.phase == "window":
        table.move(game.awaited[0], "pass")
    assert game.table.phase == "give"


def burying(table):
    their_turn(table)
    table.move(1, "draw")
    assert table.game.table.phase == "bury"


@pytest.mark.parametrize("reach", [lambda table: None, their_turn, window, giving, burying])
def test_the_others_finish_a_match_whatever_phase_a_player_is_deleted_in(reach):
    leaver = make_account("Zebedee", "zebedee@example.org")
    table = Table(make_guest("Ada"), leaver, make_guest("Cy"))
    table.stack(["favor", "defuse skip nope", "nope"], "tabby kitten tabby kitten")
    reach(table)

    api(leaver, "DELETE", "me", expect=204)
    api(leaver, "GET", "me", expect=401)
    assert not table.view()["seats"][1]["alive"]
    table.play_out()
    assert [seat["place"] for seat in table.view()["seats"]][1] == 3
    assert "Deleted player" in " ".join(event["text"] for event in table.events())


def test_nothing_in_the_database_names_a_deleted_player(capsys):
    leaver, bob = make_account("Zebedee", "zebedee@example.org"), make_account("Bob")
    finished = Table(leaver, bob).play_out()
    Table(leaver, bob, seats=3).call(0, "POST", "/chat", {"text": "Zebedee here"})
    api(leaver, "POST", "me/webhooks", {"url": "https://hooks.example/zebedee"})
    api(leaver, "POST", "me/blocks", {"name": " BOB"})
    api(leaver, "POST", "apps", {"name": "Zebedee's app"})
    Player.objects.filter(pk=leaver.pk).update(suspended_until=timezone.now() + timedelta(days=1))

    api(leaver, "DELETE", "me")
    call_command("dumpdata")
    everything = capsys.readouterr().out.lower()
    assert "bob" in everything
    assert "zebedee" not in everything
    assert finished.call(1, "GET", "/record")["seats"][0]["name"] == "Deleted player"
    assert make_account("Zebedee", "zebedee@example.org")


@pytest.mark.parametrize("way_in", [sign_in, sign_in_by_code])
def test_a_browser_that_was_signed_in_is_out_and_its_session_holds_no_address(client, way_in):
    ada = make_account("Ada", "ada@example.org", PASSWORD)
    way_in(client)
    api(ada, "DELETE", "me")
    assert "ada@" not in str([session.get_decoded() for session in Session.objects.all()])
    assert client.get("/api/v1/me").status_code == 401


def test_when_the_seat_whose_turn_it_is_goes_the_next_one_is_told():
    table = Table(3)
    FollowUp.objects.all().delete()
    api(table.players[0], "DELETE", "me")
    assert table.view(1)["table"]["waiting_on"] == [1]
    assert table.view(1)["host"] == 1
    assert FollowUp.objects.get(kind="asked").player_id == table.players[1].id


def test_a_lobby_outlives_its_deleted_host():
    table = Table(2, seats=3)
    api(table.players[0], "DELETE", "me")
    lobby = table.view(1)
    assert (lobby["status"], lobby["host"]) == ("lobby", 0)
    assert [seat["name"] for seat in lobby["seats"]] == ["Bob"]


def test_idle_guests_expire_but_never_while_seated(clock, account):
    idle, played, seated, active = (
        make_guest(name) for name in ("Idle", "Played", "Seated", "Active")
    )
    past = Table(account, played)
    past.call(1, "POST", "/resign")
    Table(seated, account, clock={"turn": None})
    clock.advance(days=60, sweeping=False)
    api(active, "GET", "me")
    clock.advance(days=31, sweeping=False)

    expire_guests()
    assert {*Player.objects.all()} == {account, seated, active}
    api(idle, "GET", "me", expect=401)
    assert past.view()["status"] == "finished"
