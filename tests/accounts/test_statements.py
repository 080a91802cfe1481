"""What each operation on an account costs in SQL, however many matches the player has had."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.fixtures.matches import Table, api
from tests.fixtures.players import make_guest

pytestmark = pytest.mark.django_db

CALLS = [
    ("GET me", None, 3),
    ("PATCH me", {"name": "Ada L."}, 12),
    ("GET me/orders", None, 2),
    ("PUT me/orders", {"live": {"attack": "nope"}}, 5),
    ("POST me/tokens", {"label": "Mine"}, 5),
    ("GET me/tokens", None, 2),
    ("POST apps", {"name": "Paws"}, 4),
    ("GET apps", None, 3),
    ("GET me/grants", None, 2),
    ("POST me/export", None, 4),
    # Most of these are one for each table that refers to a player.
    ("DELETE me", None, 48),
]


@pytest.mark.parametrize("past_matches", [1, 3])
def test_the_statements_of_each_operation(account, past_matches):
    for _ in range(past_matches):
        Table(account, make_guest()).call(1, "POST", "/resign")
    counted = {}
    for call, body, _ in CALLS:
        with CaptureQueriesContext(connection) as queries:
            api(account, *call.split(), body)
        counted[call] = len([each for each in queries if "SAVEPOINT" not in each["sql"]])
    assert counted == {call: statements for call, _, statements in CALLS}
