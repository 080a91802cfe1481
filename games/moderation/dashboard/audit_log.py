from django.utils.text import Truncator

from games.moderation.dashboard.screens import Listing
from games.moderation.models import AuditEntry


class AuditLog(Listing):
    list_display = ["at", "who", "action", "player_name", "why", "what"]
    search_fields = ["player_name", "moderator_name", "action__exact"]

    def who(self, entry: AuditEntry) -> str:
        return entry.moderator_name or "The clock"

    def why(self, entry: AuditEntry) -> str:
        return Truncator(entry.reason).chars(80)

    def what(self, entry: AuditEntry) -> str:
        return Truncator(entry.detail).chars(60)
