"""Players who go, merge or change their names."""

import pytest

from games.matches import seating
from tests.fixtures.matches import Table, api
from tests.fixtures.players import make_account, make_guest

pytestmark = pytest.mark.django_db

# What Ada does, and the seat that then goes.
PHASES = {
    "turn": (None, 0),
    "window": ({"type": "play", "cards": ["skip"]}, 1),
    "give": ({"type": "play", "cards": ["favor"], "target": 1}, 1),
    "bury": ({"type": "draw"}, 0),
}


@pytest.mark.parametrize("phase", PHASES)
def test_the_others_finish_and_keep_a_match_whose_player_withdrew(phase):
    table = Table(3).stack(["skip favor defuse", "tabby", "calico"], "kitten tabby kitten")
    table.call(1, "PUT", "/orders", {"theft": "pass"})
    move, leaver = PHASES[phase]
    if move:
        table.move(0, **move)
    assert table.game.table.phase == phase
    name = table.players[leaver].name
    seating.withdraw(table.players[leaver].id)
    seat = table.play_out().view(2)["seats"][leaver]
    assert (seat["name"], seat["player"], seat["place"]) == ("Deleted player", None, 3)
    assert name not in str(table.events(2)) + str(table.call(2, "GET", "/record"))


def test_a_guests_seats_pass_to_the_account_but_not_where_it_already_sits(guest):
    account, other = make_account("Zoe"), make_guest()
    alone, both, over = Table(guest, other), Table(guest, account, other), Table(guest, other)
    over.call(1, "POST", "/resign")
    hand = alone.view()["you"]["hand"]
    seating.transfer(guest.id, account)
    mine = {match["id"]: match for match in api(account, "GET", "matches")["results"]}
    assert mine[str(alone.id)]["you"]["hand"] == hand
    assert mine[str(over.id)]["seats"][0]["name"] == "Zoe"
    assert [seat["alive"] for seat in mine[str(both.id)]["seats"]] == [False, True, True]
    assert api(guest, "GET", "matches")["results"] == []


def test_hosting_passes_on_when_a_host_who_has_exploded_withdraws():
    table = Table(3).stack(["tabby", "tabby", "tabby"], "kitten kitten")
    assert table.move(0, "draw")["host"] == 0
    seating.withdraw(table.players[0].id)
    assert table.view(1)["host"] == 1


def test_a_rematch_holds_a_guests_seat_for_the_account_that_they_sign_in_to(account):
    table = Table(2)
    table.call(0, "POST", "/resign")
    table.call(0, "POST", "/rematch")
    seating.transfer(table.players[1].id, account)
    [invitation] = api(account, "GET", "invitations")["results"]
    assert invitation["rematch"]
    assert api(account, "POST", f"invitations/{invitation['id']}/accept")["status"] == "playing"


def test_a_rematch_holds_no_seat_for_a_player_who_withdrew(guest):
    table = Table(2)
    table.call(0, "POST", "/resign")
    code = table.call(0, "POST", "/rematch")["code"]
    seating.withdraw(table.players[1].id)
    assert api(guest, "POST", f"rooms/{code}/join")["status"] == "playing"
