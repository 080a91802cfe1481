"""Each kind of sanction: when it can be given, what it does, and how it is taken back."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from accounts.refusals import Refusal
from accounts.signup import NAME_TAKEN
from games.community import chat, results
from games.community.models import Message
from games.matches import moderating
from games.matches.game import Game
from games.moderation import standing, tables
from games.moderation.models import Kind, Sanction
from games.moderation.subjects import Subject
from games.players import profile

type Effect = Callable[[Sanction], object]

_PLAIN_NAME = "Kitten "


@dataclass(frozen=True)
class Measure:
    verb: str
    fits: Callable[[Subject, Game | None], object]
    impose: Effect
    # None if it cannot be undone.
    undo: Effect | None
    timed: bool = False
    # Whether it can be given again while it is in force.
    repeatable: bool = False


def _has_player(subject: Subject, game: Game | None) -> object:
    return subject.player


def _has_address(subject: Subject, game: Game | None) -> object:
    return subject.player or (subject.case and subject.case.addresses)


def _is_playing(subject: Subject, game: Game | None) -> bool:
    if game is None or game.table is None or subject.player is None:
        return False
    seat = game.find_seat(subject.player.id)
    return seat is not None and game.in_play(seat)


def _match_is(status: str) -> Callable[[Subject, Game | None], object]:
    return lambda subject, game: game and game.table and game.status == status


def _is_open(subject: Subject, game: Game | None) -> object:
    return game and not game.ended_at


def _nothing(sanction: Sanction) -> None:
    """A warning does its work by being read."""


def _settle(sanction: Sanction) -> None:
    if sanction.player_id:
        # In the order that deleting an account takes its locks.
        if sanction.kind != Kind.MUTE:
            standing.settle_seats(sanction.player_id)
        standing.settle_account(sanction.player_id)


def _set_hidden(hidden: bool) -> Effect:
    def effect(sanction: Sanction) -> None:
        for message in Message.objects.filter(pk=sanction.message_id or 0):
            chat.set_hidden(message, hidden)

    return effect


def _reset_name(sanction: Sanction) -> None:
    assert sanction.player is not None
    while True:
        try:
            name = f"{_PLAIN_NAME}{secrets.randbelow(900_000) + 100_000}"
            return profile.rename(sanction.player, name, limited=False)
        except Refusal as refusal:
            if refusal.code != NAME_TAKEN:
                raise


def _restore_name(sanction: Sanction) -> None:
    """Unless the player has chosen another since, or someone else has taken it."""
    if sanction.player and sanction.player.name.removeprefix(_PLAIN_NAME).isdecimal():
        with suppress(Refusal):
            profile.rename(sanction.player, sanction.removed, limited=False)


def _on_the_match(change: Callable[..., object], *arguments: object) -> Effect:
    return lambda sanction: change(sanction.match_id, *arguments)


MEASURES = {
    Kind.WARN: Measure("Warn", _has_player, _nothing, _nothing, repeatable=True),
    Kind.HIDE: Measure(
        "Hide messages", lambda subject, game: game, _set_hidden(True), _set_hidden(False)
    ),
    Kind.RENAME: Measure("Reset name", _has_player, _reset_name, _restore_name, repeatable=True),
    Kind.MUTE: Measure("Mute", _has_player, _settle, _settle, timed=True, repeatable=True),
    Kind.SUSPEND: Measure("Suspend", _has_player, _settle, _settle, timed=True, repeatable=True),
    Kind.BAN: Measure("Ban", _has_address, _settle, _settle),
    Kind.UNSEAT: Measure("Replace with a bot", _is_playing, _settle, _settle),
    # Timed, since nothing else would ever start a forgotten match again.
    Kind.PAUSE: Measure(
        "Pause match",
        _match_is("playing"),
        _on_the_match(moderating.pause),
        _on_the_match(moderating.resume),
        timed=True,
    ),
    Kind.CANCEL: Measure("Cancel match", _is_open, _on_the_match(tables.cancel), None),
    Kind.VOID: Measure(
        "Void match",
        _match_is("finished"),
        _on_the_match(results.set_voided, True),
        _on_the_match(results.set_voided, False),
    ),
}


def of(sanction: Sanction) -> Measure:
    return MEASURES[Kind(sanction.kind)]


def fitting(subject: Subject, game: Game | None) -> list[Kind]:
    return [kind for kind, measure in MEASURES.items() if measure.fits(subject, game)]
