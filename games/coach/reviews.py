"""Asking for a review, and reading it."""

from typing import Any
from uuid import UUID

from django.db import transaction

from accounts import hints
from accounts.limits import HOUR, SharedLimit
from games.coach.models import Review
from games.engine.narration import narrate
from games.matches import store
from games.matches.game import Game

type Document = dict[str, Any]

NOT_ASKED = "none"
TASK = "games.coach.review"
# Each costs seconds of a core.
REVIEWS = SharedLimit("reviews", 20, HOUR)


def read(match_id: UUID, player: UUID) -> Document:
    return _document(*_find(match_id, player))


def ask(match_id: UUID, player: UUID) -> Document:
    """Asking again changes nothing, unless the review failed."""
    game, seat, review = _find(match_id, player)
    if review is None or review.status == Review.Status.FAILED:
        REVIEWS.spend(player)
        review = Review(match_id=game.id, seat=seat)
        with transaction.atomic():
            Review.objects.filter(pk=review.pk, status=Review.Status.FAILED).delete()
            Review.objects.bulk_create([review], ignore_conflicts=True)
            hints.wake(TASK)
    return _document(game, seat, review)


def _find(match_id: UUID, player: UUID) -> tuple[Game, int, Review | None]:
    game = store.read(match_id, player)
    seat = game.seat_of(player)
    # A seat that is already out must wait too: it could advise those who are still playing.
    game.require("finished")
    return game, seat, Review.objects.filter(pk=(game.id, seat)).first()


def _document(game: Game, seat: int, review: Review | None) -> Document:
    findings = (review and review.findings) or {"points": [], "totals": None, "mistakes": []}
    return {
        "status": review.status if review else NOT_ASKED,
        "seat": seat,
        **findings,
        "mistakes": [_told(game, seat, **mistake) for mistake in findings["mistakes"]],
    }


def _told(game: Game, seat: int, deeds: list[Document], **mistake: Any) -> Document:
    """The last deed is the one that the coach prefers."""
    names, sentences = game.names, []
    for deed in deeds:
        you = "You" if deed["seat"] == seat else "you"
        names[seat] = "In your place, the coach" if deed is deeds[-1] else you
        sentences.append(narrate(deed, names, game.setup.rules.theme))
    return mistake | {"text": " ".join(sentences)}
