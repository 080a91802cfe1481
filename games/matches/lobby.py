"""Opening a match, joining it, and what its host can do before the deal."""

import time
import uuid
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from accounts import blocks
from accounts.connections import run
from accounts.guests import ACCOUNT_NEEDED
from accounts.limits import HOUR, Limit, check_quota
from accounts.models import Player, SitePolicy
from accounts.refusals import FORBIDDEN, NOT_FOUND, Code, invalid
from games.engine.chance import new_seed
from games.engine.rules import MIN_SEATS
from games.matches import codes, roster, settings, sitters, sql, store
from games.matches.draft import Draft
from games.matches.game import WRONG_STATUS, Game, Setup, Wait
from games.matches.settings import Choices
from games.matches.store import changes_a_match
from games.models import CreationKey

TABLE_FULL = Code("table_full", 409, "Every seat is taken.")
NOT_WELCOME = Code("not_welcome", 403, "You cannot join this table.")
KEY_REUSED = Code("key_reused", 422, "That `Idempotency-Key` was used for a different request.")

MOST_OPEN_MATCHES = 1000
NEW_MATCHES = Limit("new matches", 600, HOUR)


def create(host: Player, choices: Choices, key: str | None = None) -> Game:
    """With the key of an earlier request, give that request's match instead."""
    if key is None:
        return open_lobby(host, settings.chosen(Setup(), choices), choices.get("bots", []))
    with transaction.atomic():
        # A twin of this request waits here until the first has committed.
        used, new = CreationKey.objects.get_or_create(
            player=host, key=key, defaults={"request": choices}
        )
        if new:
            setup = settings.chosen(Setup(), choices)
            return open_lobby(host, setup, choices.get("bots", []), used.match_id)
    if used.request != choices:
        raise KEY_REUSED()
    return store.read(used.match_id, host.id)


def open_lobby(host: Player, setup: Setup, bots: list[str], match_id: UUID | None = None) -> Game:
    check_may_play(host, setup)
    NEW_MATCHES.spend(host.id)
    return open_table([host], setup, bots, match_id)


def open_table(
    players: list[Player], setup: Setup, bots: list[str], match_id: UUID | None = None
) -> Game:
    """Seat players who have passed `check_may_play`, and deal if that fills the table."""
    match_id = match_id or uuid.uuid7()
    while True:
        game = Game(
            match_id, codes.new_code(), new_seed(), timezone.now(), Wait(time.time()), setup
        )
        draft = Draft(game)
        for player in players:
            roster.sit(draft, sitters.person(player, setup.pace))
        roster.sit_bots(draft, bots)
        settings.check(draft.game)
        roster.start_if_full(draft)
        if store.save_new(draft):
            return draft.game


def check_may_play(player: Player, setup: Setup) -> None:
    if player.is_guest and (setup.rated or closed_to_guests(setup)):
        raise ACCOUNT_NEEDED(f"A {'rated' if setup.rated else 'public'} match needs an account.")
    [(open_matches,)] = run(sql.OPEN_SEATS, [player.id])
    check_quota(open_matches, MOST_OPEN_MATCHES, "open matches")


def closed_to_guests(setup: Setup) -> bool:
    return setup.public and not SitePolicy.current().guests_in_public


@changes_a_match
def join(draft: Draft, player: Player, salt: str = "") -> None:
    game, setup = draft.game, draft.game.setup
    if game.find_seat(player.id) is not None:
        return
    if game.status == "playing":
        raise TABLE_FULL("The match has started without you.")
    game.require("lobby")
    if player.id in setup.barred or blocks.between(player.id, game.players):
        raise NOT_WELCOME()
    check_may_play(player, setup)
    draft.set_up(held_for=(*(other for other in setup.held_for if other != player.id),))
    _make_room(draft)
    roster.sit(draft, sitters.person(player, setup.pace, salt))
    roster.start_if_full(draft)


def _make_room(draft: Draft) -> None:
    """A rematch grows for a newcomer, rather than give away a seat that it holds."""
    setup = draft.game.setup
    needed = len(draft.game.seats) + len(setup.held_for) + 1
    if needed > setup.rules.max_seats:
        raise TABLE_FULL("The seats that are left are held for the last match's players.")
    draft.set_up(capacity=max(setup.capacity, needed))


@changes_a_match
def leave(draft: Draft, player: UUID) -> None:
    seat = draft.game.seat_of(player)
    draft.game.require("lobby")
    roster.vacate(draft, seat)


@changes_a_match
def add_salt(draft: Draft, player: UUID, salt: str) -> None:
    seat = draft.game.seat_of(player)
    draft.game.require("lobby")
    draft.set_seat(seat, salt=salt)


def _hosted(draft: Draft, player: UUID) -> Game:
    draft.game.require_host(player)
    draft.game.require("lobby")
    return draft.game


@changes_a_match
def start(draft: Draft, host: UUID) -> None:
    if len(_hosted(draft, host).seats) < MIN_SEATS:
        raise WRONG_STATUS("A match needs two players. Wait for one, or add a bot.")
    roster.start(draft)


@changes_a_match
def add_bot(draft: Draft, host: UUID, level: str) -> None:
    _hosted(draft, host)
    _make_room(draft)
    roster.sit_bots(draft, [level])
    settings.check(draft.game)
    roster.start_if_full(draft)


@changes_a_match
def remove(draft: Draft, host: UUID, seat: int) -> None:
    """Send a bot or a player away. The player cannot come back unless invited."""
    game = _hosted(draft, host)
    if seat >= len(game.seats):
        raise NOT_FOUND("No one sits in that seat.")
    if seat == game.setup.host:
        raise FORBIDDEN("To give up your own seat, leave the lobby.")
    if player := game.seats[seat].player:
        draft.set_up(barred=(*game.setup.barred, player))
    roster.vacate(draft, seat)


@changes_a_match
def cancel(draft: Draft, host: UUID) -> None:
    _hosted(draft, host)
    roster.cancel(draft, roster.CANCELLED_BY_HOST)


def rearrange(draft: Draft, choices: Choices) -> None:
    """Apply the host's choices to a lobby."""
    game, old = draft.game, draft.game.setup
    if (setup := settings.chosen(old, choices)) != old:
        game.setup = setup
        draft.notice("settings_changed")
    if setup.pace != old.pace:
        _change_pace(draft, old.pace)
    if choices.get("bots", game.bots) != game.bots:
        for seat in reversed(range(len(game.seats))):
            if game.seats[seat].house_bot:
                roster.vacate(draft, seat)
        roster.sit_bots(draft, choices["bots"])
        draft.set_up(first=choices.get("first", game.setup.first))
    if not old.public and closed_to_guests(setup) and any(each.guest for each in game.seats):
        raise invalid("visibility", "On this server guests play only in private matches.")
    settings.check(game)
    roster.start_if_full(draft)


def _change_pace(draft: Draft, old_pace: str) -> None:
    game = draft.game
    # Or a lobby that has waited for days would expire the moment that it became live.
    draft.set_wait(since=draft.now)
    for player in Player.objects.filter(pk__in=game.players):
        seat = game.seat_of(player.id)
        given = game.orders(seat).items() - sitters.orders_of(player, old_pace).items()
        draft.set_seat(seat, orders=sitters.orders_of(player, game.setup.pace) | dict(given))
