"""The Celery app.

Tasks named `games.play.*` go to the `play` queue (clocks and bots), and all others to `slow`.

To run a task on a schedule, name it in a `PERIODIC` dict in your app's `tasks.py`, with the seconds
between runs:

    PERIODIC = {"accounts.clean_up": 3600}

Beat sends each one as it starts, and then at that interval. One that has not begun by the time the
next is due is dropped, so that none pile up behind a stopped worker.
"""

import os
import sys
from datetime import timedelta
from typing import Any

from celery import Celery, beat, signals
from django.apps import apps

from accounts.connections import drop_closed_connection

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "kittens_site.settings")

app = Celery("kittens")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()


def periodic() -> dict[str, float]:
    """Return the seconds between the runs of every scheduled task."""
    app.loader.import_default_modules()
    intervals: dict[str, float] = {}
    for config in apps.get_app_configs():
        intervals |= getattr(sys.modules.get(f"{config.name}.tasks"), "PERIODIC", {})
    return intervals


class Scheduler(beat.Scheduler):
    """Keeps no file of past runs, so any number of beats may run anywhere."""

    def adjust(self, n: float, drift: float = 0) -> float:
        # Celery wakes 10 ms early for each task, and spends them in a busy loop.
        return n

    def setup_schedule(self) -> None:
        for name, seconds in periodic().items():
            self.add(
                name=name,
                task=name,
                schedule=seconds,
                last_run_at=app.now() - timedelta(seconds=seconds),
                options={"expires": max(seconds, 2)},
            )


@signals.setup_logging.connect
def keep_djangos_logging(**kwargs: Any) -> None:
    """Celery leaves logging alone as soon as this signal has a receiver."""


# Connections are kept from task to task, so one that Postgres has closed would fail them all.
signals.task_prerun.connect(drop_closed_connection)
