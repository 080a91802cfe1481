"""How the outbox is doing, for the dashboard and the metrics."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, Min, Q
from django.utils import timezone

from games.models import FollowUp
from games.reminders.models import Channel, Reminder


@dataclass(frozen=True)
class Backlog:
    due: int
    # How long the oldest has been owed. A player's own broken endpoint does not count.
    age: timedelta
    retrying: int
    # Given up in the last day.
    failed: int
    # The latest error of a mail that is being retried.
    mail_problem: str


def backlog() -> Backlog:
    now, count = timezone.now(), Count("*")
    follow_ups = FollowUp.objects.exclude(kind=FollowUp.Kind.SCORE)
    news = follow_ups.aggregate(count=count, since=Min("at"))
    overdue = Reminder.objects.filter(channel__in=Channel.values, due_at__lte=now)
    due = overdue.aggregate(count=count, since=Min("due_at"))
    failing, still_open = Reminder.objects.exclude(failing_since=None), Q(closed_at=None)
    open_mail = still_open & Q(channel=Channel.MAIL)
    trouble = failing.filter(still_open | Q(closed_at__gt=now - timedelta(days=1))).aggregate(
        retrying=Count("id", filter=still_open),
        failed=Count("id", filter=~still_open),
        since=Min("failing_since", filter=open_mail),
    )
    problems = failing.filter(open_mail).values_list("problem", flat=True)
    return Backlog(
        due=news["count"] + due["count"],
        age=now - min(each["since"] or now for each in (news, due, trouble)),
        retrying=trouble["retrying"],
        failed=trouble["failed"],
        mail_problem=problems.order_by("-failing_since").first() or "",
    )
