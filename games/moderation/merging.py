"""Signing up does not wipe a guest's record."""

from accounts.models import Player
from games.moderation import standing


def carry_record(guest: Player, account: Player, **signal: object) -> None:
    guest.cases.update(accused=account)
    guest.reports.update(reporter=account)
    guest.sanctions.update(player=account)
    guest.appeals.exclude(sanction__appeals__player=account).update(player=account)
    if guest.unread_ruling:
        Player.objects.filter(pk=account.pk).update(unread_ruling=True)
    standing.settle_account(account.id)
