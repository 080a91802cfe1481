"""The one way that a row gets into the audit log."""

from accounts.models import Player
from games.moderation.models import AuditEntry, Case, Sanction


def record(
    moderator: Player | None,
    action: str,
    reason: str = "",
    about: Case | Sanction | Player | None = None,
    detail: str = "",
) -> None:
    entry = AuditEntry(action=action, reason=reason, detail=detail)
    if moderator:
        entry.moderator_id, entry.moderator_name = moderator.id, moderator.name
    match about:
        case Case():
            entry.player_id, entry.player_name = about.accused_id, about.accused_name
            entry.match_id, entry.case_id = about.match_id, about.id
        case Sanction():
            entry.player_id, entry.player_name = about.player_id, about.player_name
            entry.match_id, entry.case_id = about.match_id, about.case_id
        case Player():
            entry.player_id, entry.player_name = about.id, about.name
    entry.save()
