"""The test that a player sends to see whether a channel reaches them."""

from uuid import UUID

from django.utils import timezone

from accounts.addresses import verified_address
from accounts.limits import HOUR, SharedLimit
from accounts.models import Player
from accounts.refusals import Code
from games.reminders import endpoints
from games.reminders.models import Channel, Endpoint, Kind, Reminder

NOWHERE_TO_SEND = Code("nowhere_to_send", 409, "You have no address or endpoint on that channel.")
TESTS = SharedLimit("test reminders", 20, HOUR)


def add_test(player: Player, channel: str, only: UUID | None = None) -> int:
    """Write a test for each of the player's places on a channel, and count them."""
    places: list[Endpoint | None]
    if channel == Channel.MAIL:
        places = [None] if verified_address(player) else []
    else:
        places = [each for each in endpoints.of(player.id, channel) if only in (None, each.id)]
    if not places:
        noun = endpoints.NOUNS.get(channel, "verified address")
        raise NOWHERE_TO_SEND(f"You have no {'such ' if only else ''}{noun}.")
    TESTS.spend(player.id)
    now = timezone.now()
    words = {"title": "A test from Kittens", "text": "Reminders reach you here.", "path": "/"}
    test = {"kind": Kind.TEST, "words": words, "created_at": now, "due_at": now}
    Reminder.objects.bulk_create(
        Reminder(player=player, channel=channel, endpoint=place, **test) for place in places
    )
    return len(places)
