"""What the page of reminder settings shows."""

from django.utils.translation import gettext_lazy as _

from games.operations import reminders
from games.operations.registry import Call, Json
from games.web.account.listing import whole

_RECENT = 8
_KINDS = {
    "turn": _("It is my move"),
    "clock": _("My clock is running low"),
    "invitation": _("I am invited"),
    "start": _("My live match starts"),
    "stand_in": _("A bot takes my seat over"),
    "result": _("A match ends"),
}
_PAST_KINDS = _KINDS | {
    "cancellation": _("A match is called off"),
    "notice": _("A notice"),
    "test": _("A test"),
}
_CHANNELS = {"mail": _("Mail"), "push": _("Push"), "webhook": _("Webhook")}


def read(call: Call) -> Json:
    chosen = reminders.my_reminders(call)
    recent = reminders.reminder_history(call, limit=_RECENT).results
    return {
        "address": chosen["address"],
        "address_refused": chosen["address_refused"],
        **{channel: _switches(channel, chosen[channel]) for channel in _CHANNELS},
        "devices": whole(reminders.my_push_devices, call),
        "webhooks": whole(reminders.my_webhooks, call),
        "recent": [
            {**each, "channel": _CHANNELS[each["channel"]], "kind": _PAST_KINDS[each["kind"]]}
            for each in recent
        ],
    }


def _switches(channel: str, chosen: Json) -> Json:
    kinds = [kind for kind in _KINDS if kind != "start" or channel == "push"]
    return {
        "name": channel,
        "enabled": chosen["enabled"],
        "kinds": [(kind, _KINDS[kind], chosen[kind]) for kind in kinds],
    }
