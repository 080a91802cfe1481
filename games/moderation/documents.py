"""What players are shown of their own reports and sanctions. It names no reporter or moderator."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from accounts.models import Player
from games.moderation import appeals
from games.moderation.models import Report, Sanction


def reports_by(player: UUID) -> QuerySet[Report]:
    return Report.objects.filter(reporter=player).select_related("case").defer("case__chat")


def of_report(report: Report) -> dict[str, Any]:
    return {
        "id": report.id,
        "name": report.name,
        "match": report.case.match_id,
        "message": report.message_id,
        "reason": report.reason,
        "text": report.text,
        "status": report.case.status,
        "created_at": report.created_at,
    }


def of_sanction(sanction: Sanction) -> dict[str, Any]:
    appeal = appeals.own_appeal(sanction)
    return {
        "id": sanction.id,
        "kind": sanction.kind,
        "reason": sanction.reason,
        "match": sanction.match_id,
        "removed": sanction.removed or None,
        "status": sanction.present_status.value,
        "created_at": sanction.created_at,
        "ends_at": sanction.ends_at,
        "can_appeal": appeals.can_appeal(sanction),
        "appeal": appeal
        and {
            "text": appeal.text,
            "status": appeal.status,
            "answer": appeal.answer or None,
            "created_at": appeal.created_at,
        },
    }


def for_export(player: Player) -> dict[str, Any]:
    return {
        "reports": [*map(of_report, reports_by(player.id).order_by("pk"))],
        "sanctions": [*map(of_sanction, appeals.sanctions_on(player.id).order_by("pk"))],
    }
