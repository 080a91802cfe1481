"""The audit log, which can only be read."""

from django.utils.text import Truncator

from games.moderation.dashboard.screens import Listing
from games.moderation.models import AuditEntry


class AuditLog(Listing):
    list_display = ["at", "who", "action", "player_name", "why", "details"]
    search_fields = ["player_name", "moderator_name", "action__exact"]
    fields = [
        *("at", "who", "action", "player_name", "reason", "detail"),
        *("moderator_id", "player_id", "match_id", "case_id"),
    ]

    def who(self, entry: AuditEntry) -> str:
        return entry.moderator_name or "The clock"

    def why(self, entry: AuditEntry) -> str:
        return Truncator(entry.reason).chars(80)

    def details(self, entry: AuditEntry) -> str:
        return Truncator(entry.detail).chars(60)
