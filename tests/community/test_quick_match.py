import random
from datetime import timedelta
from functools import partial
from itertools import combinations
from uuid import uuid4

import pytest
from django.utils import timezone

from accounts.models import Block, Player, SitePolicy
from games.community import pairing, tasks
from games.community.models import Standing, Ticket
from games.models import Match, Seat
from games.players.merge import merge
from tests.community.tables import accounts
from tests.fixtures.matches import api
from tests.fixtures.players import make_account, make_guest
from tests.fixtures.threads import together


def enter(player, expect=201, **wish):
    player.ticket = api(player, "POST", "quick-match", wish, expect)
    return player.ticket


def look(player, expect=None):
    return api(player, "GET", f"quick-match/{player.ticket['id']}", expect=expect)


def fill(player, expect=None, **body):
    return api(player, "POST", f"quick-match/{player.ticket['id']}/bots", body, expect)


def rated_at(points):
    player = make_account()
    Standing.objects.create(player=player, pace="live", mu=1200, sigma=90, points=points, rated=1)
    return player


def test_those_who_want_the_same_table_get_it(clock):
    ada, bob, cy = make_guest("Ada"), make_guest("Bob"), make_account("Cy")
    wish = {"preset": "modern", "seats": 3}
    for other in ({"preset": "party"}, {"seats": 2}, {"pace": "correspondence"}, {"rated": True}):
        enter(make_account(), **wish | other)
    assert [enter(each, **wish)["waiting"] for each in (ada, bob)] == [1, 2]
    seated = enter(cy, **wish)
    assert seated["status"] == "seated"
    assert look(ada)["match"] == look(bob)["match"] == seated["match"]
    match = api(ada, "GET", f"matches/{seated['match']}")
    assert sorted(seat["name"] for seat in match["seats"]) == ["Ada", "Bob", "Cy"]
    assert (match["rules"]["preset"], match["clock"]["turn"]) == ("modern", 45)
    expected = {"status": "playing", "visibility": "public", "chat": "phrases", "host": None}
    assert match.items() >= expected.items()
    api(ada, "PATCH", f"matches/{match['id']}", {"chat": "text"}, 403)


def test_the_closest_rating_is_preferred_and_a_far_one_will_do_after_a_wait(clock):
    low, high, near = rated_at(1000), rated_at(1080), rated_at(1045)
    enter(low, rated=True)
    assert enter(high, rated=True)["match"] is None
    assert enter(near, rated=True)["match"] == look(high)["match"] is not None
    assert Match.objects.get().rated

    far = rated_at(1200)
    enter(far, rated=True)
    clock.advance(seconds=14)
    tasks.keep_up()
    assert look(far)["match"] is None
    clock.advance(seconds=1)
    tasks.keep_up()
    assert look(far)["match"] == look(low)["match"] is not None


def test_players_who_block_each_other_never_meet_however_long_they_wait(clock):
    ada, bob, cy, di = accounts(4)
    for player in (ada, bob):
        enter(player, seats=3, pace="correspondence")
    Block.objects.create(player=bob, blocked=cy)
    enter(cy, seats=3, pace="correspondence")
    clock.advance(days=6)
    tasks.keep_up()
    assert not Match.objects.exists()
    assert enter(di, seats=3, pace="correspondence")["match"]
    assert [bool(look(each)["match"]) for each in (ada, bob, cy)] == [True, True, False]


def test_tables_are_full_disjoint_and_free_of_feuds():
    rng, now, formed = random.Random(2), timezone.now(), 0
    for _ in range(60):
        seats = rng.randint(2, 8)
        queue = [
            Ticket(player_id=uuid4(), pace="live", seats=seats, points=rng.randint(900, 1130))
            for _ in range(20)
        ]
        feuds = {frozenset(each.player_id for each in rng.sample(queue, 2)) for _ in range(25)}
        tables = pairing.full_tables(queue, feuds, now + timedelta(seconds=rng.randint(0, 20)))
        assert len({each for table in tables for each in table}) == seats * len(tables)
        for table in tables:
            assert (
                not {frozenset((a.player_id, b.player_id)) for a, b in combinations(table, 2)}
                & feuds
            )
        formed += len(tables)
    assert formed > 100


def test_asking_twice_keeps_one_place_and_never_seats_a_player_with_themself(clock, guest):
    first = enter(guest)
    assert enter(guest)["id"] == first["id"]
    assert enter(guest, seats=3)["id"] != first["id"]
    enter(guest, pace="correspondence")
    mine = api(guest, "GET", "quick-match")["results"]
    assert sorted((each["pace"], each["seats"]) for each in mine) == [
        ("correspondence", 2),
        ("live", 3),
    ]


def test_a_live_ticket_lasts_only_while_its_player_looks(clock):
    gone, there, late = accounts(3)
    enter(gone, seats=3)
    enter(there, seats=3)
    clock.advance(seconds=40)
    look(there)
    clock.advance(seconds=40)
    assert enter(late, seats=3)["waiting"] == 2
    look(gone, 404)
    tasks.clean_up()
    assert Ticket.objects.count() == 2


def test_leaving_works_until_one_is_seated(clock):
    ada, bob, cy = accounts(3)
    path = f"quick-match/{enter(ada)['id']}"
    api(bob, "GET", path, expect=404)
    api(bob, "DELETE", path)
    look(ada)
    api(ada, "DELETE", path)
    assert enter(bob)["match"] is None
    match = enter(cy)["match"]
    assert api(bob, "DELETE", f"quick-match/{bob.ticket['id']}", expect=409)["match"] == match


def test_a_player_who_has_waited_fills_the_table_with_bots(clock):
    ada, bob, cy = accounts(3)
    Block.objects.create(player=cy, blocked=ada)
    for player in (ada, bob, cy):
        enter(player, seats=4)
    assert fill(ada, 409)["code"] == "too_soon"
    clock.advance(seconds=10)
    match = fill(ada, level="easy")["match"]
    assert fill(ada)["match"] == look(bob)["match"] == match
    assert look(cy)["match"] is None
    seats = api(ada, "GET", f"matches/{match}")["seats"]
    assert [seat["bot"] for seat in seats] == [None, None, "easy", "easy"]


def test_bots_make_a_match_unrated_so_others_who_want_a_rated_one_wait_on(clock):
    ada, bob = accounts(2)
    for player in (ada, bob):
        enter(player, seats=3, rated=True)
    clock.advance(seconds=10)
    assert not api(ada, "GET", f"matches/{fill(ada)['match']}")["rated"]
    assert look(bob)["match"] is None


def test_a_table_that_could_not_be_dealt_is_refused_at_once(guest):
    assert enter(guest, 403, rated=True)["code"] == "account_needed"
    assert "at most 5" in enter(guest, 400, seats=6)["detail"]
    SitePolicy.objects.create(guests_in_public=False)
    assert enter(guest, 403)["code"] == "account_needed"


def test_no_one_is_seated_who_has_lost_the_right_while_waiting(clock, guest):
    suspended, ada, bob = accounts(3)
    enter(suspended)
    Player.objects.filter(pk=suspended.pk).update(suspended_until=timezone.now() + timedelta(1))
    assert enter(guest)["match"] is None
    SitePolicy.objects.create(guests_in_public=False)
    assert enter(ada)["match"] is None
    look(guest, 404)
    assert enter(bob)["match"] == look(ada)["match"] is not None


@pytest.mark.django_db(transaction=True)
def test_a_crowd_that_asks_at_once_is_seated_once_each():
    players = accounts(8)

    def ask(player):
        enter(player)
        tasks.keep_up()

    together(*[partial(ask, player) for player in players])
    assert sorted(Seat.objects.values_list("player", flat=True)) == sorted(p.id for p in players)
    assert Match.objects.filter(status="playing").count() == 4


def test_a_guest_who_signs_up_keeps_their_place(clock, guest, account):
    account.ticket = enter(guest, pace="correspondence")
    merge(guest, account)
    assert (
        enter(make_account(), pace="correspondence")["match"] == look(account)["match"] is not None
    )


def test_statements(clock, django_assert_num_queries):
    ada, bob = accounts(2)
    with django_assert_num_queries(2):
        tasks.keep_up()
    with django_assert_num_queries(19):
        enter(ada)
    with django_assert_num_queries(4):
        look(ada)
    with django_assert_num_queries(29):
        enter(bob)
    path = f"quick-match/{enter(ada)['id']}"
    with django_assert_num_queries(3):
        api(ada, "GET", "quick-match")
    with django_assert_num_queries(3):
        api(ada, "DELETE", path)
    enter(bob)
    clock.advance(seconds=10)
    with django_assert_num_queries(22):
        fill(bob)
