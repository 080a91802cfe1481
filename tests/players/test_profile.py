import pytest

from tests.fixtures.matches import Table, api
from tests.fixtures.players import make_account

pytestmark = pytest.mark.django_db


def test_a_new_name_shows_at_the_table(account, guest):
    table = Table(account, guest)
    assert api(account, "PATCH", "me", {"name": " ADA  L. "})["name"] == "ADA L."
    api(guest, "PATCH", "me", {"name": "ada l."})
    assert [seat["name"] for seat in table.view()["seats"]] == ["ADA L.", "ada l."]
    assert api(make_account("Ada"), "PATCH", "me", {"name": "Ada l."}, 409)["code"] == "name_taken"


def test_a_change_that_is_partly_refused_changes_nothing(account):
    api(account, "PATCH", "me", {"time_zone": "Europe/Paris", "name": "\u200b"}, 400)
    assert api(account, "GET", "me")["time_zone"] is None


def test_a_bot_account_is_marked_at_the_table_for_good(account, guest):
    table = Table(account, guest)
    assert api(account, "PATCH", "me", {"bot": True})["bot"]
    assert [seat["bot"] for seat in table.view(1)["seats"]] == ["external", None]
    api(account, "PATCH", "me", {"bot": False}, 400)
    api(guest, "PATCH", "me", {"bot": True}, 403)


def test_new_seats_start_from_the_default_orders_of_their_pace(account, guest):
    before = Table(account, guest)
    api(account, "PUT", "me/orders", {"correspondence": {"attack": "Nope"}})
    orders = api(account, "PUT", "me/orders", {"correspondence": {"other": "ask"}})
    assert (orders["correspondence"]["attack"], orders["correspondence"]["other"]) == (
        "nope",
        "ask",
    )
    assert Table(account, guest).view()["you"]["orders"] == orders["correspondence"]
    assert Table(account, guest, pace="live").view()["you"]["orders"]["attack"] == "ask"
    assert before.view()["you"]["orders"]["attack"] == "ask"


@pytest.mark.parametrize("twin", ["A\u200bda", "\u200eAda", "Ada\ufe0f", "Ada \u3164", "A\xadda"])
def test_a_name_cannot_differ_from_another_only_by_what_does_not_show(account, guest, twin):
    assert api(make_account(), "PATCH", "me", {"name": twin}, 409)["code"] == "name_taken"
    assert api(guest, "POST", "me/blocks", {"name": twin})["player"]["name"] == "Ada"
