from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from accounts.models import Player
from games.players.tasks import expire_guests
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
    Table(leaver, bob, seats=3)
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
