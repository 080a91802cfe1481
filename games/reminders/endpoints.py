"""A player's push devices and webhooks."""

from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from yarl import URL

from accounts.access import Caller
from accounts.limits import check_quota
from accounts.models import Player
from accounts.refusals import NOT_FOUND, invalid
from games.reminders import networks, outbox, push, sign_ins, webhook
from games.reminders.models import Channel, Endpoint

MOST = {Channel.PUSH: 20, Channel.WEBHOOK: 10}
NOUNS: dict[str, str] = {Channel.PUSH: "push device", Channel.WEBHOOK: "webhook"}
HEALTHY = {"problem": "", "failing_since": None, "resting_until": None, "disabled_at": None}


def of(player: UUID, channel: str) -> QuerySet[Endpoint]:
    held = Endpoint.objects.filter(player=player, channel=channel)
    return held.filter(pk__in=[each.pk for each in sign_ins.still_signed_in(held.all())])


def host_of(endpoint: Endpoint) -> str:
    return URL(endpoint.url).host or ""


@transaction.atomic
def add_device(caller: Caller, url: str, p256dh: str, auth: str, label: str | None) -> Endpoint:
    url, keys = networks.clean_url("endpoint", url), push.clean_keys(p256dh, auth)
    same = Endpoint.objects.filter(channel=Channel.PUSH, url=url)
    # A phone that changes hands takes nothing of its old owner's along.
    same.exclude(player=caller.id).delete()
    if not same.exists():
        # A browser whose subscription has lapsed comes back with a new URL.
        Endpoint.objects.filter(player=caller.id, channel=Channel.PUSH).exclude(
            disabled_at=None
        ).delete()
        _check_room(caller.id, Channel.PUSH)
    fields = {"player_id": caller.id, "keys": keys, "sign_in": sign_ins.of(caller), **HEALTHY}
    named = {} if label is None else {"label": label}
    device, _ = Endpoint.objects.update_or_create(fields | named, channel=Channel.PUSH, url=url)
    outbox.catch_up(caller.id)
    return device


@transaction.atomic
def add_webhook(caller: Caller, url: str, format: str | None, label: str) -> Endpoint:
    url = networks.clean_url("url", url)
    _check_room(caller.id, Channel.WEBHOOK)
    fields = {"player_id": caller.id, "channel": Channel.WEBHOOK, "url": url}
    if Endpoint.objects.filter(**fields).exists():
        raise invalid("url", "You already have a webhook at this address.")
    added = Endpoint.objects.create(
        **fields,
        label=label,
        format=format or webhook.format_of(url),
        keys={"secret": webhook.new_secret()},
        sign_in=sign_ins.of(caller) if caller.is_app else None,
    )
    outbox.catch_up(caller.id)
    return added


def _check_room(player: UUID, channel: Channel) -> None:
    # Two requests at once must not both find the last place free.
    Player.objects.select_for_update(no_key=True).filter(pk=player).exists()
    check_quota(of(player, channel).count(), MOST[channel], f"{NOUNS[channel]}s")


def remove(player: UUID, channel: Channel, id: UUID) -> None:
    if not Endpoint.objects.filter(player=player, channel=channel, pk=id).delete()[0]:
        raise NOT_FOUND(f"You have no such {NOUNS[channel]}.")
