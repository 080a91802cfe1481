"""Web Push: RFC 8030, encrypted as in RFC 8291 and signed as in RFC 8292."""

import base64
import time
from functools import cache

import orjson
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from py_vapid import Vapid
from pywebpush import WebPusher
from yarl import URL

from accounts.limits import DAY, HOUR, MINUTE
from accounts.refusals import invalid
from games.reminders import posting
from games.reminders.models import Kind
from games.reminders.parcels import Failure, Parcel

# At four bytes a character, this keeps the payload under the 3,993 bytes that a service must take.
_MOST_CHARACTERS = {"title": 150, "body": 600}
_LONGEST_WAIT = 3 * DAY


@cache
def _vapid() -> Vapid:
    vapid = Vapid.from_raw(settings.KITTENS_VAPID_KEY.encode())
    # Its own check of the contact refuses one with a port.
    vapid.conf["no-strict"] = True
    return vapid


def public_key() -> str:
    """The `applicationServerKey` that a browser subscribes with."""
    return _encoded(_vapid().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def clean_keys(p256dh: str, auth: str) -> dict[str, str]:
    point, secret = _decoded("keys.p256dh", p256dh, 65), _decoded("keys.auth", auth, 16)
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        raise invalid("keys.p256dh", "This is not a point on the curve P-256.") from None
    return {"p256dh": _encoded(point), "auth": _encoded(secret)}


def _encoded(key: bytes) -> str:
    return base64.urlsafe_b64encode(key).decode().rstrip("=")


def _decoded(field: str, text: str, size: int) -> bytes:
    try:
        key = base64.urlsafe_b64decode(text + "==")
    except ValueError:
        key = b""
    if len(key) != size:
        raise invalid(field, f"Give {size} bytes in base64url.")
    return key


def send(parcel: Parcel) -> Failure | None:
    assert parcel.to.endpoint is not None
    url, payload = parcel.to.endpoint.url, _payload(parcel)
    pusher = WebPusher({"endpoint": url, "keys": parcel.to.endpoint.keys})
    claims = {
        "aud": str(URL(url).origin()),
        "sub": settings.KITTENS_PUSH_CONTACT,
        # A day is the most allowed, and would be refused by a service whose clock is behind.
        "exp": int(time.time()) + 12 * HOUR,
    }
    headers = {
        **_vapid().sign(claims),
        "Content-Type": "application/octet-stream",
        "Content-Encoding": "aes128gcm",
        "TTL": str(_time_to_live(parcel)),
        "Topic": str(payload["tag"]),
        "Urgency": "high",
    }
    return posting.post(url, pusher.encode(orjson.dumps(payload))["body"], headers, (404, 410))


def _payload(parcel: Parcel) -> dict[str, str | None]:
    note, *others = parcel.notes
    match = None if others else note.reminder.match_id
    words = {"title": parcel.title, "body": "\n".join(map(parcel.line, parcel.notes))}
    if note.reminder.kind == Kind.NOTICE:
        # A moderator's reasons are not for a lock screen.
        words["body"] = "Open Kittens to read more."
    return {
        **{name: _shortened(words[name], most) for name, most in _MOST_CHARACTERS.items()},
        "url": f"{settings.KITTENS_URL}/matches" if others and note.reminder.match_id else note.url,
        # Newer word of a match replaces older, at the push service and on the screen.
        "tag": match.hex if match else parcel.id,
        "kind": note.reminder.kind,
        "match": str(match) if match else None,
    }


def _shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def _time_to_live(parcel: Parcel) -> int:
    """How long the push service keeps it for a phone that is off."""
    now = time.time()
    lives = [each.deadline.timestamp() - now if each.deadline else DAY for each in parcel.notes]
    if all(note.reminder.kind == Kind.START for note in parcel.notes):
        return 5 * MINUTE
    return int(min(max(MINUTE, *lives), _LONGEST_WAIT))
