"""What a channel is given to send, and what it answers. Sending needs no database."""

import uuid
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from accounts.models import Player
from games.reminders.models import Endpoint, Kind, Preferences, Reminder

WAITS = (Kind.TURN, Kind.CLOCK)


@dataclass(frozen=True, slots=True)
class Note:
    """A reminder in words, all of them plain text."""

    reminder: Reminder
    title: str
    text: str
    url: str
    deadline: datetime | None = None


@dataclass(frozen=True, slots=True)
class Recipient:
    """A player at one endpoint, or else at their address."""

    player: Player
    preferences: Preferences
    endpoint: Endpoint | None
    address: str

    @property
    def dead(self) -> bool:
        if self.endpoint:
            return self.endpoint.disabled_at is not None
        return self.address == self.preferences.refused_address


@dataclass(frozen=True, slots=True)
class Parcel:
    """One message."""

    to: Recipient
    notes: list[Note]
    # The reminders that sending it settles, which include any that its notes made needless.
    reminders: list[Reminder]

    @property
    def destination(self) -> uuid.UUID:
        return self.reminders[0].destination

    @property
    def id(self) -> str:
        """The same on every retry, so that a receiver can tell a repeat."""
        told = [f"{note.reminder.id}@{note.reminder.created_at}" for note in self.notes]
        return uuid.uuid5(self.destination, " ".join(told)).hex

    @property
    def title(self) -> str:
        if len(self.notes) == 1:
            return self.notes[0].title
        if self.notes[0].reminder.kind == Kind.NOTICE:
            return f"{len(self.notes)} notices from Kittens"
        waits = sum(note.reminder.kind in WAITS for note in self.notes)
        if waits == 0:
            return "News from your matches"
        return f"{waits} {'match is' if waits == 1 else 'matches are'} waiting for you"

    def line(self, note: Note) -> str:
        """Among others, a note must say which match it is about."""
        return note.text if len(self.notes) == 1 else f"{note.title}. {note.text}"


@dataclass(frozen=True, slots=True)
class Failure:
    # Players and operators read this, so it holds no URL, address or part of an answer's body.
    problem: str
    retry_after: float = 0
    # This message will never be taken.
    final: bool = False
    # No message will: the mailbox, device or webhook is no more.
    gone: bool = False
    # Every other destination would fail too, so there is no use in trying them now.
    all_alike: bool = False


type Send = Callable[[Parcel], Failure | None]
