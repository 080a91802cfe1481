"""Daily counts for the plots. Each run adds what happened since the last, so pages only read."""

from datetime import UTC, datetime, time, timedelta

from django.db import connection, transaction
from django.db.models import Count, Q
from django.utils import timezone

from accounts.models import Player
from games.models import Step
from games.moderation.models import Day

DAYS_SHOWN = 30
# A row's time is taken before its transaction commits.
_SETTLING = timedelta(seconds=2)
_A_DAY = timedelta(days=1)


def _first_midnight() -> datetime:
    return datetime.combine(timezone.now().date() - (DAYS_SHOWN - 1) * _A_DAY, time(), UTC)


@transaction.atomic
def count(afresh: bool = False) -> None:
    with connection.cursor() as cursor:
        # Two runs at once would count the same rows twice. Readers do not wait for this lock.
        cursor.execute("LOCK moderation_day IN EXCLUSIVE MODE")
        # A plan made for any range of times would read the whole log.
        cursor.execute("SET LOCAL plan_cache_mode = force_custom_plan")
    if afresh:
        Day.objects.all().delete()
    last = Day.objects.order_by("date").last()
    since, now = _first_midnight(), timezone.now() - _SETTLING
    since = max(since, last.counted_until) if last else since
    while since < now:
        day = last if last and last.date == since.date() else Day(date=since.date())
        day.counted_until = min(now, datetime.combine(day.date + _A_DAY, time(), UTC))
        for name, more in _happened(since, day.counted_until).items():
            setattr(day, name, getattr(day, name) + more)
        day.save()
        since = day.counted_until


def _happened(since: datetime, until: datetime) -> dict[str, int]:
    steps = Step.objects.filter(at__gte=since, at__lt=until)
    joined = Player.objects.filter(date_joined__gte=since, date_joined__lt=until)
    return steps.aggregate(
        # The deal is the one step that players make together.
        matches=Count("at", filter=Q(by="player", seat=None)),
        moves=Count("seat"),
    ) | joined.aggregate(
        accounts=Count("pk", filter=Q(is_guest=False)), guests=Count("pk", filter=Q(is_guest=True))
    )


def recent_days() -> list[Day]:
    first = _first_midnight().date()
    counted = {day.date: day for day in Day.objects.filter(date__gte=first)}
    dates = (first + number * _A_DAY for number in range(DAYS_SHOWN))
    return [counted.get(date) or Day(date=date) for date in dates]
