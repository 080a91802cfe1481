"""Filing a report."""

from dataclasses import dataclass
from uuid import UUID

from django.db import transaction

from accounts.limits import HOUR, SharedLimit
from accounts.models import Player
from accounts.refusals import INVALID, NOT_FOUND, invalid
from games.community.models import Message
from games.community.reading import Viewer
from games.matches import store
from games.matches.game import Game
from games.moderation import addresses, evidence, wording
from games.moderation.models import Case, Outcome, Reason, Report
from games.moderation.subjects import Subject

REPORTS = SharedLimit("reports", 20, HOUR)


@dataclass(frozen=True)
class Target:
    accused: Player
    match_id: UUID | None = None
    message: Message | None = None


def find_target(
    reporter: UUID,
    match: UUID | None = None,
    seat: int | None = None,
    message: int | None = None,
    player: UUID | None = None,
) -> Target:
    """Whom a request means. Everything that it names must point at the same player."""
    if match is None and (seat, message) != (None, None):
        raise invalid("match", "A seat or a message needs its match.")
    if (seat, message, player) == (None, None, None):
        raise INVALID("body: Say whom you report, with `seat`, `message` or `player`.")
    named, said = {player} if player else set(), None
    if match:
        game = store.read(match, reporter)
        if player and game.find_seat(player) is None:
            raise invalid("player", "That player has no seat in this match.")
        if seat is not None:
            named.add(_sitter(game, seat))
        if message is not None:
            said = _message(game, reporter, message)
            named.add(said.author_id)  # type: ignore[arg-type]
    if len(named) > 1:
        raise INVALID("body: `seat`, `message` and `player` name different players.")
    if reporter in named:
        raise INVALID("body: You cannot report yourself.")
    if accused := Player.objects.filter(pk__in=named).first():
        return Target(accused, match, said)
    raise NOT_FOUND("There is no such player.")


def _sitter(game: Game, seat: int) -> UUID:
    if seat >= len(game.seats):
        raise invalid("seat", "No one sits in that seat.")
    if (player := game.seats[seat].player) is None:
        raise invalid("seat", "A house bot or a deleted player cannot be reported.")
    return player


def _message(game: Game, reporter: UUID, number: int) -> Message:
    message = Message.objects.filter(match=game.id, pk=number, author__isnull=False).first()
    # One can report a player whom one has since muted or blocked.
    if message is None or not Viewer(game, reporter, silenced=()).may_read(message):
        raise NOT_FOUND("There is no such message in this match.")
    return message


def file_report(reporter: UUID, target: Target, reason: str, text: str = "") -> Report:
    """While its case is open, the same report again gives the first one back."""
    accused, message_id = target.accused, target.message.id if target.message else None
    # A name is the same at every table.
    match_id = None if reason == Reason.NAME and not message_id else target.match_id
    text = wording.tidy(text, "text", required=False)
    REPORTS.spend(reporter)
    with transaction.atomic():
        Subject(accused).lock()
        same = {"accused": accused, "match_id": match_id, "status": Outcome.OPEN}
        case = Case.objects.filter(**same).first() or Case(**same, accused_name=accused.name)
        case.addresses = sorted({*case.addresses, *addresses.of_player(accused)})
        if match_id:
            chat = evidence.around(match_id, accused.id, message_id)
            case.chat = evidence.merged(case.chat, chat)
        case.save()
        return case.reports.get_or_create(
            reporter_id=reporter, message_id=message_id, name=accused.name, reason=reason, text=text
        )[0]
