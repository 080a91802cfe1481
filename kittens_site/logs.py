"""Log lines, as text or JSON, with the request's id and without secrets."""

import json
import logging
import re
from contextvars import ContextVar
from datetime import UTC, datetime

import redis
from celery.beat import SchedulingError
from django.db import InterfaceError, OperationalError
from django.urls import Resolver404, resolve

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

# What every request or task meets alike while Postgres or Redis is down.
_OUTAGES = (
    OperationalError,
    InterfaceError,
    SchedulingError,
    redis.ConnectionError,
    redis.TimeoutError,
)
QUIET_SECONDS = 10

_SECRETS = [
    (re.compile(r"(://[^\s/:@]*:)[^\s/]+@"), r"\1***@"),
    (re.compile(r"\b(Bearer |kit_)[\w.~+/=-]{16,}"), r"\1***"),
    # The path of a sign-in link, webhook or push address is all that it takes to use it.
    (re.compile(r"(\bhttps?://[^\s/?]+|\burl: )[/?][^\s'\"]+"), r"\1/***"),
    # Postgres quotes the row that it refused, which may be a hand.
    (re.compile(r"^(DETAIL|CONTEXT):.*", re.MULTILINE), r"\1: ***"),
    (re.compile(r"(\\n(?:DETAIL|CONTEXT):).*"), r"\1 ***"),
]


def redact(text: str) -> str:
    for pattern, replacement in _SECRETS:
        text = pattern.sub(replacement, text)
    return text


def route_of(path: str) -> str:
    """Return a path's pattern, which holds none of its tokens and room codes."""
    try:
        return f"/{resolve(path).route}"
    except Resolver404:
        return "(no route)"


def _outage_in(record: logging.LogRecord) -> BaseException | None:
    error = record.exc_info[1] if record.exc_info else None
    return error if isinstance(error, _OUTAGES) else None


class NoFloods(logging.Filter):
    """Lets an outage's error, or one same warning, through once in a while."""

    def __init__(self) -> None:
        super().__init__()
        self._said: set[tuple[str, object]] = set()
        self._since = 0.0

    def filter(self, record: logging.LogRecord) -> bool:
        # Django reports every 503, whose cause has been logged already.
        if getattr(record, "status_code", None) == 503:
            return False
        outage = _outage_in(record)
        if not outage and record.levelno != logging.WARNING:
            return True
        if abs(record.created - self._since) > QUIET_SECONDS:
            self._said, self._since = set(), record.created
        news = (record.name, type(outage) if outage else record.getMessage())
        if news in self._said:
            return False
        self._said.add(news)
        return True


def _describe(record: logging.LogRecord) -> tuple[str, str | None]:
    """Return a record's message and traceback."""
    # Django's own reports name the request by its path, which is one of their arguments.
    if (path := getattr(getattr(record, "request", None), "path", None)) and record.args:
        arguments = [route_of(path) if str(a).startswith("/") else a for a in record.args]
        message = record.msg % tuple(arguments)
    else:
        message = record.getMessage()
    if outage := _outage_in(record):
        return redact(f"{message}: {outage}".partition("\n")[0]), None
    trace = logging.Formatter().formatException(record.exc_info) if record.exc_info else None
    return redact(message), trace and redact(trace)


class TextFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        message, trace = _describe(record)
        request = f" [{request_id.get()}]" if request_id.get() else ""
        line = f"{self.formatTime(record, '%H:%M:%S')} {record.levelname}{request} {message}"
        return f"{line}\n{trace}" if trace else line


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        message, trace = _describe(record)
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": message,
            "request_id": request_id.get(),
            "exception": trace,
        }
        return json.dumps({name: value for name, value in line.items() if value is not None})
