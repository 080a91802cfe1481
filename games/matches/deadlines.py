"""When a match's clocks run out, and when the sweep must next look at it."""

from datetime import UTC, datetime

from accounts.limits import DAY
from games import clocks
from games.clocks import NEVER, Moment, Span
from games.matches.game import Game
from games.matches.outages import outages

LOBBY_LASTS = {"live": DAY, "correspondence": 14 * DAY}
# How long a match with no clock, or one that its host paused, waits before bots finish it.
PATIENCE = {"live": 7 * DAY, "correspondence": 30 * DAY}
# A bot's task is sent at once. The sweep only makes up for a lost one.
_BOT_GRACE = 1


def of_seat(game: Game, seat: int, share: float = 1) -> Moment:
    """When a seat that is waited for will have used this share of its clock."""
    setup = game.setup
    in_window = game.table is not None and game.table.phase == "window"
    allowance = setup.window_seconds if in_window else setup.turn_seconds
    if allowance is None or setup.paused_by:
        return NEVER
    if (away := game.seats[seat].away) and setup.allows_vacations:
        return after_waiting(game, seat, allowance * share, (away.begins, away.ends))
    return after_waiting(game, seat, allowance * share)


def after_waiting(game: Game, seat: int, seconds: float, *more_stops: Span) -> Moment:
    """When the table will have waited this long for a seat, besides its sleep and past stops."""
    wait = game.wait
    stops = [*outages.after(wait.since), *more_stops]
    stops += [(begins, ends) for whose, begins, ends in wait.stops if whose in (None, seat)]
    sleep = None if game.setup.live else dict(wait.sleeps).get(seat)
    return clocks.deadline(wait.since, seconds, stops, sleep)


def of_table(game: Game) -> Moment:
    return max((of_seat(game, seat) for seat in game.awaited), default=NEVER)


def giving_up(game: Game) -> Moment:
    """When a lobby expires, or a match that no clock will move on counts as abandoned."""
    setup, wait = game.setup, game.wait
    if game.status == "lobby":
        return clocks.deadline(wait.since, LOBBY_LASTS[setup.pace], outages.after(wait.since))
    unclocked = setup.paused_by == "host" or (game.awaited and of_table(game) == NEVER)
    if not unclocked:
        return NEVER
    last_sign_of_life = max(wait.since, wait.paused_at or 0, *(ends for *_, ends in wait.stops))
    return clocks.deadline(last_sign_of_life, PATIENCE[setup.pace], outages.after(wait.since))


def next_look(game: Game, deadline: Moment, now: Moment) -> Moment:
    """`deadline` is the table's, which the caller has at hand."""
    if game.ended_at:
        return NEVER
    if game.awaited_bots:
        return now + _BOT_GRACE
    homecomings = [sitter.away.ends for sitter in game.seats if sitter.away]
    return min([giving_up(game) if deadline == NEVER else deadline, *homecomings])


def as_datetime(moment: Moment) -> datetime | None:
    return None if moment == NEVER else datetime.fromtimestamp(moment, UTC)
