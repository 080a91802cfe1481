"""How the service meets the world: its address, database, mail, static files and logs."""

import re
import secrets
from email.utils import parseaddr
from typing import Any
from urllib.parse import unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured

from kittens_site.running.address import is_loopback, public_url
from kittens_site.settings.environment import DATA_DIR, env, number, one_of, server_url
from kittens_site.settings.keys import key

DEBUG = False
SECRET_KEY = key("secret_key", lambda: secrets.token_urlsafe(50))

KITTENS_METRICS_TOKEN = key("metrics_token", secrets.token_urlsafe)
DATA_UPLOAD_MAX_MEMORY_SIZE = 1 << 20

KITTENS_URL = public_url(env.str("KITTENS_URL", "http://127.0.0.1:8000"))
_host = urlsplit(KITTENS_URL).hostname or ""
KITTENS_IS_PUBLIC = not is_loopback(_host)
KITTENS_PROXIES = number("KITTENS_PROXIES", 0)
KITTENS_RATE_SCALE = number("KITTENS_RATE_SCALE", 1.0, least=0.001)

ALLOWED_HOSTS = [f"[{_host}]" if ":" in _host else _host, "localhost", "127.0.0.1", "[::1]"]
for _name in env.str("KITTENS_HOSTS", "").replace(",", " ").split():
    if re.search(r"/|:\d+$", _name):
        raise ImproperlyConfigured(f"KITTENS_HOSTS takes no scheme, port or path, as in {_name!r}.")
    ALLOWED_HOSTS.append(_name)
CSRF_TRUSTED_ORIGINS = [KITTENS_URL]

_https = KITTENS_URL.startswith("https:")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _https
SECURE_SSL_HOST = urlsplit(KITTENS_URL).netloc
SECURE_REDIRECT_EXEMPT = [r"^(healthz|livez|metrics)$"]
# Kittens speaks no TLS itself, so an https address means that a proxy stands in front.
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if _https else None
# Browsers' preload lists ask for a year, so no one can put the domain on them for good.
SECURE_HSTS_SECONDS = 180 * 86400 if _https else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = _https
if not _https and KITTENS_IS_PUBLIC:
    # Over plain HTTP browsers ignore this header, and log an error about it on every page.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

# Commands that need the embedded cluster start it and set DATABASE_URL before this is read.
_database: dict[str, Any] = {"NAME": "kittens", "HOST": str(DATA_DIR / "not-running")}
if server_url("DATABASE_URL", "postgres", "postgresql"):
    _database = env.db_url("DATABASE_URL")
    if not _database["NAME"]:
        raise ImproperlyConfigured("DATABASE_URL must name a database, as in postgres://host/name.")
DATABASES = {
    "default": _database
    | {
        "ENGINE": "kittens_site.database",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "server_side_binding": True,
            "prepare_threshold": 2,
            "connect_timeout": 2,
            # Notice a database machine that vanished without closing its connections.
            "keepalives_idle": 10,
            "keepalives_interval": 2,
            "tcp_user_timeout": 10_000,
        }
        | _database.get("OPTIONS", {}),
    }
}

CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "kittens_cache",
        # Past this, live rate limits and OAuth codes would be thrown out at random.
        "OPTIONS": {"MAX_ENTRIES": 1_000_000},
    }
}

DEFAULT_FROM_EMAIL = SERVER_EMAIL = env.str("EMAIL_FROM", f"Kittens <kittens@{ALLOWED_HOSTS[0]}>")
if "EMAIL_FROM" in env and "@" not in parseaddr(DEFAULT_FROM_EMAIL)[1]:
    raise ImproperlyConfigured("EMAIL_FROM must be an address, such as kittens@example.org.")
EMAIL_TIMEOUT = 10
EMAIL_BACKEND = "kittens_site.console_mail.EmailBackend"
if _mail := server_url("EMAIL_URL", "smtp", "smtp+tls", "smtp+ssl"):
    if not _mail.hostname:
        raise ImproperlyConfigured("EMAIL_URL must name a host, as in smtp://mail.example.org.")
    EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    EMAIL_HOST = _mail.hostname
    EMAIL_PORT = _mail.port or {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}[_mail.scheme]
    EMAIL_HOST_USER = unquote(_mail.username or "")
    EMAIL_HOST_PASSWORD = unquote(_mail.password or "")
    EMAIL_USE_TLS = _mail.scheme == "smtp+tls"
    EMAIL_USE_SSL = _mail.scheme == "smtp+ssl"

# Files are served from the packages that hold them, so there is nothing to collect or build.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MIMETYPES = {".webmanifest": "application/manifest+json"}

_OFF, _ON = ("false", "no", "off", "0"), ("true", "yes", "on", "1")
KITTENS_LOG_REQUESTS = one_of("KITTENS_LOG_REQUESTS", *_OFF, *_ON) in _ON
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "text": {"()": "kittens_site.logs.TextFormatter"},
        "json": {"()": "kittens_site.logs.JsonFormatter"},
    },
    "filters": {"floods": {"()": "kittens_site.logs.NoFloods"}},
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "formatter": one_of("KITTENS_LOG_FORMAT", "text", "json"),
            "filters": ["floods"],
        }
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # A refusal is the client's news, not the operator's.
        "django.request": {"level": "ERROR"},
        **{name: {"level": "INFO"} for name in ("kittens_site", "games", "accounts")},
    },
}
