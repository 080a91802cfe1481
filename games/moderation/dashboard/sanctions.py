"""Sanctions, and the appeals against them."""

from typing import Any

from unfold.decorators import display

from accounts.models import Player
from games.moderation import rulings
from games.moderation.dashboard import actions, panels
from games.moderation.dashboard.screens import Screen, WithScreens
from games.moderation.dashboard.tones import TONES
from games.moderation.models import Appeal, Sanction
from games.moderation.subjects import Subject


def _context(moderator: Player, sanction: Sanction) -> dict[str, Any]:
    cases = panels.with_reports(panels.cases_for(moderator))
    case = cases.filter(pk=sanction.case_id).first() if sanction.case_id else None
    reported = {report.message_id for report in case.reports.all()} if case else None
    return {
        "sanction": sanction,
        "appeals": sanction.appeals.select_related("player").order_by("pk"),
        "case": case,
        "chat": panels.chat(case.chat, case.accused, reported) if case else [],
        "history": sanction.player and panels.history(moderator, sanction.player),
    }


class Sanctions(WithScreens):
    list_display = ["kind", "whom", "standing", "moderator_name", "created_at", "ends_at"]
    list_filter = ["status", "kind"]
    search_fields = ["player_name", "moderator_name"]

    @display(description="Player")  # type: ignore[untyped-decorator]
    def whom(self, sanction: Sanction) -> str:
        return sanction.player_name or "The whole table"

    @display(description="Status", label=TONES)  # type: ignore[untyped-decorator]
    def standing(self, sanction: Sanction) -> tuple[str, str]:
        return sanction.present_status, str(sanction.present_status.label)

    def screen(self, moderator: Player, sanction: Sanction) -> Screen:
        reverse = actions.plain("reverse", "Reverse", rulings.reverse, sanction)
        offered = [reverse] if rulings.reversible(sanction) else []
        subject = Subject.of_sanction(sanction)
        return Screen("dashboard/sanction.html", subject, offered, _context(moderator, sanction))


class Appeals(WithScreens):
    list_display = ["player", "against", "outcome", "created_at"]
    list_filter = ["status"]
    list_select_related = ["player", "sanction"]
    search_fields = ["player__name"]

    def against(self, appeal: Appeal) -> str:
        return appeal.sanction.get_kind_display()

    @display(description="Status", label=TONES)  # type: ignore[untyped-decorator]
    def outcome(self, appeal: Appeal) -> str:
        return appeal.status

    def screen(self, moderator: Player, appeal: Appeal) -> Screen:
        sanction = appeal.sanction
        answers = [
            actions.plain("grant", "Grant and reverse", rulings.reverse, sanction),
            actions.plain("deny", "Deny", rulings.deny, appeal),
        ]
        offered = answers if appeal.status == Appeal.Status.OPEN else []
        subject = Subject.of_sanction(sanction)
        return Screen("dashboard/sanction.html", subject, offered, _context(moderator, sanction))
