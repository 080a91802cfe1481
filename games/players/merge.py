"""A guest who signs up or signs in becomes the account."""

from django.db import transaction
from django.dispatch import Signal

from accounts.access import SUSPENDED
from accounts.guests import ACCOUNT_NEEDED, GUESTS_ONLY
from accounts.models import Block, Player
from games.community import belongings as community
from games.matches import seating
from games.models import Invitation
from games.players.deletion import remove_row, vacate
from games.reminders import belongings as reminders

# For the layers above this one: sent with `guest` and `account` once the seats have moved.
merged = Signal()


@transaction.atomic
def merge(guest: Player, account: Player) -> None:
    """The guest's tokens and link end here: they were never proof of the account."""
    if account.is_guest:
        raise ACCOUNT_NEEDED()
    if not guest.is_guest:
        raise GUESTS_ONLY("Only a guest can be merged into an account.")
    if guest.is_suspended:
        raise SUSPENDED("A suspended guest cannot bring their matches to an account.")
    _carry_preferences(guest, account)
    vacate(guest.id, lambda guest_id: seating.transfer(guest_id, account))
    _carry_blocks(guest, account)
    Invitation.objects.filter(sender=guest).update(sender=account)
    reminders.hand_over(guest, account)
    community.merge(guest, account)
    merged.send(Player, guest=guest, account=account)
    remove_row(guest.id)


def merge_at_sign_in(guest: Player, account: Player, **signal: object) -> None:
    if not guest.is_suspended:
        merge(guest, account)


def _carry_preferences(guest: Player, account: Player) -> None:
    """What the account has already chosen stands."""
    carried: dict[str, object] = {"default_orders": guest.default_orders | account.default_orders}
    if not account.time_zone:
        carried |= {
            name: getattr(guest, name) for name in ("time_zone", "sleep_from", "sleep_until")
        }
    Player.objects.filter(pk=account.pk).update(**carried)
    account.refresh_from_db(fields=[*carried])


def _carry_blocks(guest: Player, account: Player) -> None:
    made = [Block(player=account, blocked_id=each.blocked_id) for each in guest.blocks.all()]
    met = [Block(player_id=each.player_id, blocked=account) for each in guest.blocked_by.all()]
    others = [block for block in made + met if block.player_id != block.blocked_id]
    Block.objects.bulk_create(others, ignore_conflicts=True)
