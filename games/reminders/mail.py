"""Mail, with text and HTML parts and one-click unsubscribe."""

import email.policy
import smtplib
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from django.conf import settings
from django.core.mail import EmailMultiAlternatives, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.template.loader import render_to_string

from games.reminders import unsubscribe
from games.reminders.parcels import Failure, Parcel, Send

# Giving up on a slow server that then delivers the mail after all would send it twice.
TIMEOUT = 60.0
_MOST_LISTED = 50
# RFC 3463's status for a mailbox that does not exist. Other refusals may be the operator's fault.
_NO_SUCH_MAILBOX = b"5.1.1 "


class _Mail(EmailMultiAlternatives):
    unsubscribe_url: str

    def message(self, *, policy: Any = email.policy.default) -> Any:
        # Python would fold a long List-Unsubscribe into encoded words, which no client reads.
        message: Any = super().message(policy=policy.clone(refold_source="none", cte_type="7bit"))
        message.set_raw("List-Unsubscribe", f"<{self.unsubscribe_url}>")
        message.set_raw("List-Unsubscribe-Post", "List-Unsubscribe=One-Click")
        message.set_raw("Auto-Submitted", "auto-generated")
        return message


@contextmanager
def sender() -> Iterator[Send]:
    """Gives a function that threads may share. It keeps its connections open between mails."""
    idle: deque[BaseEmailBackend] = deque()
    try:
        yield partial(_send, idle)
    finally:
        for connection in idle:
            _close(connection)


def _send(idle: deque[BaseEmailBackend], parcel: Parcel) -> Failure | None:
    mail = _compose(parcel)
    try:
        connection = idle.pop()
    except IndexError:
        connection = get_connection(timeout=TIMEOUT)
    try:
        connection.open()
        connection.send_messages([mail])
    except (OSError, ValueError) as error:
        _close(connection)
        return _failure(error)
    idle.append(connection)
    return None


def _close(connection: BaseEmailBackend) -> None:
    with suppress(OSError):
        connection.close()


def _failure(error: Exception) -> Failure:
    match error:
        case smtplib.SMTPRecipientsRefused():
            ((code, reason),) = error.recipients.values()
            problem = f"The mail server refused the address with {code}."
            return Failure(problem, final=code >= 500, gone=reason.startswith(_NO_SUCH_MAILBOX))
        case smtplib.SMTPDataError(smtp_code=code):
            return Failure(f"The mail server refused the mail with {code}.", final=code >= 500)
        case smtplib.SMTPResponseException(smtp_code=code):
            return Failure(f"The mail server answered {code}.", all_alike=True)
        case OSError():
            problem = f"The mail server could not be reached ({type(error).__name__})."
            return Failure(problem, all_alike=True)
    return Failure("SMTP cannot carry this address.", final=True)


def _compose(parcel: Parcel) -> _Mail:
    site, unsubscribe_url = settings.KITTENS_URL, unsubscribe.link(parcel.to.player.id)
    context = {
        "title": parcel.title,
        "notes": parcel.notes[:_MOST_LISTED],
        "more": len(parcel.notes[_MOST_LISTED:]),
        "site": site,
        "unsubscribe": unsubscribe_url,
    }
    mail = _Mail(
        # A name could pass for an encoded word, and decode to any bytes at all.
        " ".join(parcel.title.split()).replace("=?", "=\N{ZERO WIDTH SPACE}?"),
        render_to_string("reminders/mail.txt", context),
        to=[parcel.to.address],
        headers={"Message-ID": f"<{parcel.id}@{settings.ALLOWED_HOSTS[0]}>"},
    )
    mail.attach_alternative(render_to_string("reminders/mail.html", context), "text/html")
    mail.unsubscribe_url = unsubscribe_url
    return mail
