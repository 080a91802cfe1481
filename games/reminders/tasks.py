"""Celery's way in. All of these run on the slow queue, away from clocks and bots."""

from celery import shared_task

from accounts import hints
from accounts.limits import HOUR
from games.reminders import delivery, outbox

PERIODIC = {"reminders.gather": 1, "reminders.clean_up": HOUR}


@shared_task(name="reminders.gather")
def gather() -> None:
    outbox.gather()
    for channel in outbox.due_channels():
        hints.wake("reminders.deliver", channel)


@shared_task(name="reminders.deliver")
def deliver(channel: str) -> None:
    delivery.deliver(channel)


@shared_task(name="reminders.clean_up")
def clean_up() -> None:
    outbox.clean_up()
