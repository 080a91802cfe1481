"""What export, a guest's merge and deletion do with a player's reminders."""

from typing import Any

from accounts.models import Player
from games.models import FollowUp
from games.reminders import endpoints, outbox, preferences
from games.reminders.models import Channel, Endpoint, Preferences, Reminder


def export(player: Player) -> dict[str, Any]:
    """An endpoint's URL and keys are left out, since they would let a reader post there."""
    return {
        "preferences": preferences.switches(preferences.of(player.id)),
        "endpoints": [
            {"host": endpoints.host_of(each), **_picked(each, "channel", "label", "created_at")}
            for each in Endpoint.objects.filter(player=player).order_by("id")
        ],
        "history": [
            _picked(each, "channel", "kind", "match_id", "created_at", "status")
            for each in outbox.history(player.id).order_by("id")
        ],
    }


def _picked(row: object, *names: str) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names}


def hand_over(guest: Player, account: Player) -> None:
    """The account's own choices and webhooks come first."""
    if not Preferences.objects.filter(player=account).exists():
        Preferences.objects.filter(player=guest).update(player=account)
    webhooks = Endpoint.objects.filter(channel=Channel.WEBHOOK)
    dropped = webhooks.filter(player=guest)
    # An older account may be someone else's at a shared browser, whose news is not the guest's.
    if account.date_joined > guest.date_joined:
        dropped = dropped.filter(url__in=webhooks.filter(player=account).values("url"))
    dropped.delete()
    Endpoint.objects.filter(player=guest).update(player=account)
    Reminder.objects.filter(player=guest).update(player=account)
    FollowUp.objects.filter(player_id=guest.id).update(player_id=account.id)
    outbox.catch_up(account.id)
