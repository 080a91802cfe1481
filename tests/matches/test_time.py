"""Clocks, pauses, outages and stand-ins."""

from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from games.matches import moderating, sweep
from games.models import FollowUp, Heartbeat, Match, Step
from tests.fixtures.matches import Table


def time_left(table):
    deadline = table.view()["table"]["deadline"]
    return deadline and datetime.fromisoformat(deadline) - timezone.now()


def turn(table):
    return table.view()["table"]["turn"]


def stand_ins(table):
    return [seat["stand_in"] for seat in table.view()["seats"]]


def test_a_turn_runs_out_at_its_deadline_and_not_before(clock):
    table = Table(2, pace="live").safe()
    clock.advance(seconds=44.9)
    assert turn(table) == 0
    clock.advance(seconds=0.1)
    assert (turn(table), time_left(table)) == (1, timedelta(seconds=45))
    assert [event["type"] for event in table.events()[-3:]] == ["timed_out", "drew", "turn_began"]


def test_a_late_move_counts_until_the_timeout_is_stored(clock):
    table = Table(2).safe()
    clock.advance(days=3, sweeping=False)
    table.move(0, "draw")
    clock.advance(seconds=1)
    assert (turn(table), time_left(table)) == (1, timedelta(days=1, seconds=-1))


def test_a_deadline_that_has_moved_does_nothing_and_delays_nothing(clock):
    table = Table(2, pace="live").safe()
    clock.advance(seconds=44)
    table.move(0, "draw")
    clock.advance(seconds=1)
    assert turn(table) == 1
    clock.advance(seconds=44)
    assert turn(table) == 0


def test_a_window_has_its_own_clock_even_with_no_turn_clock(clock):
    table = Table(2, pace="live", clock={"turn": None}).stack(["skip", "tabby"]).safe()
    assert time_left(table) is None
    table.move(0, "play", cards=["skip"])
    clock.advance(seconds=5)
    assert turn(table) == 1
    assert table.game.seats[1].misses == 0


def test_an_outage_is_given_back(clock):
    table = Table(2, pace="live").safe()
    clock.advance(seconds=40)
    clock.outage(minutes=10)
    assert (turn(table), time_left(table)) == (0, timedelta(seconds=5))
    clock.advance(seconds=4)
    assert turn(table) == 0
    clock.advance(seconds=1)
    assert turn(table) == 1


def test_a_pause_keeps_the_time_that_was_left_and_stops_play(clock):
    table = Table(2, pace="live").safe()
    clock.advance(seconds=30)
    paused = table.call(0, "POST", "/pause")
    assert (paused["paused_by"], paused["you"]["options"], time_left(table)) == ("host", [], None)
    clock.advance(hours=5)
    assert table.move(0, "draw", 409)["code"] == "paused"
    table.call(0, "POST", "/resume")
    assert time_left(table) == timedelta(seconds=15)
    clock.advance(seconds=15)
    assert turn(table) == 1


def test_a_host_cannot_pause_in_public_or_lift_a_moderators_pause(clock):
    Table(2, visibility="public").call(0, "POST", "/pause", expect=403)
    table = Table(2)
    moderating.pause(table.id)
    table.call(0, "POST", "/resume", expect=403)
    clock.advance(days=100)
    moderating.resume(table.id)
    assert time_left(table) == timedelta(days=1)


def test_the_host_lengthens_the_clock_or_switches_it_off_and_on_and_the_table_is_told(clock):
    table = Table(2, pace="live").safe()
    clock.advance(seconds=40)
    table.call(0, "PATCH", body={"clock": {"turn": 60}})
    assert time_left(table) == timedelta(seconds=20)
    assert "one minute a turn" in table.events(1)[-1]["text"]
    table.call(0, "PATCH", body={"clock": {"turn": 59}}, expect=400)
    table.call(0, "PATCH", body={"rules": {"imploding": True}}, expect=409)
    table.call(0, "PATCH", body={"clock": {"turn": None}})
    clock.advance(hours=1)
    table.call(0, "PATCH", body={"clock": {"turn": 30}})
    assert (turn(table), time_left(table)) == (0, timedelta(seconds=30))
    clock.advance(seconds=30)
    assert turn(table) == 1


def test_a_public_host_cannot_switch_the_clock_on(clock):
    table = Table(2, visibility="public", clock={"turn": None})
    table.call(0, "PATCH", body={"clock": {"turn": 1}}, expect=400)


def test_two_missed_clocks_in_a_row_bring_in_the_stand_in_until_the_player_is_back(clock):
    table = Table(2).stack(["tabby", "calico"]).safe()
    for expected in ([None, None], [None, "missed"]):
        table.move(0, "draw")
        clock.advance(days=1)
        assert stand_ins(table) == expected
    assert FollowUp.objects.get(kind="stand_in").player_id == table.players[1].id
    table.move(0, "draw")
    clock.advance(seconds=1)
    assert Step.objects.filter(match=table.id, seat=1, by="bot").exists()
    assert table.call(1, "POST", "/reclaim")["seats"][1]["stand_in"] is None


def test_a_move_between_two_misses_wipes_the_slate(clock):
    table = Table(2).safe()
    for misses in (True, False, True):
        table.move(0, "draw")
        if misses:
            clock.advance(days=1)
        else:
            table.move(1, "draw")
    assert stand_ins(table) == [None, None]


def test_a_private_live_table_keeps_drawing_until_the_host_calls_the_stand_in(clock):
    table = Table(2, pace="live").safe()
    assert table.call(0, "POST", "/seats/1/stand-in", expect=409)["code"] == "not_quiet"
    for _ in range(3):
        table.move(0, "draw")
        clock.advance(seconds=45)
    assert stand_ins(table) == [None, None]
    table.call(0, "POST", "/seats/1/stand-in")
    assert stand_ins(table) == [None, "host"]


def test_a_player_cannot_take_back_a_seat_that_a_moderator_gave_away(clock):
    table = Table(2)
    moderating.unseat(table.id, table.players[0].id)
    table.call(0, "POST", "/reclaim", expect=403)
    table.move(0, "draw", 403)
    assert table.view()["host"] == 1
    moderating.reseat(table.id, table.players[0].id)
    table.move(0, "draw")


@pytest.mark.parametrize(
    ("settings", "paused"),
    [({}, False), ({"pace": "live"}, False), ({"clock": {"turn": None}}, False), ({}, True)],
)
def test_a_match_whose_people_have_all_gone_finishes_by_itself(clock, settings, paused):
    table = Table(2, **settings)
    if paused:
        table.call(0, "POST", "/pause")
    for _ in range(200):
        if table.game.status == "playing":
            clock.advance(days=31)
    assert table.game.status == "finished"
    assert Match.objects.get().due_at is None


def test_a_match_that_raises_an_error_is_set_aside_and_holds_up_no_other(clock):
    broken, sound = Table(2).safe(), Table(2).safe()
    state = Match.objects.get(pk=broken.id).state
    Match.objects.filter(pk=broken.id).update(state=state | {"format": 99}, revision=99)
    clock.advance(days=1)
    assert turn(sound) == 1
    assert [*Match.objects.exclude(set_aside_at=None).values_list("id", flat=True)] == [broken.id]
    Match.objects.filter(pk=broken.id).update(state=state)
    clock.advance(minutes=1)
    assert turn(broken) == 1
    assert not Match.objects.exclude(set_aside_at=None).exists()


def test_a_bot_that_raises_an_error_makes_the_clocks_move(clock):
    table = Table(1, bots=["easy"]).safe()
    Match.objects.get().seats.filter(number=1).update(bot="retired")
    Match.objects.update(revision=99)
    table.move(0, "draw")
    clock.advance(seconds=1)
    assert Step.objects.get(seat=1, by="bot").move == {"type": "draw"}


def test_a_lobby_does_not_expire_through_an_outage(clock):
    table = Table(1, seats=2, pace="live")
    clock.outage(days=2)
    clock.advance(hours=23)
    assert table.game.status == "lobby"
    clock.advance(hours=1)
    assert table.game.status == "cancelled"


def test_a_lobby_whose_pace_changes_gets_the_whole_wait_of_the_new_pace(clock):
    table = Table(1, seats=2)
    clock.advance(days=3)
    table.call(0, "PATCH", body={"pace": "live"})
    clock.advance(hours=23)
    assert table.game.status == "lobby"
    clock.advance(hours=1)
    assert table.events()[-1]["text"] == "The lobby did not fill in time, so it has closed."


def test_a_clock_that_starts_as_a_late_sweep_takes_its_match_still_runs_out_on_time(clock):
    table = Table(2, pace="live", clock={"turn": 2}).safe()
    clock.advance(seconds=1.5)
    table.move(0, "draw")
    clock.advance(seconds=1, sweeping=False)
    table.move(1, "draw")
    clock.advance(seconds=0.1, sweeping=False)
    # With a heartbeat this old, the sweep looks at a moment before that last move.
    Heartbeat.objects.update(at=timezone.now() - timedelta(seconds=1.3))
    sweep.sweep()
    clock.advance(seconds=2)
    assert turn(table) == 1


def test_a_pause_does_not_make_a_seat_quiet(clock):
    table = Table(2, pace="live", first=1)
    table.call(0, "POST", "/pause")
    clock.advance(minutes=5)
    table.call(0, "POST", "/resume")
    clock.advance(seconds=19)
    table.call(0, "POST", "/seats/1/stand-in", expect=409)
    clock.advance(seconds=1)
    table.call(0, "POST", "/seats/1/stand-in")


def test_the_first_to_come_back_to_a_table_of_stand_ins_is_its_host(clock):
    table = Table(2).safe()
    for player in reversed(table.players):
        moderating.unseat(table.id, player.id)
    moderating.reseat(table.id, table.players[1].id)
    assert table.view()["host"] == 1
