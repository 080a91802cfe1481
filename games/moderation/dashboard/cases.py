"""Reports, grouped into cases."""

from django.db.models import QuerySet
from django.http import HttpRequest
from unfold.decorators import display

from accounts.models import Player
from games.moderation import evidence, measures, rulings, tables
from games.moderation.dashboard import actions, panels
from games.moderation.dashboard.screens import Screen, WithScreens, staff
from games.moderation.dashboard.tones import TONES
from games.moderation.models import AuditEntry, Case, Kind, Outcome
from games.moderation.subjects import Subject


class Cases(WithScreens):
    list_display = ["accused_name", "reasons", "outcome", "created_at"]
    list_filter = ["status"]
    search_fields = ["accused_name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Case]:
        return panels.with_reports(panels.cases_for(staff(request)).defer("chat"))

    def reasons(self, case: Case) -> str:
        return panels.reasons(case)

    @display(description="Status", label=TONES)  # type: ignore[untyped-decorator]
    def outcome(self, case: Case) -> str:
        return case.status

    def screen(self, moderator: Player, case: Case) -> Screen:
        subject = Subject.of_case(case)
        game = tables.find(case.match_id)
        lines = case.chat + (evidence.following(game.id, case.chat) if game else [])
        chat = panels.chat(lines, case.accused, {each.message_id for each in case.reports.all()})
        kinds = measures.fitting(subject, game)
        if not any(line["can_hide"] for line in chat):
            kinds = [kind for kind in kinds if kind != Kind.HIDE]
        offered = actions.sanctions(subject, kinds)
        if case.status == Outcome.OPEN:
            offered.insert(0, actions.plain("dismiss", "Dismiss", rulings.dismiss, case))
        elif case.status == Outcome.DISMISSED:
            offered.insert(0, actions.plain("reopen", "Reopen", rulings.reopen, case))
        waiting = panels.cases_for(moderator).filter(status=Outcome.OPEN).exclude(pk=case.pk)
        context = {
            "chat": chat,
            "table": game and panels.table(game),
            "history": case.accused and panels.history(moderator, case.accused),
            "trail": AuditEntry.objects.filter(case_id=case.id).order_by("pk"),
            "next_case": waiting.order_by("pk").values_list("pk", flat=True).first(),
        }
        return Screen("dashboard/case.html", subject, offered, context)
