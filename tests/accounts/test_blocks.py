import pytest

from tests.fixtures.matches import Table, api
from tests.fixtures.players import make_guest

pytestmark = pytest.mark.django_db


def test_a_block_keeps_two_players_apart_until_it_is_lifted(account, guest):
    room = Table(guest, seats=2).code
    for _ in range(2):
        api(guest, "POST", "me/blocks", {"name": "ada"}, 201)
    [block] = api(guest, "GET", "me/blocks")["results"]
    assert block["player"]["id"] == str(account.id)
    assert api(account, "GET", "me/blocks")["results"] == []
    with pytest.raises(AssertionError):
        api(account, "POST", f"rooms/{room}/join")
    api(guest, "DELETE", f"me/blocks/{account.id}")
    api(account, "POST", f"rooms/{room}/join")


@pytest.mark.parametrize(
    ("body", "status"), [({}, 400), ({"name": "Ada"}, 400), ({"name": "X"}, 404)]
)
def test_a_block_needs_one_other_player(account, body, status):
    api(account, "POST", "me/blocks", body, status)


def test_the_list_takes_two_statements_however_long(account, django_assert_num_queries):
    for _ in range(3):
        api(account, "POST", "me/blocks", {"player": str(make_guest().id)})
    with django_assert_num_queries(2):
        assert len(api(account, "GET", "me/blocks")["results"]) == 3
