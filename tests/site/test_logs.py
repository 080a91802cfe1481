import json
import logging
import sys
from contextvars import copy_context

import pytest
from django.db import IntegrityError, OperationalError, transaction

from accounts.models import Token
from kittens_site.logs import (
    QUIET_SECONDS,
    JsonFormatter,
    NoFloods,
    TextFormatter,
    redact,
    request_id,
)


def record(message, *arguments, **extra):
    return logging.makeLogRecord({"msg": message, "args": arguments, "levelname": "ERROR"} | extra)


@pytest.mark.parametrize(
    "text",
    [
        "Cannot connect to redis://:hunter2hunter2hunter2@valkey:6379/0",
        "postgres://kittens:hunter2hunter2hunter2@postgres/kittens",
        "Authorization: Bearer hunter2hunter2hunter2",
        "POST https://push.example.org/send/hunter2 failed",
        "Max retries exceeded with url: /hooks/hunter2 (Caused by a timeout)",
    ],
)
def test_secrets_are_blanked(text):
    assert "hunter2" not in redact(text)


def test_a_real_token_is_blanked(guest):
    assert guest.token[8:] not in redact(f"Something about {guest.token}.")


@pytest.mark.parametrize("formatter", [TextFormatter(), JsonFormatter()])
def test_a_row_that_postgres_refused_stays_out(guest, formatter):
    token = Token.objects.get(player=guest)
    token.pk = None
    with pytest.raises(IntegrityError) as caught, transaction.atomic():
        token.save(force_insert=True)
    assert token.digest in str(caught.value)
    error = caught.value
    line = formatter.format(record("Task raised %r", error, exc_info=(type(error), error, None)))
    assert "IntegrityError" in line
    assert token.digest not in line


def test_a_request_is_named_by_its_route_and_its_id(rf):
    path = "/api/v1/rooms/KQ7M2X/join"
    failed = record("%s: %s", "Internal Server Error", path, request=rf.post(path))
    context = copy_context()
    context.run(request_id.set, "00c0ffee")
    line = json.loads(context.run(JsonFormatter().format, failed))
    assert line["request_id"] == "00c0ffee"
    assert "api/v1" in line["message"]
    assert "KQ7M2X" not in line["message"]


def test_an_outage_takes_one_line():
    try:
        raise OperationalError("connection failed\n\tIs the server running?")
    except OperationalError:
        line = TextFormatter().format(record("A task failed", exc_info=sys.exc_info()))
    assert line.endswith("A task failed: connection failed")


def test_an_outage_is_reported_once_in_a_while_and_a_fault_every_time():
    def failure(error, at):
        return record("Task %s failed", at, exc_info=(type(error), error, None), created=at)

    floods, later = NoFloods(), 100 + QUIET_SECONDS + 1
    outages = [floods.filter(failure(OperationalError(), at)) for at in (100, 101, later)]
    assert outages == [True, False, True]
    assert [floods.filter(failure(KeyError(), later)) for _ in range(2)] == [True, True]
