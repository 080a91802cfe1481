"""What a host can do once the cards are dealt."""

from dataclasses import replace
from uuid import UUID

from accounts.limits import HOUR
from accounts.refusals import FORBIDDEN, NOT_FOUND, Code, invalid
from games.matches import deadlines, lobby, settings, stand_ins
from games.matches.draft import Draft
from games.matches.game import WRONG_STATUS, Game, Setup
from games.matches.settings import Choices
from games.matches.store import changes_a_match

NOT_QUIET = Code("not_quiet", 409, "The table has not waited long enough for that seat.")

# How long the table must have waited for a seat before the host may call it quiet.
QUIET_AFTER = {"live": 20, "correspondence": HOUR}

_CHANGEABLE = ("turn_seconds", "window_seconds", "stand_ins", "chat")


@changes_a_match
def update(draft: Draft, host: UUID, choices: Choices) -> None:
    game, old = draft.game, draft.game.setup
    game.require_host(host)
    game.require("lobby", "playing")
    if game.status == "lobby":
        lobby.rearrange(draft, choices)
        return
    new = settings.chosen(old, choices)
    allowed = replace(old, **{name: getattr(new, name) for name in _CHANGEABLE})
    if new != allowed or choices.get("bots", game.bots) != game.bots:
        raise WRONG_STATUS("After the deal only `clock`, `chat` and `stand_ins` can change.")
    if new == old:
        return
    _check_clock(old, new)
    game.setup = new
    settings.check(game)
    if (new.turn_seconds, new.window_seconds) != (old.turn_seconds, old.window_seconds):
        draft.notice("clock_changed", turn=new.turn_seconds, window=new.window_seconds)
    if (new.chat, new.stand_ins) != (old.chat, old.stand_ins):
        draft.notice("settings_changed")
    if old.turn_seconds is None and new.turn_seconds and game.running().phase != "window":
        draft.ask()


def _check_clock(old: Setup, new: Setup) -> None:
    if new.window_seconds < old.window_seconds:
        raise invalid("clock.window", "During a match a clock can only be lengthened.")
    if new.turn_seconds and old.turn_seconds and new.turn_seconds < old.turn_seconds:
        raise invalid("clock.turn", "During a match a clock can only be lengthened.")
    if new.turn_seconds and not old.turn_seconds and new.public:
        raise invalid("clock.turn", "Only in a private match can the clock be switched on.")


def _among_friends(draft: Draft, host: UUID) -> Game:
    game = draft.game
    game.require_host(host)
    game.require("playing")
    if game.setup.public:
        raise FORBIDDEN("Only the host of a private match may do that.")
    if game.setup.paused_by == "moderator":
        raise FORBIDDEN("A moderator has paused this match.")
    return game


@changes_a_match
def pause(draft: Draft, host: UUID) -> None:
    _among_friends(draft, host)
    stop_the_clocks(draft, "host")


@changes_a_match
def resume(draft: Draft, host: UUID) -> None:
    _among_friends(draft, host)
    start_the_clocks(draft)


def stop_the_clocks(draft: Draft, by: str) -> None:
    if draft.game.setup.paused_by != by:
        draft.set_wait(paused_at=draft.game.wait.paused_at or draft.now)
        draft.set_up(paused_by=by)
        draft.notice("paused")


def start_the_clocks(draft: Draft) -> None:
    wait = draft.game.wait
    if wait.paused_at is not None:
        draft.set_wait(stops=(*wait.stops, (None, wait.paused_at, draft.now)), paused_at=None)
        draft.set_up(paused_by="")
        draft.notice("resumed")


@changes_a_match
def hand_over(draft: Draft, host: UUID, seat: int) -> None:
    """Give a seat that has gone quiet to the stand-in."""
    game = _among_friends(draft, host)
    if seat >= len(game.seats) or not game.in_play(seat) or game.seats[seat].house_bot:
        raise NOT_FOUND("No player is playing in that seat.")
    if game.setup.rated:
        raise FORBIDDEN("In a rated match only the clock brings in a stand-in.")
    patience = QUIET_AFTER[game.setup.pace]
    # A vacation that is under way counts as waiting, or friends could not play on through it.
    quiet_from = deadlines.after_waiting(game, seat, patience)
    kept_waiting = seat in game.awaited and draft.now >= quiet_from
    if game.seats[seat].present and not kept_waiting and not game.seats[seat].misses:
        raise NOT_QUIET(f"A seat is quiet once it misses a clock or is {patience} seconds late.")
    stand_ins.begin(draft, seat, "host")
