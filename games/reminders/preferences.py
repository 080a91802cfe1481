"""What a player wants to hear of on each channel."""

from collections.abc import Mapping
from uuid import UUID

from django.db import transaction

from games.reminders.models import Channel, Kind, Preferences

SWITCHES = ("enabled", "turn", "clock", "invitation", "start", "stand_in", "result")
_SWITCH_OF: dict[str, str] = {Kind.CANCELLATION: "result"}


def of(player: UUID) -> Preferences:
    return Preferences.objects.filter(pk=player).first() or Preferences(pk=player)


def switches(chosen: Preferences) -> dict[str, dict[str, bool]]:
    return {
        channel: {name: f"{channel}.{name}" not in chosen.switched_off for name in SWITCHES}
        for channel in Channel.values
    }


def wants(chosen: Preferences, channel: str, kind: str) -> bool:
    needed = {f"{channel}.enabled", f"{channel}.{_SWITCH_OF.get(kind, kind)}"}
    return needed.isdisjoint(chosen.switched_off)


@transaction.atomic
def change(player: UUID, changes: Mapping[str, Mapping[str, bool]]) -> Preferences:
    chosen, _ = Preferences.objects.select_for_update().get_or_create(pk=player)
    state = dict.fromkeys(chosen.switched_off, False)
    for channel, flipped in changes.items():
        state |= {f"{channel}.{name}": on for name, on in flipped.items()}
    chosen.switched_off = sorted(name for name, on in state.items() if not on)
    chosen.save()
    return chosen
