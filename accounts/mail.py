"""Mail that someone is waiting for: codes and links. It holds secrets, so no outbox stores it."""

import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from django.core.mail import EmailMessage

from accounts.refusals import Code

MAIL_FAILED = Code("mail_failed", 503, "The mail could not be sent. Try again shortly.")

# Web threads also carry moves, so they do not sit out a slow mail server.
_PATIENCE_SECONDS = 1
_senders = ThreadPoolExecutor(4, "mail")

logger = logging.getLogger(__name__)


def send_now(message: EmailMessage) -> None:
    """Refuse if the mail server fails at once. If it is slow, the mail goes on without us."""
    with suppress(TimeoutError):
        if not _senders.submit(_send, message).result(_PATIENCE_SECONDS):
            raise MAIL_FAILED()


def _send(message: EmailMessage) -> bool:
    try:
        message.send()
    except (OSError, ValueError) as error:
        logger.warning("A code or link could not be mailed: %s", type(error).__name__)
        return False
    return True
