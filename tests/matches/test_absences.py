"""Sleeping hours and vacations. The clock starts on 1 March at 12:00 UTC."""

import pytest

from tests.fixtures.matches import Table, api
from tests.fixtures.players import make_account


def deadline(table):
    return table.view()["table"]["deadline"][5:16]


def test_sleeping_hours_apply_once_the_time_zone_is_known(clock):
    table = Table(2).safe()
    assert deadline(table) == "03-02T12:00"
    hours = api(table.players[0], "PUT", "me/sleep", {"time_zone": " america/new york "})
    assert hours == {"time_zone": "America/New_York", "begins": "23:00", "ends": "08:00"}
    assert deadline(table) == "03-02T22:00"
    clock.advance(hours=33)
    assert table.game.table.turn == 0
    clock.advance(hours=1)
    assert table.game.table.turn == 1


def test_a_live_clock_runs_through_the_night(clock):
    sleeper = make_account(time_zone="Pacific/Auckland")
    assert deadline(Table(sleeper, make_account(), pace="live")) == "03-01T12:00"


def test_moving_ones_sleeping_hours_cannot_stretch_a_running_clock(clock):
    ada = make_account(time_zone="UTC")
    table = Table(ada, make_account(), clock={"turn": 3600}).safe()
    api(ada, "PUT", "me/sleep", {"begins": "12:30", "ends": "22:30"})
    assert deadline(table) == "03-01T13:00"
    table.move(0, "draw")
    table.move(1, "draw")
    assert deadline(table) == "03-01T23:00"
    for minute in range(4):
        api(ada, "PUT", "me/sleep", {"begins": f"13:0{minute}"})
    api(ada, "PUT", "me/sleep", {"begins": "14:00"}, expect=429)


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"time_zone": "Mars/Olympus"}, "time_zone"),
        ({"begins": "22:00"}, "time_zone"),
        ({"time_zone": "UTC", "begins": "21:59"}, "ends"),
        ({"time_zone": "UTC", "ends": "25:00"}, "ends"),
    ],
)
def test_bad_sleeping_hours_are_refused(account, body, field):
    assert api(account, "PUT", "me/sleep", body, expect=400)["errors"][0]["field"] == field


def test_a_window_lasts_until_the_latest_deadline_of_those_it_waits_for(clock):
    players = make_account(), make_account(time_zone="UTC"), make_account()
    table = Table(*players).stack(["shuffle", "tabby", "tabby"])
    for who in (1, 2):
        table.call(who, "PUT", "/orders", {"other": "ask"})
    table.move(0, "play", cards=["shuffle"])
    assert deadline(table) == "03-02T21:00"
    table.move(1, "pass")
    assert deadline(table) == "03-02T12:00"


def test_a_vacation_shows_and_stops_the_clock_until_the_player_returns(clock):
    table = Table(2).safe()
    ada = table.players[0]
    strict = Table(ada, make_account(), vacations=False)
    clock.advance(hours=6)
    api(ada, "PUT", "me/vacation", {"days": 10})
    assert table.view(1)["seats"][0]["vacation_until"] == "2027-03-11T18:00:00Z"
    assert (deadline(table), deadline(strict)) == ("03-12T12:00", "03-02T12:00")
    clock.advance(days=4)
    assert api(ada, "DELETE", "me/vacation")["seconds_left"] == 26 * 86400
    assert (deadline(table), table.view()["seats"][0]["vacation_until"]) == ("03-06T12:00", None)
    clock.advance(hours=18)
    assert table.game.table.turn == 1


def test_a_vacation_runs_out_with_its_allowance_even_if_no_sweep_runs_then(clock):
    table = Table(2).safe()
    ada = table.players[0]
    api(ada, "PUT", "me/vacation")
    clock.advance(days=30, hours=20, sweeping=False)
    assert api(ada, "GET", "me/vacation") == {"until": None, "stand_in": False, "seconds_left": 0}
    assert api(ada, "PUT", "me/vacation", expect=409)["code"] == "no_vacation_left"
    clock.advance(hours=1)
    assert (table.events()[-1]["type"], deadline(table)) == ("vacation_ended", "04-01T12:00")
    clock.advance(days=365, sweeping=False)
    assert api(ada, "GET", "me/vacation")["seconds_left"] == 30 * 86400


def test_a_stand_in_can_play_through_a_vacation(clock):
    table = Table(2).stack(["calico", "tabby"]).safe()
    api(table.players[0], "PUT", "me/vacation", {"days": 1, "stand_in": True})
    clock.advance(seconds=1)
    match = table.view()
    assert (match["seats"][0]["stand_in"], match["table"]["turn"]) == ("vacation", 1)
    clock.advance(days=1, seconds=-1)
    assert table.view()["seats"][0]["stand_in"] is None


def test_sleeping_hours_first_set_during_a_pause_hold_after_it(clock):
    table = Table(2)
    table.call(0, "POST", "/pause")
    api(table.players[0], "PUT", "me/sleep", {"time_zone": "UTC"})
    table.call(0, "POST", "/resume")
    assert deadline(table) == "03-02T21:00"


def test_a_sleeping_seat_is_not_quiet_but_one_on_vacation_is(clock):
    table = Table(make_account(), make_account(time_zone="Pacific/Auckland"), first=1)
    api(table.players[1], "PUT", "me/vacation")
    # It is 01:00 in Auckland.
    clock.advance(hours=7, minutes=59)
    table.call(0, "POST", "/seats/1/stand-in", expect=409)
    clock.advance(minutes=1)
    table.call(0, "POST", "/seats/1/stand-in")
