"""The coach's review of a finished match."""

from uuid import UUID

from rest_framework.serializers import FloatField

from games.coach import models, reviews
from games.operations import choices
from games.operations.fields import NULL, Choice, Number, Shape, Text, list_of
from games.operations.play import Move
from games.operations.registry import Call, Json, operation


class Swings(Shape):
    """Changes in the chance of winning, by their cause."""

    luck = FloatField(help_text="From the cards that were drawn, stolen or seen.")
    choice = FloatField(help_text="From your own moves, beside the coach's. Never above 0.")
    rivals = FloatField(help_text="From what the other seats did.")


class ReviewPoint(Swings):
    """Your chance after a move, and the swings that led there from the point before."""

    version = Number(help_text="The version that the move led to.")
    chance = FloatField(help_text="From 0 to 1, had every seat played on like `hard`.")


class ReviewedMove(Move):
    """A move that was made, or could have been."""


class Mistake(Shape):
    """A move at which `hard` would clearly have done better, knowing only what you knew."""

    version = Number(help_text="The version that your move led to.")
    cost = FloatField(help_text="How much of the chance of winning it gave up.")
    played = ReviewedMove(help_text="Your move.")
    better = ReviewedMove(help_text="The coach's.")
    hand = list_of(choices.card(), help_text="Your cards before the move.")
    risk = FloatField(help_text="Your `risk` before the move.")
    text = Text(help_text="Both moves in words.")


class Review(Shape):
    """The coach's review of your seat. It is empty until it is `ready`."""

    status = Choice(
        "ReviewStatus",
        (reviews.NOT_ASKED, *models.Review.Status.values),
        help_text="`none` until you ask. Ask again for one that has `failed`.",
    )
    seat = Number(help_text="Your seat.")
    points = list_of(ReviewPoint(), help_text="From the deal until you won or went out.")
    totals = Swings(**NULL, help_text="The sums of the points' swings.")
    mistakes = list_of(Mistake(), help_text="Up to three, the dearest first.")


@operation("POST", "matches/<uuid:id>/review", gives=Review, status=202)
def request_review(call: Call, id: UUID) -> Json:
    """Ask the coach to review your play in a finished match. Get the review until it is ready."""
    return reviews.ask(id, call.caller.id)


@operation("GET", "matches/<uuid:id>/review", gives=Review)
def review(call: Call, id: UUID) -> Json:
    """Get the coach's review of your play in a finished match."""
    return reviews.read(id, call.caller.id)
