"""An account is deleted while a worker is busy with its rows."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from accounts.models import Player
from games.community import quick_match, results
from games.community.models import Ticket
from games.models import Match
from games.players.deletion import delete_player
from tests.community.tables import accounts, finished, rating
from tests.fixtures.matches import api
from tests.fixtures.service import wait_until

pytestmark = pytest.mark.django_db(transaction=True)


def someone_waits():
    with connection.cursor() as cursor:
        return cursor.execute("SELECT FROM pg_locks WHERE NOT granted").rowcount


def delete_during(work, player):
    def in_a_worker():
        with connection.temporary_connection():
            work()

    with ThreadPoolExecutor(1) as pool, transaction.atomic():
        # The deletion has got this far when the worker begins.
        Player.objects.select_for_update().get(pk=player.pk)
        worker = pool.submit(in_a_worker)
        wait_until(someone_waits)
        delete_player(player)
    worker.result()


def test_their_ticket_is_not_seated():
    ada, bob = accounts(2)
    api(ada, "POST", "quick-match", {"seats": 2})
    api(bob, "POST", "quick-match", {"seats": 3})
    Ticket.objects.update(seats=2)
    delete_during(quick_match.seat_the_waiting, ada)
    assert (Match.objects.count(), Ticket.objects.get().player) == (0, bob)


def test_their_opponent_is_still_rated():
    ada, bob = accounts(2)
    finished(ada, bob)
    finished(ada, bob, scored=False)
    delete_during(results.score_finished, ada)
    assert rating(bob)["rated"] == 2
