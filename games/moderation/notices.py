"""Telling players of rulings, and moderators of new work."""

from collections.abc import Iterable
from contextlib import suppress
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.limits import HOUR, SharedLimit
from accounts.models import Player
from accounts.refusals import Refusal
from games.community.locks import take_turns
from games.models import Seat
from games.moderation import rights
from games.moderation.models import ON_A_MATCH, Appeal, Case, Kind, Outcome, Sanction
from games.reminders.outbox import notify

# Past this, a wave of reports is gathered into the next hour's first mail.
ALERTS = SharedLimit("alerts to moderators", 10, HOUR)


def _tell(players: Iterable[UUID | None], title: str, text: str) -> None:
    told = {player for player in players if player}
    Player.objects.filter(pk__in=told).update(unread_ruling=True)
    for player in told:
        notify(player, title, text, "/sanctions")


def _affected(sanction: Sanction) -> list[UUID | None]:
    if sanction.kind in ON_A_MATCH:
        return [*Seat.objects.filter(match=sanction.match_id).values_list("player", flat=True)]
    return [sanction.player_id]


def headline(sanction: Sanction) -> str:
    return {
        Kind.WARN: _("A moderator has warned you"),
        Kind.HIDE: _("A moderator has hidden a message of yours"),
        Kind.RENAME: _("A moderator has reset your name"),
        Kind.MUTE: _("A moderator has muted you"),
        Kind.SUSPEND: _("A moderator has suspended you"),
        Kind.BAN: _("A moderator has banned you"),
        Kind.UNSEAT: _("A moderator has given your seat to a bot"),
        Kind.PAUSE: _("A moderator has paused your match"),
        Kind.CANCEL: _("A moderator has cancelled your match"),
        Kind.VOID: _("A moderator has voided your match"),
    }[Kind(sanction.kind)]


def _because(reason: str) -> str:
    return _("The moderator's reason: %s") % reason


def sanction_given(sanction: Sanction) -> None:
    text = _because(sanction.reason)
    if sanction.ends_at:
        text += "\n\n" + _("It ends at %s.") % f"{sanction.ends_at:%H:%M UTC on %-d %B %Y}"
    _tell(_affected(sanction), headline(sanction), text)


def sanction_reversed(sanction: Sanction, reason: str) -> None:
    title = _("A ruling was reversed: %s") % sanction.get_kind_display()
    _tell(_affected(sanction), title, _because(reason))


def sanction_expired(sanction: Sanction) -> None:
    title = _("A ruling has ended: %s") % sanction.get_kind_display()
    _tell(_affected(sanction), title, _("Its time has run out."))


def appeal_denied(appeal: Appeal) -> None:
    _tell([appeal.player_id], _("Your appeal was denied"), _because(appeal.answer))


def outcome_in_words(case: Case) -> str:
    """What was done to the accused is their own business."""
    return {
        Outcome.OPEN: _("A moderator will look at it."),
        Outcome.UPHELD: _("A moderator agreed and has acted. Thank you."),
        Outcome.DISMISSED: _("A moderator looked, and found no cause to act."),
    }[Outcome(case.status)]


def case_closed(case: Case) -> None:
    reporters = case.reports.values_list("reporter", flat=True)
    _tell(reporters, _("Your report has been decided"), outcome_in_words(case))


@transaction.atomic
def alert_moderators() -> None:
    """One mail for all that is new. It quotes no one, since mail is read in many places."""
    take_turns("moderation:alerts")
    cases = [*Case.objects.filter(status="open", announced=False).values_list("pk", "accused")]
    appeals = [*Appeal.objects.filter(status="open", announced=False).values_list("pk", "player")]
    if not (cases or appeals):
        return
    with suppress(Refusal):
        ALERTS.spend("all")
        for moderator in rights.moderators().values_list("pk", flat=True):
            new = [sum(about != moderator for _id, about in each) for each in (cases, appeals)]
            if any(new):
                text = _("New reports: {}. New appeals: {}.").format(*new)
                title = _("New reports to review") if new[0] else _("New appeals to review")
                notify(moderator, title, text, "/admin/")
        Case.objects.filter(pk__in=dict(cases)).update(announced=True)
        Appeal.objects.filter(pk__in=dict(appeals)).update(announced=True)
