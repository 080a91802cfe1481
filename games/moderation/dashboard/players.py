"""Players. Only an administrator sees addresses, and no one sees a credential."""

from functools import partial
from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from unfold.decorators import display

from accounts.models import Player
from accounts.names import name_key
from games.moderation import measures, rights
from games.moderation.dashboard import actions, panels
from games.moderation.dashboard.screens import Screen, WithScreens, staff
from games.moderation.dashboard.tones import TONES
from games.moderation.subjects import Subject

_LATEST_SEATS = 15
_ROLE_ACTIONS = {False: ("appoint", "Make moderator"), True: ("demote", "Remove as moderator")}


class Players(WithScreens):
    list_display = ["name", "role", "state", "date_joined", "last_seen"]
    list_filter = ["is_guest", "is_staff"]
    search_fields = ["name"]

    def get_search_results(
        self, request: HttpRequest, players: QuerySet[Player], typed: str
    ) -> tuple[QuerySet[Player], bool]:
        if not (words := " ".join(typed.split())):
            return players, False
        if "@" in words and staff(request).is_superuser:
            found = Q(email__iexact=words) | Q(guest_email__iexact=words)
            return players.filter(found | Q(name__icontains=words)), False
        return players.filter(Q(name__icontains=words) | Q(name_key=name_key(words))), False

    def role(self, player: Player) -> str:
        return panels.role_of(player)

    @display(description="Standing", label=TONES)  # type: ignore[untyped-decorator]
    def state(self, player: Player) -> str | None:
        return panels.state_of(player) or None

    def screen(self, moderator: Player, player: Player) -> Screen:
        subject = Subject(player)
        offered = actions.sanctions(subject, measures.fitting(subject, None))
        if rights.role_can_change(moderator, player):
            change = partial(rights.set_role, moderates=not player.is_staff)
            offered.append(actions.plain(*_ROLE_ACTIONS[player.is_staff], change, player))
        seats = player.seats.order_by("-ended_at", "-match_id")[:_LATEST_SEATS]
        context: dict[str, Any] = {
            "history": panels.history(moderator, player),
            "seats": seats.values(
                "match", "match__status", "match__created_at", "match__pace", "place"
            ),
            "address": moderator.is_superuser and (player.email or player.guest_email),
        }
        return Screen("dashboard/player.html", subject, offered, context)
