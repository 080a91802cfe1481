"""A month on a small server. The `normal` bot makes every move, through the real rules."""

import random
from dataclasses import replace
from datetime import datetime, timedelta

from django.utils import timezone

from accounts.models import Player
from accounts.signup import create_account
from games.bots import roster
from games.community import results
from games.engine.events import cut
from games.engine.legality import tidy
from games.engine.rules import PRESETS
from games.matches import documents, lobby, log, play, store
from games.matches.draft import Draft
from games.matches.game import Game, Setup
from games.models import FollowUp, Match, Step
from games.moderation.activity import DAYS_SHOWN

ACCOUNTS = (
    *("Marmalade", "Sir Pounce", "Zoë", "Tinfoil", "Juniper", "O'Malley", "Mittens", "小雪"),
    *("Fuse Lighter", "Beans", "Nadia", "Catnap", "Quill", "Dmitri", "Toast", "Nopetown"),
    *("Paprika", "Wren", "Loudmouth", "Coin Dealer", "Slowpoke", "U R All Idiots"),
)
GUESTS = ("Sam", "Grandpa", "Ines", "Sam", "Kit", "Theo", "Maya", "Jo", "Little Leo", "Ravi")

_MONTH = timedelta(days=DAYS_SHOWN - 1)
_A_MOVE = timedelta(seconds=20)

_luck = random.Random(1)


def account(name: str, number: int, **fields: object) -> Player:
    return create_account(name, f"demo{number}@example.invalid", **fields)


def invent_players() -> list[Player]:
    players = [account(name, number) for number, name in enumerate(ACCOUNTS, 1)]
    players += [Player.objects.create(name=name, is_guest=True, password="!") for name in GUESTS]
    for number, player in enumerate(players):
        # Some have to be there for the first match.
        player.date_joined -= _MONTH * (1 if number < 3 else _luck.uniform(0.02, 1))
        player.save(update_fields=["date_joined"])
    return players


def play_matches(players: list[Player], count: int) -> None:
    first = timezone.now() - _MONTH + timedelta(minutes=1)
    # The square root makes the server grow busier.
    for share in sorted(_luck.random() ** 0.5 for _ in range(count)):
        begins = first + (_MONTH - timedelta(hours=3)) * share
        known = [player for player in players if player.date_joined < begins]
        table = _luck.sample(known, min(len(known), _luck.randint(2, 5)))
        setup = Setup(
            PRESETS[_luck.choice([*PRESETS])],
            visibility=_luck.choice(["public", "private"]),
            rated=not any(player.is_guest for player in table),
        )
        play_match(table, setup, begins)


def play_match(table: list[Player], setup: Setup, begins: datetime, moves: int = 10_000) -> Game:
    game = lobby.open_lobby(table[0], replace(setup, capacity=len(table)), [])
    for player in table[1:]:
        game = lobby.join(game.id, player)
    Match.objects.filter(pk=game.id).update(created_at=begins)
    Step.objects.filter(match=game.id).update(at=begins)
    opening, draft = log.entries(game), Draft(game)
    while draft.game.status == "playing" and len(draft.entries) < moves:
        draft.at = min(begins + _A_MOVE * len(draft.entries), timezone.now())
        seat = draft.game.awaited[0]
        seen = [cut(event, seat) for each in opening + draft.entries for event in each.events]
        # A copy, since a match keeps the first document that was built of it.
        view = documents.for_seat(replace(draft.game), seat)
        play.apply(draft, seat, tidy(roster.choose("normal", view, seen)), "player")
    store.save(draft)
    return draft.game


def settle() -> None:
    """Rate the matches now, and remind no one of them."""
    results.score_finished()
    FollowUp.objects.all().delete()
