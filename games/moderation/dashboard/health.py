"""Whether the workers keep up."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.timesince import timesince

from games.models import Match, Pace
from games.reminders.backlog import backlog

SET_ASIDE = Q(set_aside_at__isnull=False)

_CLOCK_GRACE, _REMINDER_GRACE = timedelta(seconds=10), timedelta(minutes=5)


@dataclass(frozen=True)
class Reading:
    label: str
    value: int
    worrying: bool
    note: str
    link: str = ""


def overdue() -> Q:
    # The index begins with the pace.
    return Q(pace__in=Pace.values, due_at__lt=timezone.now() - _CLOCK_GRACE)


def readings() -> list[Reading]:
    late, aside = (Match.objects.filter(trouble).count() for trouble in (overdue(), SET_ASIDE))
    owed, matches = backlog(), reverse("admin:games_match_changelist")
    stale = owed.age > _REMINDER_GRACE
    return [
        Reading(
            "Overdue clocks",
            late,
            late > 0,
            "Is the play worker running?" if late else "Every clock is on time",
            f"{matches}?trouble=overdue",
        ),
        Reading(
            "Matches set aside",
            aside,
            aside > 0,
            "The server's log has the error" if aside else "No match is raising errors",
            f"{matches}?trouble=set_aside",
        ),
        Reading(
            "Reminder backlog",
            owed.due,
            stale,
            f"The oldest has waited {timesince(timezone.now() - owed.age)}"
            if stale
            else "Reminders are going out",
        ),
        Reading(
            "Reminder failures",
            owed.failed,
            bool(owed.mail_problem),
            owed.mail_problem or f"In the last day, with {owed.retrying} being retried",
        ),
    ]
