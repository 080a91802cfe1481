from celery import shared_task

from accounts.limits import HOUR
from games.players import deletion

PERIODIC = {"games.players.expire_guests": HOUR}


@shared_task(name="games.players.expire_guests")
def expire_guests() -> None:
    deletion.expire_guests()
