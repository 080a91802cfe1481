"""A reminder in words. They show on lock screens, so they use only what a spectator could see."""

from datetime import datetime
from zoneinfo import ZoneInfo

from django.conf import settings

from games.engine.events import GAME_EVENTS, Event
from games.engine.narration import CANCELLATIONS, duration, narrate
from games.matches import deadlines
from games.matches.game import Game
from games.reminders.cases import Case
from games.reminders.models import Kind
from games.reminders.parcels import Note

_NOT_WORTH_TELLING = ("dealt", "turn_began", "passed")
_MOST_EVENTS = 3
_QUESTIONS = {
    "turn": "Your turn",
    "window": "Nope it or pass",
    "give": "Choose one to give",
    "bury": "Choose where to bury it",
}
_PLACES = {2: "second", 3: "third", 4: "fourth", 5: "fifth", 6: "sixth", 7: "seventh", 8: "eighth"}


def note(case: Case, now: datetime) -> Note:
    reminder, game, seat = case.reminder, case.game, case.seat
    if game is None:
        words = reminder.words or {}
        return Note(reminder, words["title"], words["text"], settings.KITTENS_URL + words["path"])
    url = f"{settings.KITTENS_URL}/m/{game.id}"
    if seat is None:
        return Note(reminder, f"{case.inviter} invited you to a match", _terms(game), url)
    company = _company(game, seat)
    match reminder.kind:
        case Kind.TURN | Kind.CLOCK:
            deadline = deadlines.as_datetime(deadlines.of_seat(game, seat))
            until = (
                f", until {_wall_time(deadline, now, case.player.time_zone)}" if deadline else ""
            )
            title = "Your move" if reminder.kind == Kind.TURN else "Time is running out"
            text = f"{_situation(game, seat, case.events)}{until}."
            return Note(reminder, title + company, text, url, deadline)
        case Kind.START:
            title, text = f"Your match{company} has started", "The cards are dealt."
        case Kind.STAND_IN:
            by_host = game.seats[seat].stand_in == "host"
            why = "The host handed your seat to a bot." if by_host else "The table waited too long."
            title = f"A bot is playing for you{company}"
            text = f"{why} You can take your seat back at any time."
        case Kind.RESULT:
            title, text = _result(game, seat, company)
        case _:
            title, text = f"Your match{company} is off", CANCELLATIONS[case.events[-1]["reason"]]
    return Note(reminder, title, text, url)


def _company(game: Game, seat: int) -> str:
    others = [name for number, name in enumerate(game.names) if number != seat]
    return f" against {_listed(others)}" if others else ""


def _listed(names: list[str]) -> str:
    *first, last = names if len(names) <= 3 else [*names[:2], f"{len(names) - 2} others"]
    return f"{', '.join(first)} and {last}" if first else last


def _terms(game: Game) -> str:
    setup = game.setup
    clock = f"{duration(setup.turn_seconds)} a turn" if setup.turn_seconds else "no turn clock"
    return f"A {setup.pace} match with {_listed(game.names)}: {setup.rules.preset} rules, {clock}."


def _situation(game: Game, seat: int, events: list[Event]) -> str:
    table = game.running()
    story = [e for e in events if e["type"] in GAME_EVENTS and e["type"] not in _NOT_WORTH_TELLING]
    if table.phase == "window":
        nopes = [{"type": "noped", "seat": each} for each in table.play.nopes[-1:]]
        story = [{"type": "played", **table.play.as_json()}, *nopes]
    elif table.phase == "give":
        story = [{"type": "asked", "seat": table.play.seat, "target": seat}]
    elif story and story[-1]["type"] == "attacked" and story[-1]["target"] == seat:
        return _told(game, seat, story[-1]).removesuffix(".")
    question = _QUESTIONS[table.phase]
    if table.phase == "turn" and table.turns_owed > 1:
        question = f"You have {table.turns_owed} turns to take"
    return " ".join([*(_told(game, seat, event) for event in story[-_MOST_EVENTS:]), question])


def _told(game: Game, seat: int, event: Event) -> str:
    names, own = game.names, event.get("seat") == seat
    names[seat] = "You" if own else "you"
    text = narrate(event, names, game.setup.rules.theme)
    return f"Your{text.removeprefix("You's")}" if own and text.startswith("You's") else text


def _result(game: Game, seat: int, company: str) -> tuple[str, str]:
    assert game.table is not None
    places = game.table.places
    if (place := places[seat]) == 1:
        return f"You won{company}", "You were the last one standing."
    winner = game.names[places.index(1)]
    return f"{winner} won your match", f"You came {_PLACES[place or 0]}{company}."


def _wall_time(moment: datetime, now: datetime, zone: str) -> str:
    local, today = (each.astimezone(ZoneInfo(zone or "UTC")) for each in (moment, now))
    days = (local.date() - today.date()).days
    day = "" if days == 0 else f"{local:%A} " if days < 7 else f"{local.day} {local:%B} "
    return f"{day}{local:%H:%M}{'' if zone else ' UTC'}"
