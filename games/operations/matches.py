"""Reading matches."""

from datetime import UTC, datetime, timedelta
from uuid import UUID

from games.engine import themes
from games.engine.cards import BOX, CARDS, EXPANSION
from games.matches import lists, log, store
from games.matches.documents import document
from games.operations import choices
from games.operations.fields import SOMETIMES, Choice, Flag, Number, Shape, Text, list_of
from games.operations.paging import Page, Paging, bad_cursor, number_in, page_of
from games.operations.registry import Call, Json, operation
from games.operations.shapes import Event, Match

_EPOCH, _TICK = datetime.fromtimestamp(0, UTC), timedelta(microseconds=1)


class MyMatches(Paging):
    waiting = Flag(**SOMETIMES, help_text="Only those that wait for you, or only the others.")
    stage = Choice("Stage", lists.STAGES, **SOMETIMES, help_text="Only those at this stage.")


class PublicMatches(Paging):
    stage = Choice(
        "OpenStage", ("lobby", "playing"), default="lobby", help_text="To join, or to watch."
    )


class EventsAfter(Paging):
    after = Number(default=0, help_text="Give the events of the versions after this one.")
    since_my_move = Flag(default=False, help_text="Start after your own last move.")
    limit = Number(1, 1000, default=200, help_text="About how many. A version is never split.")


class CardsOf(Shape):
    theme = choices.theme(default="kittens", help_text="The theme to name them in.")


class CardInfo(Shape):
    """A kind of card."""

    id = choices.card(help_text="How the API spells it.")
    name = Text(help_text="Its name in the theme.")
    description = Text(help_text="What it does.")
    count = Number(help_text="How many a box, or the expansion, holds.")
    expansion = Flag(help_text="Whether it belongs to the expansion.")


class Cards(Shape):
    """Every kind of card."""

    results = list_of(CardInfo(), help_text="The cards.")


@operation("GET", "matches/<uuid:id>", gives=Match, strangers=True, presumes=True)
def match(call: Call, id: UUID) -> Json:
    """Read a match that you sit at, or a public one."""
    return document(store.read(id, call.viewer_id), call.viewer_id)


@operation("GET", "matches", takes=MyMatches, gives=Match, paged=True)
def my_matches(
    call: Call, limit: int, cursor: str | None = None, waiting: bool | None = None, stage: str = ""
) -> Page:
    """List your matches.

    Those that wait for you come first, the most urgent at the top. Then come the other running
    ones, the lobbies, and the ended ones, the latest first.
    """
    after = lists.START if cursor is None else _place(cursor)
    places = lists.of_player(call.caller.id, limit + 1, after, waiting, stage)
    cursors = {id: f"{rank}.{(at - _EPOCH) // _TICK}.{id.hex}" for rank, at, id in places[:limit]}
    games = store.find_many(cursors, skip_damaged=True)
    shown = [document(game, call.caller.id) for game in games]
    return Page(shown, [cursors[game.id] for game in games], len(places) > limit and bool(games))


def _place(cursor: str) -> lists.Place:
    try:
        rank, ticks, id = cursor.split(".")
        return lists.Place(range(4)[int(rank)], _EPOCH + int(ticks) * _TICK, UUID(id))
    except ValueError, OverflowError, IndexError:
        raise bad_cursor() from None


@operation("GET", "public-matches", takes=PublicMatches, gives=Match, paged=True, strangers=True)
def public_matches(call: Call, stage: str, limit: int, cursor: str | None = None) -> Page:
    """List the public lobbies, or the public matches under way, the newest first."""
    page = page_of(lists.public(stage, call.viewer_id), lambda row: {"id": row.id}, limit, cursor)
    found = store.find_many((row["id"] for row in page.results), skip_damaged=True)
    # The host may have made one private since it was listed.
    games = [game for game in found if game.setup.public]
    shown = [document(game, call.viewer_id) for game in games]
    return Page(shown, [str(game.id) for game in games], page.more and bool(games))


@operation(
    "GET", "matches/<uuid:id>/events", takes=EventsAfter, gives=Event, paged=True, strangers=True
)
def events(
    call: Call, id: UUID, after: int, since_my_move: bool, limit: int, cursor: str | None = None
) -> Page:
    """List what has happened in a match, as far as you may know it, the oldest first."""
    game = store.read(id, call.viewer_id)
    seat = game.find_seat(call.viewer_id)
    if cursor is not None:
        after = number_in(cursor)
    elif since_my_move and seat is not None:
        after = max(after, log.last_move(game, seat))
    told: list[Json] = []
    for entry in log.entries(game, after, limit):
        if len(told) >= limit:
            break
        told += log.events(game, [entry], seat)
    more = bool(told) and told[-1]["version"] < game.version
    return Page(told, [str(event["version"]) for event in told], more)


@operation("GET", "cards", takes=CardsOf, gives=Cards, strangers=True)
def cards(call: Call, theme: str) -> Json:
    """List the cards, with their names and what they do."""
    described = [
        {
            "id": card,
            "name": themes.NAMES[theme][card],
            "description": themes.describe(card, theme),
            "count": (BOX | EXPANSION)[card],
            "expansion": card in EXPANSION,
        }
        for card in CARDS
    ]
    return {"results": described}
