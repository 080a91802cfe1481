"""Log lines, as text or JSON, with the request's id and without secrets."""

import json
import logging
import re
from contextvars import ContextVar
from datetime import UTC, datetime

from django.db import InterfaceError, OperationalError
from django.urls import Resolver404, resolve

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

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


def _describe(record: logging.LogRecord) -> tuple[str, str | None]:
    """Return a record's message and traceback."""
    # Django's own reports name the request by its path, which is one of their arguments.
    if (path := getattr(getattr(record, "request", None), "path", None)) and record.args:
        arguments = [route_of(path) if str(a).startswith("/") else a for a in record.args]
        message = record.msg % tuple(arguments)
    else:
        message = record.getMessage()
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, OperationalError | InterfaceError):
        # An outage fails every request and task alike, and one line for each is plenty.
        return redact(f"{message}: {error}".partition("\n")[0]), None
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
