import pytest

from accounts.models import Block
from games.models import FollowUp
from tests.fixtures.matches import Table, api
from tests.fixtures.players import make_account, make_guest

pytestmark = pytest.mark.django_db


def invitations(player):
    return api(player, "GET", "invitations")["results"]


def test_an_invitation_by_name_is_sent_once_and_can_be_accepted():
    table, zoe = Table(1, seats=3), make_account("Zoë")
    for name in (" zoë ", "ZOË"):
        table.call(0, "POST", "/invitations", {"name": name})
    [invitation] = invitations(zoe)
    assert (invitation["sender"], invitation["rules"]["preset"]) == ("Ada", "classic")
    assert FollowUp.objects.get(kind="invited").player_id == zoe.id
    api(make_guest(), "POST", f"invitations/{invitation['id']}/accept", expect=404)
    assert api(zoe, "POST", f"invitations/{invitation['id']}/accept")["you"]["seat"] == 1
    assert invitations(zoe) == []
    table.call(0, "POST", "/invitations", {"name": "no one"}, expect=400)


def test_an_invitation_goes_when_declined_or_when_its_lobby_closes():
    table, zoe, max_ = Table(1, seats=3), make_account("Zoe"), make_account("Max")
    for name in ("Zoe", "Max"):
        table.call(0, "POST", "/invitations", {"name": name})
    api(zoe, "POST", f"invitations/{invitations(zoe)[0]['id']}/decline", expect=204)
    assert (len(invitations(zoe)), len(invitations(max_))) == (0, 1)
    assert table.events()[-1]["text"] == "An invitation was declined."
    table.call(0, "POST", "/cancel")
    assert invitations(max_) == []


def test_a_blocked_players_invitation_is_dropped_without_a_word(account):
    table = Table(1, seats=2)
    Block.objects.create(player=account, blocked=table.players[0])
    table.call(0, "POST", "/invitations", {"name": account.name})
    assert invitations(account) == []
    assert not FollowUp.objects.filter(kind="invited").exists()


def test_a_rematch_brings_the_table_along_and_grows_for_a_newcomer(guest):
    table = Table(2, bots=["easy"], rules={"preset": "modern"}, pace="live")
    table.call(1, "POST", "/rematch", expect=409)
    table.play_out()
    new = table.call(1, "POST", "/rematch")
    assert table.view(0)["rematch"] == new["id"]
    assert (new["rules"]["preset"], new["pace"], new["host"]) == ("modern", "live", 0)
    assert invitations(table.players[0])[0]["rematch"]
    assert api(guest, "POST", f"rooms/{new['code']}/join")["status"] == "lobby"
    started = table.call(0, "POST", "/rematch")
    assert started["status"] == "playing"
    assert [seat["name"] for seat in started["seats"]] == ["Bob", "Biscuit", "Gus", "Ada"]
