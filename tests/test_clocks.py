import random
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from games.clocks import NEVER, Sleep, deadline

HOUR = 3600


def at(text, zone):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(zone)).timestamp()


@pytest.mark.parametrize(
    ("zone", "start", "hours", "end"),
    [
        ("Europe/Paris", "2027-01-05 12:00", 2, "2027-01-05 14:00"),
        ("Europe/Paris", "2027-01-05 22:00", 1, "2027-01-05 23:00"),
        ("Europe/Paris", "2027-01-05 22:00", 2, "2027-01-06 09:00"),
        ("Europe/Paris", "2027-01-06 03:00", 1, "2027-01-06 09:00"),
        ("Europe/Paris", "2027-01-05 12:00", 24, "2027-01-06 21:00"),
        # The night that loses an hour, and the one that gains one.
        ("Europe/Paris", "2027-03-27 22:00", 2, "2027-03-28 09:00"),
        ("Europe/Paris", "2027-10-30 22:00", 2, "2027-10-31 09:00"),
        ("Asia/Kolkata", "2027-01-05 22:30", 1, "2027-01-06 08:30"),
        # Half an hour off the hour, and its clocks move by half an hour.
        ("Australia/Lord_Howe", "2027-04-03 22:00", 2, "2027-04-04 09:00"),
    ],
)
def test_sleeping_hours_follow_the_wall_clock(zone, start, hours, end):
    sleep = Sleep(zone, 23 * 60, 8 * 60)
    assert deadline(at(start, zone), hours * HOUR, sleep=sleep) == at(end, zone)


def test_a_reminder_waits_for_the_morning():
    zone = "America/St_Johns"
    sleep = Sleep(zone, 23 * 60, 8 * 60)
    assert sleep.awake_from(at("2027-01-06 02:00", zone)) == at("2027-01-06 08:00", zone)
    assert sleep.awake_from(at("2027-01-06 08:01", zone)) == at("2027-01-06 08:01", zone)


def test_a_stop_with_no_end_puts_the_deadline_off_for_good():
    assert deadline(0, 10, [(5, NEVER)], Sleep("UTC", 60, 120)) == NEVER


def test_the_clock_runs_for_exactly_its_allowance_outside_any_stops():
    rng = random.Random(1)
    for _ in range(200):
        begins = rng.randrange(24)
        sleep = Sleep("UTC", begins * 60, (begins + rng.randint(1, 10)) % 24 * 60)
        stops = [(b := rng.randrange(100), b + rng.randrange(30)) for _ in range(rng.randrange(4))]
        start, allowance = rng.randrange(50), rng.randint(1, 60)
        running = [
            hour
            for hour in range(start, 500)
            if (hour - begins) % 24 * 60 >= sleep.minutes
            and all(not b <= hour < e for b, e in stops)
        ]
        in_seconds = [(b * HOUR, e * HOUR) for b, e in stops]
        found = deadline(start * HOUR, allowance * HOUR, in_seconds, sleep)
        assert found == (running[allowance - 1] + 1) * HOUR
