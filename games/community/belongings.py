"""A player's rows in this app, when they export, merge or delete their account."""

from typing import Any
from uuid import UUID

from accounts.models import Player
from games.community import results
from games.community.models import Message, Mute, Result


def export(player: Player) -> dict[str, Any]:
    ticket = ("preset", "pace", "seats", "rated", "created_at")
    result = ("match", "ended_at", "pace", "place", "moves", "timeouts", "points_change", "voided")
    standing = ("pace", "played", "won", "rated", "mu", "sigma", "points")
    return {
        "messages": [*player.messages.order_by("id").values("match", "at", "text", "hidden")],
        "mutes": [*player.mutes.order_by("id").values("muted", "created_at")],
        "results": [*player.results.order_by("id").values(*result)],
        "ratings": [*player.standings.values(*standing)],
        "quick_matches": [*player.tickets.values(*ticket)],
    }


def merge(guest: Player, account: Player) -> None:
    guest.messages.update(author=account)
    guest.tickets.exclude(pace__in=account.tickets.values("pace")).update(player=account)
    # A mute follows the guest, whether they made it or earned it.
    pairs = [(account.id, muted) for muted in guest.mutes.values_list("muted", flat=True)]
    pairs += [(player, account.id) for player in guest.muted_by.values_list("player", flat=True)]
    mutes = [Mute(player_id=player, muted_id=muted) for player, muted in pairs if player != muted]
    Mute.objects.bulk_create(mutes, ignore_conflicts=True)

    theirs = guest.results.exclude(match__in=account.results.values("match"))
    moved = [*theirs.select_for_update()]
    standings = results.lock_standings({(account.id, result.pace) for result in moved})
    for result in moved:
        if not result.voided:
            results.count(standings[account.id, result.pace], result, 1)
    results.save(standings.values())
    Result.objects.filter(pk__in=[result.pk for result in moved]).update(player=account)


def erase(player: UUID) -> None:
    """The rows stay, empty, since streams count on a match's serials never falling."""
    Message.objects.filter(author=player).update(author=None, text="", phrase="")
