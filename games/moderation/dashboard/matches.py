"""Matches, as a spectator would see them."""

from contextlib import suppress
from typing import Any
from uuid import UUID

from django.contrib.admin import SimpleListFilter
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest
from unfold.decorators import display

from accounts.models import Player
from accounts.names import name_key
from games.models import Match, Seat
from games.moderation import evidence, measures, tables
from games.moderation.dashboard import actions, health, panels
from games.moderation.dashboard.screens import Screen, WithScreens
from games.moderation.dashboard.tones import TONES
from games.moderation.models import ON_A_MATCH, Kind, Sanction
from games.moderation.subjects import Subject


class Trouble(SimpleListFilter):
    title = parameter_name = "trouble"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("overdue", "Overdue"), ("set_aside", "Set aside")]

    def queryset(self, request: HttpRequest, matches: QuerySet[Match]) -> QuerySet[Match]:
        troubled = {"overdue": health.overdue(), "set_aside": health.SET_ASIDE}
        return matches.filter(troubled.get(self.value() or "", Q()))


class Matches(WithScreens):
    list_display = ["players", "stage", "kind", "created_at"]
    list_filter = ["status", "pace", "visibility", Trouble]
    search_fields = ["id"]
    search_help_text = "A match's id or link, or an account's name"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        names = Seat.objects.only("match", "number", "name").order_by("number")
        shown = ("status", "pace", "visibility", "rated", "created_at", "set_aside_at")
        return Match.objects.only(*shown).prefetch_related(Prefetch("seats", names))

    def get_search_results(
        self, request: HttpRequest, matches: QuerySet[Match], typed: str
    ) -> tuple[QuerySet[Match], bool]:
        if not typed.strip():
            return matches, False
        with suppress(ValueError):
            return matches.filter(pk=UUID(typed.strip().rpartition("/")[2])), False
        seats = Seat.objects.filter(player__name_key=name_key(typed))
        return matches.filter(pk__in=seats.values("match")), False

    def players(self, match: Match) -> str:
        return ", ".join(seat.name for seat in match.seats.all()) or "No one"

    def kind(self, match: Match) -> str:
        return f"{match.visibility.title()}, {match.pace}" + ", rated" * match.rated

    @display(description="Status", label=TONES)  # type: ignore[untyped-decorator]
    def stage(self, match: Match) -> str:
        return "set aside" if match.set_aside_at else match.status

    def screen(self, moderator: Player, match: Match) -> Screen:
        subject, game = Subject(match_id=match.id), tables.find(match.id)
        assert game is not None
        # What friends say in private is read only when one of them reports it.
        chat = panels.chat(evidence.in_public(game.id))
        kinds = [kind for kind in measures.fitting(subject, game) if kind in ON_A_MATCH]
        if game.table and game.status == "playing":
            kinds.insert(0, Kind.UNSEAT)
        if any(line["can_hide"] for line in chat):
            kinds.insert(0, Kind.HIDE)
        context = {
            "table": panels.table(game),
            "chat": chat,
            "sanctions": Sanction.objects.filter(match_id=game.id).order_by("-pk"),
            "title": self.players(match),
        }
        return Screen("dashboard/match.html", subject, actions.sanctions(subject, kinds), context)
