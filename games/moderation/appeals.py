"""A player's side of a sanction: reading it, and appealing."""

from uuid import UUID

from django.db import transaction
from django.db.models import Prefetch, QuerySet

from accounts.refusals import NOT_FOUND, Code
from games.models import Seat
from games.moderation import rulings, wording
from games.moderation.models import ON_A_MATCH, Appeal, Sanction
from games.moderation.subjects import Subject

CANNOT_APPEAL = Code(
    "cannot_appeal", 409, "The sanction was reversed, cannot be undone, or has had its one appeal."
)


def sanctions_on(player: UUID) -> QuerySet[Sanction]:
    """Their own, and those on matches that they sit in. Each holds only this player's appeal."""
    own = Sanction.objects.filter(player=player).values("pk")
    sat_in = Seat.objects.filter(player=player).values("match")
    shared = Sanction.objects.filter(kind__in=ON_A_MATCH, match_id__in=sat_in).values("pk")
    appeals = Prefetch("appeals", Appeal.objects.filter(player=player))
    return Sanction.objects.filter(pk__in=own.union(shared)).prefetch_related(appeals)


def own_appeal(sanction: Sanction) -> Appeal | None:
    """For a sanction that came from `sanctions_on`."""
    return next(iter(sanction.appeals.all()), None)


def can_appeal(sanction: Sanction) -> bool:
    return rulings.reversible(sanction) and own_appeal(sanction) is None


@transaction.atomic
def appeal(player: UUID, sanction_id: UUID, text: str) -> Sanction:
    """Sending the same appeal again changes nothing."""
    text, mine = wording.tidy(text, "text"), sanctions_on(player)
    if (sanction := mine.filter(pk=sanction_id).first()) is None:
        raise NOT_FOUND("You have no such sanction.")
    Subject.of_sanction(sanction).lock()
    sanction = mine.get(pk=sanction_id)
    if (earlier := own_appeal(sanction)) and earlier.text == text:
        return sanction
    if not can_appeal(sanction):
        raise CANNOT_APPEAL()
    Appeal.objects.create(sanction=sanction, player_id=player, text=text)
    return mine.get(pk=sanction_id)
