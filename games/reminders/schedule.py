"""When a reminder should go, judged by how its match stands now."""

from accounts.limits import DAY, HOUR, MINUTE
from games.clocks import NEVER, Moment
from games.matches import deadlines, roster, sitters
from games.reminders.cases import Case
from games.reminders.models import Kind, Reminder
from games.reminders.parcels import WAITS

# The warning comes when this much of a clock is used.
WARNING_SHARE = 0.75
# After this long, these are no news. The other kinds last while they are true.
LIFETIMES: dict[str, float] = {
    Kind.START: 5 * MINUTE,
    Kind.RESULT: 3 * DAY,
    Kind.CANCELLATION: 3 * DAY,
    Kind.NOTICE: 7 * DAY,
    Kind.TEST: HOUR,
}


def has_expired(reminder: Reminder, now: Moment) -> bool:
    return now > reminder.created_at.timestamp() + LIFETIMES.get(reminder.kind, NEVER)


def when(case: Case, now: Moment, served_until: Moment) -> Moment:
    """`now` to send it, a later moment to look again, or `NEVER` if it is stale."""
    kind = case.reminder.kind
    if not _is_still_news(case):
        return NEVER
    if kind in WAITS and case.game and (seat := case.seat) is not None:
        away = case.game.seats[seat].away
        if away and away.ends > now and case.game.setup.allows_vacations:
            # They may come home early.
            return min(away.ends, now + HOUR)
        if kind == Kind.CLOCK:
            warning = deadlines.of_seat(case.game, seat, WARNING_SHARE)
            # During an outage no one can move, and the time will be given back.
            if warning > served_until:
                return max(warning, now + min(1 + now - served_until, MINUTE))
    sleep = sitters.sleep_of(case.player)
    # Whoever sits in a live lobby is awake.
    return sleep.awake_from(now) if sleep and kind != Kind.START else now


def _is_still_news(case: Case) -> bool:
    reminder, game, seat = case.reminder, case.game, case.seat
    if reminder.match_id is None:
        return True
    if reminder.kind == Kind.INVITATION:
        return seat is None and case.inviter is not None
    if game is None or seat is None:
        return False
    match reminder.kind:
        case Kind.TURN | Kind.CLOCK:
            # A match that is resumed, or a seat that is taken back, leaves word afresh.
            return game.prompt == reminder.prompt and seat in game.awaited_people
        case Kind.STAND_IN:
            return game.in_play(seat) and bool(game.seats[seat].stand_in)
        case Kind.START:
            return game.in_play(seat)
        case Kind.CANCELLATION:
            return seat != game.setup.host or case.events[-1]["reason"] != roster.CANCELLED_BY_HOST
    return True
