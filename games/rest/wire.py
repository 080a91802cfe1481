"""JSON in and out, and errors as problem documents."""

import json
import logging
from typing import Any

import orjson
from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent
from django.db import IntegrityError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from psycopg.errors import ForeignKeyViolation

from accounts.refusals import INVALID, NOT_FOUND, TOO_LARGE, UNAVAILABLE, Code, Refusal

MAX_BODY = 64 * 1024

WRONG_METHOD = Code("method_not_allowed", 405, "This path does not take that method.")
SERVER_ERROR = Code("server_error", 500, "The server failed. The fault is ours.")

logger = logging.getLogger(__name__)


def encode(document: Any) -> bytes:
    return orjson.dumps(document, option=orjson.OPT_UTC_Z)


def read_body(request: HttpRequest) -> Any:
    """The body as JSON, whatever type it claims, since `curl -d` claims to send a form."""
    body = request.body
    if len(body) > MAX_BODY:
        raise TOO_LARGE(f"A body has at most {MAX_BODY} bytes.")
    try:
        # Unlike orjson this lets a lone surrogate through, so that its field can be named.
        return json.loads(body) if body.strip() else {}
    except RecursionError:
        raise INVALID("body: The JSON is nested too deeply.") from None
    except ValueError as error:
        raise INVALID(f"body: This is not valid JSON ({error}).") from None


def answer(
    document: Any, status: int = 200, content_type: str = "application/json"
) -> HttpResponse:
    return HttpResponse(encode(document), content_type, status)


def as_refusal(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case OperationalError() | InterfaceError():
            logger.warning("The database is unavailable: %s", type(error).__name__)
            return UNAVAILABLE(retry_after=1)
        case IntegrityError(__cause__=ForeignKeyViolation()):
            return NOT_FOUND("Something that this call needs has just been deleted.")
        case RequestDataTooBig() | TooManyFieldsSent():
            return TOO_LARGE()
        case DisallowedHost():
            return INVALID("Host: This server does not go by that name.")
    logger.error("A request failed", exc_info=error)
    return SERVER_ERROR()


def problem(refusal: Refusal) -> HttpResponse:
    response = answer(refusal.as_problem(), refusal.code.status, "application/problem+json")
    if refusal.code.status == 401:
        response["WWW-Authenticate"] = "Bearer"
    if "retry_after" in refusal.extra:
        response["Retry-After"] = refusal.extra["retry_after"]
    return response
