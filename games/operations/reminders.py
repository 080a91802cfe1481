"""Reminders: what to be told of, and where."""

from functools import partial
from typing import Any
from uuid import UUID

from rest_framework import serializers

from accounts.addresses import verified_address
from games.operations.fields import (
    MAYBE,
    NULL,
    SOMETIMES,
    Changes,
    Choice,
    Flag,
    Number,
    Shape,
    Text,
)
from games.operations.paging import Page, Paging, page_of
from games.operations.registry import Call, Json, operation
from games.reminders import endpoints, outbox, preferences, push, sign_ins, trying_out
from games.reminders.models import Channel, Endpoint, Format, Kind, Preferences, Reminder
from games.reminders.networks import MAX_URL

_operation = partial(operation, scope="account")
_channel = partial(Choice, "ReminderChannel", Channel.values)
_format = partial(Choice, "WebhookFormat", Format.values)
_label = partial(Text, max_length=80, allow_blank=True, help_text="A note to yourself.")


class ReminderSwitches(Shape):
    """What one channel tells you of."""

    enabled = Flag(help_text="Whether it tells you anything at all.")
    turn = Flag(help_text="A correspondence match is waiting for you.")
    clock = Flag(help_text="A quarter of your clock is left.")
    invitation = Flag(help_text="You are invited to a match or a rematch.")
    start = Flag(help_text="Your live match has started. Only push tells of this.")
    stand_in = Flag(help_text="A bot has taken your seat over.")
    result = Flag(help_text="A correspondence match has finished, or was called off.")


class ReminderSwitchChanges(Changes, ReminderSwitches):
    """The switches to change. Those left out stay."""


class ReminderChanges(Shape):
    mail = ReminderSwitchChanges(**SOMETIMES, help_text="Changes for mail.")
    push = ReminderSwitchChanges(**SOMETIMES, help_text="Changes for push devices.")
    webhook = ReminderSwitchChanges(**SOMETIMES, help_text="Changes for webhooks.")


class ReminderSettings(Shape):
    """Your reminders, channel by channel."""

    mail = ReminderSwitches(help_text="What is mailed.")
    push = ReminderSwitches(help_text="What is pushed to your devices.")
    webhook = ReminderSwitches(help_text="What is posted to your webhooks.")
    address = Text(**NULL, help_text="The verified address that mail goes to.")
    address_refused = Flag(help_text="Whether mail stopped because that mailbox does not exist.")
    vapid_key = Text(help_text="The `applicationServerKey` to subscribe to push with.")


class ReminderTest(Shape):
    channel = _channel(help_text="The channel to test.")
    id = serializers.UUIDField(**SOMETIMES, help_text="One device or webhook. By default, all.")


class QueuedTests(Shape):
    """Tests that are on their way. Their outcome will be in your reminder history."""

    queued = Number(help_text="How many.")


class PastReminder(Shape):
    """A reminder that was sent, or at least tried."""

    id = Text(help_text="Its id.")
    channel = _channel(help_text="The way it went.")
    endpoint = serializers.UUIDField(**NULL, help_text="The device or webhook.")
    kind = Choice("ReminderKind", Kind.values, help_text="What it told of.")
    match = serializers.UUIDField(**NULL, help_text="The match that it was about.")
    created_at = serializers.DateTimeField(help_text="When the cause for it arose.")
    status = Choice("ReminderStatus", ("retrying", "sent", "failed"), help_text="How it fared.")
    problem = Text(**NULL, help_text="Why the last attempt failed.")


class _Place(Shape):
    id = serializers.UUIDField(help_text="The id to test or remove it by.")
    label = _label()  # type: ignore[assignment]
    created_at = serializers.DateTimeField(help_text="When it was added.")
    disabled = Flag(help_text="Whether it was found dead. A test that gets through revives it.")
    problem = Text(**NULL, help_text="Why the last attempt failed, if it did.")


class PushKeys(Shape):
    """The keys of a browser's push subscription, in base64url."""

    p256dh = Text(max_length=100, help_text="Its P-256 public key.")
    auth = Text(max_length=100, help_text="Its authentication secret.")


class PushSubscription(Shape):
    endpoint = Text(max_length=MAX_URL, help_text="The push service's URL for this device.")
    keys = PushKeys(help_text="What to encrypt with.")
    expirationTime = Number(0, 2**53, **MAYBE, help_text="Browsers include it. It is not used.")
    label = _label(**SOMETIMES)  # type: ignore[assignment]


class PushDevice(_Place):
    """A browser or phone that gets your pushes until it signs out."""

    host = Text(help_text="The host of its push service.")
    current = Flag(help_text="Whether it was added under the sign-in that makes this call.")


class WebhookRequest(Shape):
    url = Text(max_length=MAX_URL, help_text="Where to post. The host must be public.")
    format = _format(**SOMETIMES, help_text="By default `json`, or the one that the host suggests.")
    label = _label(default="")  # type: ignore[assignment]


class Webhook(_Place):
    """An address that your reminders are posted to."""

    url = Text(help_text="Where they are posted.")
    format = _format(help_text="The form of their body.")


class NewWebhook(Webhook):
    """A webhook that has just been added."""

    secret = Text(help_text="The Standard Webhooks signing secret. It is shown only this once.")


def _settings(call: Call, chosen: Preferences) -> Json:
    address = verified_address(call.caller.player())
    return preferences.switches(chosen) | {
        "address": address,
        "address_refused": address == chosen.refused_address,
        "vapid_key": push.public_key(),
    }


def _past(reminder: Reminder) -> Json:
    return {
        "id": str(reminder.id),
        "channel": reminder.channel,
        "endpoint": reminder.endpoint_id,
        "kind": reminder.kind,
        "match": reminder.match_id,
        "created_at": reminder.created_at,
        "status": reminder.status,
        "problem": reminder.problem or None,
    }


def _place(endpoint: Endpoint) -> Json:
    return {
        "id": endpoint.id,
        "label": endpoint.label,
        "created_at": endpoint.created_at,
        "disabled": endpoint.disabled_at is not None,
        "problem": endpoint.problem or None,
    }


def _device(sign_in: Json, device: Endpoint) -> Json:
    return _place(device) | {
        "host": endpoints.host_of(device),
        "current": device.sign_in == sign_in,
    }


def _webhook(webhook: Endpoint) -> Json:
    return _place(webhook) | {"url": webhook.url, "format": webhook.format}


@_operation("GET", "me/reminders", gives=ReminderSettings, while_suspended=True)
def my_reminders(call: Call) -> Json:
    """Read what you are reminded of on each channel."""
    return _settings(call, preferences.of(call.caller.id))


@_operation(
    "PATCH", "me/reminders", takes=ReminderChanges, gives=ReminderSettings, while_suspended=True
)
def set_reminders(call: Call, **changes: dict[str, bool]) -> Json:
    """Change what you are reminded of. It applies to reminders that are already waiting too."""
    return _settings(call, preferences.change(call.caller.id, changes))


@_operation("POST", "me/reminders/test", takes=ReminderTest, gives=QueuedTests, status=202)
def send_test_reminder(call: Call, channel: str, id: UUID | None = None) -> Json:
    """Send a test at once, whatever your switches and sleeping hours say. It is tried once."""
    return {"queued": trying_out.add_test(call.caller.player(), channel, id)}


@_operation("GET", "me/reminders/history", takes=Paging, gives=PastReminder, paged=True)
def reminder_history(call: Call, **paging: Any) -> Page:
    """List your reminders of the last 14 days, the newest first."""
    return page_of(outbox.history(call.caller.id), _past, **paging)


@_operation("GET", "me/push-devices", takes=Paging, gives=PushDevice, paged=True)
def my_push_devices(call: Call, **paging: Any) -> Page:
    """List your push devices, the newest first."""
    show = partial(_device, sign_ins.of(call.caller))
    return page_of(endpoints.of(call.caller.id, Channel.PUSH), show, **paging)


@_operation("POST", "me/push-devices", takes=PushSubscription, gives=PushDevice, status=201)
def add_push_device(
    call: Call, endpoint: str, keys: dict[str, str], label: str | None = None, **unused: Any
) -> Json:
    """Add or renew a browser's push subscription. It lasts as long as this sign-in does."""
    device = endpoints.add_device(call.caller, endpoint, keys["p256dh"], keys["auth"], label)
    return _device(device.sign_in or {}, device)


@_operation("DELETE", "me/push-devices/<uuid:id>", while_suspended=True)
def remove_push_device(call: Call, id: UUID) -> None:
    """Stop pushing to a device."""
    endpoints.remove(call.caller.id, Channel.PUSH, id)


@_operation("GET", "me/webhooks", takes=Paging, gives=Webhook, paged=True, while_suspended=True)
def my_webhooks(call: Call, **paging: Any) -> Page:
    """List your webhooks, the newest first."""
    return page_of(endpoints.of(call.caller.id, Channel.WEBHOOK), _webhook, **paging)


@_operation("POST", "me/webhooks", takes=WebhookRequest, gives=NewWebhook, status=201)
def add_webhook(call: Call, url: str, label: str, format: str | None = None) -> Json:
    """Add a webhook. One that an OAuth app adds ends with the app's access."""
    webhook = endpoints.add_webhook(call.caller, url, format, label)
    return _webhook(webhook) | {"secret": webhook.keys["secret"]}


@_operation("DELETE", "me/webhooks/<uuid:id>", while_suspended=True)
def remove_webhook(call: Call, id: UUID) -> None:
    """Remove a webhook."""
    endpoints.remove(call.caller.id, Channel.WEBHOOK, id)
