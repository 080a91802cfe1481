"""What several screens show. Templates get these plain values, never a match with its secrets."""

from collections import Counter
from datetime import datetime
from typing import Any

from django.db.models import Prefetch, QuerySet

from accounts.models import Player
from games.community import profiles
from games.community.models import Message
from games.matches import log
from games.matches.game import Game
from games.moderation import standing, tables
from games.moderation.evidence import Line
from games.moderation.models import Case, Report

type Panel = dict[str, Any]

_LOG_VERSIONS, _HISTORY_ROWS = 300, 10


def cases_for(moderator: Player) -> QuerySet[Case]:
    """A moderator must not learn who reported them."""
    cases = Case.objects.all()
    return cases if moderator.is_superuser else cases.exclude(accused=moderator)


def with_reports(cases: QuerySet[Case]) -> QuerySet[Case]:
    reports = Report.objects.select_related("reporter").order_by("pk")
    return cases.prefetch_related(Prefetch("reports", reports))


def reasons(case: Case) -> str:
    counts = Counter(report.get_reason_display() for report in case.reports.all())
    return ", ".join(
        f"{reason} ({count})" if count > 1 else str(reason)
        for reason, count in counts.most_common()
    )


def state_of(player: Player) -> str:
    if player.is_suspended:
        return "banned" if player.suspended_until == standing.FOREVER else "suspended"
    return "muted" if player.is_muted else ""


def role_of(player: Player) -> str:
    roles = {
        "Administrator": player.is_superuser,
        "Moderator": player.is_staff,
        "Bot account": player.is_bot,
        "Guest": player.is_guest,
    }
    return next((role for role, held in roles.items() if held), "Account")


def history(moderator: Player, player: Player) -> Panel:
    cases = with_reports(cases_for(moderator).filter(accused=player).defer("chat"))
    # Even a count could tell a moderator who reported them.
    made = Counter(
        player.reports.exclude(case__accused=moderator).values_list("case__status", flat=True)
    )
    profile = profiles.profile(player)
    on_time = profile["reliability"]["on_time"]
    return {
        "player": player,
        "role": role_of(player),
        "state": state_of(player),
        "played": sum(rating["played"] for rating in profile["ratings"]),
        "on_time": "" if on_time is None else f"{on_time:.0%}",
        "blocked_by": player.blocked_by.count(),
        "reports_made": made.total(),
        "reports_dismissed": made["dismissed"],
        "sanctions": player.sanctions.order_by("-pk")[:_HISTORY_ROWS],
        "cases": [(case, reasons(case)) for case in cases.order_by("-pk")[:_HISTORY_ROWS]],
    }


def table(game: Game) -> Panel:
    """The match as a spectator would see it, even once it is over."""
    setup = game.setup
    entries = log.entries(game, after=max(0, game.version - _LOG_VERSIONS))
    events = log.events(game, entries, seat=None)
    shown = ("player", "name", "bot", "stand_in", "timeouts")
    return {
        "id": game.id,
        "status": game.status,
        "paused_by": setup.paused_by,
        "kind": f"{setup.visibility}, {setup.pace}, {setup.rules.preset}" + ", rated" * setup.rated,
        "damaged": tables.is_damaged(game),
        "seats": [
            {name: getattr(sitter, name) for name in shown}
            | {"in_play": game.table is not None and game.in_play(seat)}
            for seat, sitter in enumerate(game.seats)
        ],
        "log": [
            {"at": f"{event['at']:%-d %b %H:%M:%S}", "text": event["text"]}
            for event in reversed(events)
        ],
    }


def chat(lines: list[Line], accused: Player | None = None, reported: set[Any] | None = None) -> Any:
    live = Message.objects.filter(pk__in=[line["id"] for line in lines], author__isnull=False)
    hidden = dict(live.values_list("pk", "hidden"))
    return [
        {
            **line,
            "at": datetime.fromisoformat(line["at"]),
            "by_accused": accused and line["author"] == str(accused.id),
            "reported": line["id"] in (reported or ()),
            "hidden": hidden.get(line["id"]),
            "deleted": line["id"] not in hidden,
            "can_hide": hidden.get(line["id"]) is False,
        }
        for line in lines
    ]
