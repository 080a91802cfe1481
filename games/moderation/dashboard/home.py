"""The overview, and what the sidebar asks of it."""

import json
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest

from games.moderation import activity
from games.moderation.dashboard import health, panels
from games.moderation.dashboard.screens import staff
from games.moderation.models import Appeal, Case, Day

_QUEUE_ROWS = 20
# For each plot, the fields of `Day` that are stacked in it.
_PLOTS = {"Matches": ["matches"], "Moves": ["moves"], "Sign-ups": ["accounts", "guests"]}
_COLOURS = ("var(--color-primary-600)", "var(--color-primary-300)")


def _open_cases(request: HttpRequest) -> QuerySet[Case]:
    return panels.cases_for(staff(request)).filter(status="open").order_by("pk")


def _open_appeals() -> QuerySet[Appeal]:
    return Appeal.objects.filter(status="open").order_by("pk")


def _plot(title: str, fields: list[str], days: list[Day]) -> dict[str, Any]:
    series = {field: [getattr(day, field) for day in days] for field in fields}
    datasets = [
        {"label": field.title(), "data": counts, "backgroundColor": colour, "borderRadius": 2}
        for (field, counts), colour in zip(series.items(), _COLOURS, strict=False)
    ]
    return {
        "title": title,
        "totals": [(field, sum(counts)) for field, counts in series.items()],
        "today": sum(counts[-1] for counts in series.values()),
        "data": json.dumps(
            {"labels": [f"{day.date:%-d %b}" for day in days], "datasets": datasets}
        ),
    }


def overview(request: HttpRequest, context: dict[str, Any]) -> dict[str, Any]:
    cases, days = _open_cases(request), activity.recent_days()
    oldest = panels.with_reports(cases.defer("chat"))[:_QUEUE_ROWS]
    return context | {
        "cases": [(case, panels.reasons(case)) for case in oldest],
        "case_count": cases.count(),
        "appeals": _open_appeals().select_related("player", "sanction")[:_QUEUE_ROWS],
        "appeal_count": _open_appeals().count(),
        "readings": health.readings(),
        "plots": [_plot(title, fields, days) for title, fields in _PLOTS.items()],
        "days": len(days),
    }


def sidebar(request: HttpRequest) -> list[dict[str, Any]]:
    def item(title: str, icon: str, path: str, waiting: int = 0) -> dict[str, Any]:
        return {"title": title, "icon": icon, "link": f"/admin/{path}", "badge": waiting}

    work = [
        item("Overview", "dashboard", ""),
        item("Reports", "flag", "moderation/case/", _open_cases(request).count()),
        item("Appeals", "balance", "moderation/appeal/", _open_appeals().count()),
        item("Sanctions", "gavel", "moderation/sanction/"),
    ]
    server = [
        item("Players", "group", "accounts/player/"),
        item("Matches", "playing_cards", "games/match/"),
        item("Audit log", "history", "moderation/auditentry/"),
    ]
    if staff(request).is_superuser:
        server.append(item("Site policy", "tune", "accounts/sitepolicy/"))
    return [{"items": work}, {"title": "Server", "separator": True, "items": server}]
