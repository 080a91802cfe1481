from celery import shared_task

from games.coach import work
from games.coach.reviews import TASK

PERIODIC = {TASK: 15}


@shared_task(name=TASK)
def review_next() -> None:
    work.review_next()
