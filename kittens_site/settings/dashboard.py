"""The moderation dashboard."""

from typing import Any

from django.utils.csp import CSP

from kittens_site.running.address import is_loopback
from kittens_site.settings.pages import SECURE_CSP
from kittens_site.settings.service import ALLOWED_HOSTS, STATIC_URL

# These configurations look for no `admin.py`, so no library's own pages are even loaded.
DASHBOARD_APPS = ["unfold.apps.BasicAppConfig", "django.contrib.admin.apps.SimpleAdminConfig"]
DASHBOARD_MIDDLEWARE = ["games.moderation.lockout.Lockout"]

DASHBOARD_NEEDS_SECOND_FACTOR = not all(is_loopback(host.strip("[]")) for host in ALLOWED_HOSTS)

# unfold's Alpine.js evaluates attributes, and its colours are an inline style.
DASHBOARD_CSP: dict[str, Any] = SECURE_CSP | {
    "script-src": [CSP.SELF, CSP.UNSAFE_EVAL],
    "style-src": [CSP.SELF, CSP.UNSAFE_INLINE],
}

_mascot = f"{STATIC_URL}web/art/kittens/kitten.svg"
UNFOLD = {
    "SITE_TITLE": "Kittens",
    "SITE_HEADER": "Kittens",
    "SITE_SUBHEADER": "Moderation",
    "SITE_ICON": _mascot,
    "SITE_FAVICONS": [{"rel": "icon", "href": _mascot}],
    "SHOW_HISTORY": False,
    "STYLES": [f"{STATIC_URL}dashboard/dashboard.css"],
    "SCRIPTS": [f"{STATIC_URL}dashboard/dashboard.js"],
    "COLORS": {
        "primary": {
            "300": "#c9adff",
            "400": "#b792f5",
            "500": "#9966e8",
            "600": "#7440c9",
            "700": "#5f30ab",
        }
    },
    "DASHBOARD_CALLBACK": "games.moderation.dashboard.home.overview",
    "SIDEBAR": {"navigation": "games.moderation.dashboard.home.sidebar"},
    "ACCOUNT": {"navigation": [{"title": "Your settings", "link": "/settings"}]},
}
