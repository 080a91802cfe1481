"""Sleeping hours and vacations."""

import re
from typing import Any

from django.utils import timezone
from rest_framework.exceptions import ValidationError
from rest_framework.fields import DateTimeField, empty

from accounts.models import Player
from accounts.refusals import invalid
from games.clocks import Sleep
from games.matches import absences, deadlines, sitters
from games.operations.fields import NULL, SOMETIMES, Changes, Flag, Number, Shape, Text
from games.operations.registry import Call, Json, operation


class WallTime(Text):
    """`23:00`, read as minutes after midnight."""

    def run_validation(self, data: Any = empty) -> Any:
        found = re.fullmatch(r"([01]?\d|2[0-3]):([0-5]\d)(:00)?", super().run_validation(data))
        if not found:
            raise ValidationError("Give a time such as 23:00.")
        return int(found[1]) * 60 + int(found[2])


class SleepingHours(Shape):
    """When your correspondence clocks stand still and reminders wait. Equal times mean never."""

    time_zone = Text(**NULL, help_text="An IANA zone. Until it is set, the hours do not apply.")
    begins = WallTime(help_text="Bedtime, such as `23:00`.")
    ends = WallTime(help_text="Getting up, at most 10 hours later.")


class SleepChanges(Changes, SleepingHours):
    time_zone = Text(max_length=64, help_text="An IANA zone, such as `Europe/Paris`.")


class Trip(Shape):
    days = Number(1, absences.VACATION_DAYS, **SOMETIMES, help_text="Default: all that is left.")
    stand_in = Flag(
        default=False, help_text="Let a bot play for you, instead of the table waiting."
    )


class Vacation(Shape):
    """Your vacation. The allowance is 30 days in any 365."""

    until = DateTimeField(**NULL, help_text="When it ends, if you are away.")
    stand_in = Flag(help_text="Whether a bot is playing for you.")
    seconds_left = Number(help_text="What is left of the allowance.")


def _hours(player: Player) -> Json:
    begins, ends = (f"{at // 60:02}:{at % 60:02}" for at in (player.sleep_from, player.sleep_until))
    return {"time_zone": player.time_zone or None, "begins": begins, "ends": ends}


def _vacation(player: Player) -> Json:
    trip = sitters.away_of(player)
    left = absences.vacation_left(player, timezone.now())
    return {
        "until": trip and deadlines.as_datetime(trip.ends),
        "stand_in": bool(trip and trip.stand_in),
        "seconds_left": int(left.total_seconds()),
    }


@operation("GET", "me/sleep", gives=SleepingHours)
def my_sleep(call: Call) -> Json:
    """Read your sleeping hours."""
    return _hours(call.caller.player())


@operation("PUT", "me/sleep", takes=SleepChanges, gives=SleepingHours, scope="account")
def set_sleep(call: Call, time_zone: str = "", **times: int) -> Json:
    """Set your time zone or sleeping hours, up to five times a week.

    A clock that is running keeps the hours that it began with, unless it had none.
    """
    player = call.caller.player()
    if not (zone := time_zone or player.time_zone):
        raise invalid("time_zone", "Sleeping hours need a time zone.")
    begins, ends = times.get("begins", player.sleep_from), times.get("ends", player.sleep_until)
    absences.set_sleep(player, Sleep(absences.known_zone(zone), begins, ends))
    return _hours(player)


@operation("GET", "me/vacation", gives=Vacation)
def my_vacation(call: Call) -> Json:
    """Read whether you are on vacation, and how much is left."""
    return _vacation(call.caller.player())


@operation("PUT", "me/vacation", takes=Trip, gives=Vacation, scope="account")
def begin_vacation(call: Call, stand_in: bool, days: int | None = None) -> Json:
    """Go on vacation now. It ends by itself, at the latest when the allowance does."""
    player = call.caller.player()
    absences.begin_vacation(player, days, stand_in)
    return _vacation(player)


@operation("DELETE", "me/vacation", gives=Vacation, scope="account")
def end_vacation(call: Call) -> Json:
    """Come back early. The days that you did not use are kept."""
    player = call.caller.player()
    absences.end_vacation(player)
    return _vacation(player)
