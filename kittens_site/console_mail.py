"""Without a mail server, mail is printed as its reader would see it, with links left whole."""

from collections.abc import Sequence

from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend

RULE = "-" * 72


class EmailBackend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for message in email_messages:
            text = f"To: {', '.join(message.to)}\nSubject: {message.subject}\n\n{message.body}"
            # Players' words must not reach the terminal as escape sequences.
            shown = "".join(c for c in text if c.isprintable() or c == "\n").strip()
            print(f"{RULE}\n{shown}\n{RULE}", flush=True)
        return len(email_messages)
