"""Webhooks, signed as Standard Webhooks specifies, in our own JSON or Discord's or Slack's."""

import base64
import hmac
import html
import re
import secrets
import time
from typing import Any

import orjson
from django.conf import settings
from yarl import URL

from games.reminders import posting
from games.reminders.models import Format
from games.reminders.parcels import Failure, Parcel

_SECRET_PREFIX = "whsec_"
_HOSTS = {
    "discord.com": Format.DISCORD,
    "discordapp.com": Format.DISCORD,
    "hooks.slack.com": Format.SLACK,
}
_DISCORD_CHARACTERS = 1700
_SUPPRESS_EMBEDS = 4
_SLACK_NOTES = 10
_HARMLESS_AT = "@\N{ZERO WIDTH SPACE}"


def new_secret() -> str:
    return _SECRET_PREFIX + base64.b64encode(secrets.token_bytes(32)).decode()


def format_of(url: str) -> Format:
    host = f".{URL(url).host}"
    return next((form for known, form in _HOSTS.items() if host.endswith(f".{known}")), Format.JSON)


def send(parcel: Parcel) -> Failure | None:
    assert parcel.to.endpoint is not None
    endpoint = parcel.to.endpoint
    body = orjson.dumps(_BODIES[endpoint.format](parcel), option=orjson.OPT_UTC_Z)
    id, timestamp = f"msg_{parcel.id}", str(int(time.time()))
    key = base64.b64decode(endpoint.keys["secret"].removeprefix(_SECRET_PREFIX))
    signature = hmac.digest(key, f"{id}.{timestamp}.".encode() + body, "sha256")
    headers = {
        "Content-Type": "application/json",
        "webhook-id": id,
        "webhook-timestamp": timestamp,
        "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
    }
    # Discord and Slack answer 404 for a webhook that was deleted.
    gone = (410,) if endpoint.format == Format.JSON else (404, 410)
    return posting.post(endpoint.url, body, headers, gone)


def _json(parcel: Parcel) -> dict[str, Any]:
    (note,) = parcel.notes
    reminder = note.reminder
    return {
        "type": f"reminder.{reminder.kind}",
        "timestamp": reminder.created_at,
        "data": {
            "player": reminder.player_id,
            "match": reminder.match_id,
            "prompt": reminder.prompt if reminder.match_id else None,
            "deadline": note.deadline,
            "title": note.title,
            "text": note.text,
            "url": note.url,
        },
    }


def _discord(parcel: Parcel) -> dict[str, Any]:
    # A channel is read by others too, so say who "you" is.
    content = f"**{_for_discord(f'{parcel.to.player.name}: {parcel.title}')}**"
    for number, note in enumerate(parcel.notes):
        line = f"\n{_for_discord(parcel.line(note))} <{note.url}>"
        if len(content + line) > _DISCORD_CHARACTERS:
            content += f"\n{len(parcel.notes) - number} more: <{settings.KITTENS_URL}/matches>"
            break
        content += line
    return {"content": content, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}


def _for_discord(text: str) -> str:
    # A colon before anything but a space or a digit could make an emoji or a link.
    escaped = re.sub(r"[\\*_~`|<>#\[\]()-]|:(?! |\d\d\b)|\.(?=\S)", r"\\\g<0>", text)
    return escaped.replace("@", _HARMLESS_AT)


def _slack(parcel: Parcel) -> dict[str, Any]:
    title = _for_slack(f"{parcel.to.player.name}: {parcel.title}")
    blocks = [_section(type="plain_text", text=title, emoji=False)]
    for note in parcel.notes[:_SLACK_NOTES]:
        blocks.append(_section(type="plain_text", text=_for_slack(parcel.line(note)), emoji=False))
        blocks.append(_section(type="mrkdwn", text=f"<{note.url}|Open>"))
    if more := len(parcel.notes[_SLACK_NOTES:]):
        blocks.append(_section(type="mrkdwn", text=f"<{settings.KITTENS_URL}/matches|{more} more>"))
    return {
        "text": title,
        "mrkdwn": False,
        "blocks": blocks,
        "unfurl_links": False,
    }


def _for_slack(text: str) -> str:
    return html.escape(text, quote=False).replace("@", _HARMLESS_AT)


def _section(**text: object) -> dict[str, Any]:
    return {"type": "section", "text": text}


_BODIES = {Format.JSON.value: _json, Format.DISCORD.value: _discord, Format.SLACK.value: _slack}
