"""How many SQL statements the common calls take. Each count includes the check of the token."""

import pytest

from tests.fixtures.matches import Table, api
from tests.fixtures.players import make_guest

pytestmark = pytest.mark.django_db


def test_creating_a_match_and_joining_it(guest, django_assert_num_queries):
    joiners = make_guest(), make_guest()
    with django_assert_num_queries(11):
        made = api(guest, "POST", "matches", {"seats": 3})
    # The last of them deals.
    for joiner in joiners:
        with django_assert_num_queries(12):
            api(joiner, "POST", f"rooms/{made['code']}/join")


@pytest.mark.parametrize("path", ["/events", "/record"])
def test_reading_a_log(path, django_assert_num_queries):
    table = Table(3)
    for who in (0, 1):
        table.call(who, "POST", "/resign")
    with django_assert_num_queries(3):
        table.call(2, "GET", path)


def test_listing_public_matches_however_many(guest, django_assert_num_queries):
    for count in (1, 2):
        api(guest, "POST", "matches", {"visibility": "public"})
        with django_assert_num_queries(4):
            assert len(api(guest, "GET", "public-matches")["results"]) == count
