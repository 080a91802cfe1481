"""Mail, push and webhook reminders."""

import re
import secrets
from ipaddress import ip_network

from django.core.exceptions import ImproperlyConfigured

from kittens_site.settings.environment import env, number
from kittens_site.settings.keys import key
from kittens_site.settings.service import KITTENS_IS_PUBLIC, KITTENS_URL

KITTENS_REMINDER_DELAY = number("KITTENS_REMINDER_DELAY", 300.0)

# A P-256 private key is a number of 32 bytes. Other Web Push tools write it the same way.
KITTENS_VAPID_KEY = key("vapid_key", lambda: secrets.token_urlsafe(32))
if not re.fullmatch(r"[\w-]{43}=?", KITTENS_VAPID_KEY, re.ASCII):
    raise ImproperlyConfigured("KITTENS_VAPID_KEY must be a private key of 32 bytes in base64url.")

# Apple's push service refuses a contact on localhost.
_reachable = KITTENS_IS_PUBLIC and KITTENS_URL.startswith("https:")
KITTENS_PUSH_CONTACT = env.str(
    "KITTENS_PUSH_CONTACT", KITTENS_URL if _reachable else "mailto:kittens@example.org"
)
if not KITTENS_PUSH_CONTACT.startswith(("mailto:", "https://")):
    raise ImproperlyConfigured("KITTENS_PUSH_CONTACT must begin with mailto: or https://.")

try:
    KITTENS_ALLOWED_NETWORKS = [
        ip_network(each, strict=False)
        for each in env.str("KITTENS_ALLOWED_NETWORKS", "").replace(",", " ").split()
    ]
except ValueError as error:
    raise ImproperlyConfigured(
        f"KITTENS_ALLOWED_NETWORKS must list networks, such as 192.168.1.0/24: {error}."
    ) from None
