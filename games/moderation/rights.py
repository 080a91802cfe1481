"""Who may rule on what."""

from uuid import UUID

from django.contrib.auth.models import Group
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import MODERATORS, Player
from accounts.refusals import FORBIDDEN
from games.models import Seat
from games.moderation import audit
from games.moderation.models import Report
from games.moderation.subjects import Subject


def moderators() -> QuerySet[Player]:
    """Administrators are moderators too. No one is while they are suspended."""
    appointed = Player.groups.through.objects.filter(group__name=MODERATORS).values("player")
    staff = Player.objects.filter(Q(is_superuser=True) | Q(pk__in=appointed), is_staff=True)
    return staff.filter(is_active=True).exclude(suspended_until__gt=timezone.now())


def is_moderator(player: object) -> bool:
    is_staff = isinstance(player, Player) and player.is_staff
    return is_staff and moderators().filter(pk=player.pk).exists()  # type: ignore[attr-defined]


def parties(subject: Subject) -> set[UUID]:
    """The accused, those who reported them, and those who sit in the match."""
    reported = Q(pk=None)
    if subject.case:
        reported |= Q(case=subject.case)
    if subject.player:
        reported |= Q(case__accused=subject.player, case__status="open")
    found = {*Report.objects.filter(reported).values_list("reporter", flat=True)}
    if subject.match_id:
        found |= {*Seat.objects.filter(match=subject.match_id).values_list("player", flat=True)}
    if subject.player:
        found.add(subject.player.id)
    return found - {None}


def objection(moderator: Player, subject: Subject) -> str:
    """Why this moderator may not rule, or nothing if they may."""
    if not is_moderator(moderator):
        return "Only a moderator may do that."
    involved = parties(subject)
    if moderator.id in involved and not _last_resort(moderator, subject, involved):
        return "You are a party to this, so another moderator must rule on it."
    if subject.player and subject.player.is_staff and not moderator.is_superuser:
        return "Only an administrator may rule on a member of staff."
    return ""


def _last_resort(moderator: Player, subject: Subject, involved: set[UUID]) -> bool:
    """A server with one volunteer still needs its cases closed."""
    others = moderators().exclude(pk__in=involved)
    if subject.player and subject.player.is_staff:
        others = others.filter(is_superuser=True)
    return moderator.is_superuser and not others.exists()


def require(moderator: Player, subject: Subject) -> None:
    if words := objection(moderator, subject):
        raise FORBIDDEN(words)


def role_can_change(administrator: Player, player: Player) -> bool:
    return administrator.is_superuser and not (player.is_guest or player.is_superuser)


@transaction.atomic
def set_role(administrator: Player, player: Player, reason: str, moderates: bool) -> None:
    if not (is_moderator(administrator) and role_can_change(administrator, player)):
        raise FORBIDDEN("Only an administrator may do that, and only for an ordinary account.")
    player.groups.set([Group.objects.get_or_create(name=MODERATORS)[0]] if moderates else [])
    Player.objects.filter(pk=player.pk).update(is_staff=moderates)
    audit.record(administrator, "appoint" if moderates else "demote", reason, player)
