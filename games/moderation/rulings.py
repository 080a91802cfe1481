"""A moderator's decisions. Each is one transaction, with its audit row and its notices."""

from collections.abc import Collection
from dataclasses import replace
from datetime import timedelta

from django.db import transaction

from accounts.models import Player
from accounts.refusals import FORBIDDEN, Code, invalid
from games.community.models import Message
from games.moderation import addresses, audit, measures, notices, rights, tables, wording
from games.moderation.measures import MEASURES
from games.moderation.models import LOCKING_OUT, ON_A_MATCH, Appeal, Case, Kind, Outcome, Sanction
from games.moderation.subjects import Subject

DECIDED = Code("decided", 409, "That has already been decided.")

# Within this time the same sanction for the same reason is a double click.
_A_MOMENT = timedelta(minutes=1)


def _begin(moderator: Player, subject: Subject, reason: str) -> str:
    subject.lock()
    rights.require(moderator, subject)
    if subject.case:
        subject.case.refresh_from_db(fields=["status"])
    return wording.tidy(reason, "reason")


@transaction.atomic
def impose(
    moderator: Player,
    subject: Subject,
    kind: Kind,
    reason: str,
    lasts: timedelta | None = None,
    message: Message | None = None,
) -> Sanction:
    """The first sanction in a case upholds it."""
    measure, case = MEASURES[kind], subject.case
    # A pause only buys time to look.
    upholds = case and subject.player == case.accused and kind != Kind.PAUSE
    if case and kind == Kind.BAN and subject.player is None:
        # Or deleting the account and signing up again before the ruling would escape it.
        subject = replace(subject, player=addresses.newcomer_at(case.addresses, case.created_at))
    reason = _begin(moderator, subject, reason)
    if not measure.fits(subject, tables.find(subject.match_id)):
        raise invalid("action", f"“{measure.verb}” does not apply here, or no longer does.")
    if subject.player == moderator and kind in LOCKING_OUT:
        raise FORBIDDEN("You cannot lock yourself out.")
    sanction = Sanction(
        kind=kind,
        reason=reason,
        case=case,
        match_id=subject.match_id,
        moderator_name=moderator.name,
    )
    if measure.timed:
        if not lasts:
            raise invalid("lasts", "Say for how long.")
        sanction.ends_at = sanction.created_at + lasts
    if kind not in ON_A_MATCH:
        _name_the_player(sanction, subject)
    if message:
        sanction.message_id, sanction.removed = message.id, message.text
    if _has_a_twin(sanction):
        raise DECIDED("That is already in force.")
    sanction.save()
    measure.impose(sanction)
    until = f"Until {sanction.ends_at:%-d %B %Y, %H:%M} UTC" if sanction.ends_at else ""
    audit.record(moderator, kind, reason, sanction, until or sanction.removed)
    notices.sanction_given(sanction)
    if case and upholds and case.status != Outcome.UPHELD:
        _close(case, Outcome.UPHELD)
    return sanction


def _name_the_player(sanction: Sanction, subject: Subject) -> None:
    player, case = subject.player, subject.case
    sanction.player, sanction.player_name = player, str(player or case)
    if sanction.kind == Kind.RENAME:
        sanction.removed = sanction.player_name
    if sanction.kind in LOCKING_OUT:
        now = addresses.of_player(player) if player else []
        sanction.addresses = sorted({*now, *(case.addresses if case else [])})


def _has_a_twin(new: Sanction) -> bool:
    # A pause that has run out still has to be lifted, which would lift a new one with it.
    twins = Sanction.objects.filter(status="active", kind=new.kind, player=new.player)
    if measures.of(new).repeatable:
        twins = twins.filter(reason=new.reason, created_at__gt=new.created_at - _A_MOMENT)
    elif new.kind != Kind.BAN:
        twins = twins.filter(match_id=new.match_id, message_id=new.message_id)
    elif new.player is None:
        twins = twins.filter(case=new.case)
    return twins.exists()


@transaction.atomic
def hide(moderator: Player, subject: Subject, message_ids: Collection[int], reason: str) -> None:
    """Each message is a sanction of its own on its author, who can appeal it."""
    _begin(moderator, subject, reason)
    shown = Message.objects.filter(match=subject.match_id, hidden=False, author__isnull=False)
    if not (messages := shown.filter(pk__in=message_ids).select_related("author")):
        raise invalid("messages", "Tick the messages to hide.")
    for message in messages:
        impose(moderator, replace(subject, player=message.author), Kind.HIDE, reason, None, message)


def _close(case: Case, outcome: Outcome) -> None:
    case.status = outcome
    case.save(update_fields=["status"])
    notices.case_closed(case)


@transaction.atomic
def dismiss(moderator: Player, case: Case, reason: str) -> None:
    reason = _begin(moderator, Subject.of_case(case), reason)
    if case.status != Outcome.OPEN:
        raise DECIDED()
    _close(case, Outcome.DISMISSED)
    audit.record(moderator, "dismiss", reason, case)


@transaction.atomic
def reopen(moderator: Player, case: Case, reason: str) -> None:
    reason = _begin(moderator, Subject.of_case(case), reason)
    if case.status != Outcome.DISMISSED:
        raise DECIDED("Only a dismissed report can be reopened.")
    case.status = Outcome.OPEN
    case.save(update_fields=["status"])
    audit.record(moderator, "reopen", reason, case)


def reversible(sanction: Sanction) -> bool:
    """Reversing one that is over clears the player's record."""
    return sanction.status != Sanction.Status.REVERSED and measures.of(sanction).undo is not None


@transaction.atomic
def reverse(moderator: Player, sanction: Sanction, reason: str) -> None:
    """It also answers the appeals that asked for this."""
    reason = _begin(moderator, Subject.of_sanction(sanction), reason)
    if not _end(sanction, Sanction.Status.REVERSED):
        raise DECIDED("This was already reversed, or cannot be.")
    for appeal in sanction.appeals.filter(status=Appeal.Status.OPEN):
        _answer(moderator, appeal, Appeal.Status.GRANTED, reason)
    audit.record(moderator, "reverse", reason, sanction, sanction.get_kind_display())
    notices.sanction_reversed(sanction, reason)


@transaction.atomic
def deny(moderator: Player, appeal: Appeal, reason: str) -> None:
    reason = _begin(moderator, Subject.of_sanction(appeal.sanction), reason)
    appeal.refresh_from_db(fields=["status"])
    if appeal.status != Appeal.Status.OPEN:
        raise DECIDED()
    _answer(moderator, appeal, Appeal.Status.DENIED, reason)
    notices.appeal_denied(appeal)


def _answer(moderator: Player, appeal: Appeal, status: Appeal.Status, reason: str) -> None:
    appeal.status, appeal.answer = status, reason
    appeal.save(update_fields=["status", "answer"])
    action = "grant" if status == Appeal.Status.GRANTED else "deny"
    detail = f"Appeal against: {appeal.sanction.get_kind_display()}"
    audit.record(moderator, action, reason, appeal.sanction, detail)


def _end(sanction: Sanction, status: Sanction.Status) -> bool:
    sanction.refresh_from_db(fields=["status"])
    if sanction.status == status or not reversible(sanction):
        return False
    undo = measures.of(sanction).undo if sanction.status == Sanction.Status.ACTIVE else None
    sanction.status, sanction.addresses = status, []
    sanction.save(update_fields=["status", "addresses"])
    if undo:
        undo(sanction)
    return True


@transaction.atomic
def expire(sanction: Sanction) -> None:
    Subject.of_sanction(sanction).lock()
    if _end(sanction, Sanction.Status.EXPIRED):
        audit.record(None, "expire", about=sanction, detail=sanction.get_kind_display())
        notices.sanction_expired(sanction)
