"""Events in words. It is given cut events, so it can tell no more than they do."""

from collections.abc import Sequence

from games.engine.events import KINDS, Event
from games.engine.themes import NAMES

_TOLD = {
    "dealt": "{seat} was dealt {cards}.",
    "turn_began": "{seat} has {turns} to take.",
    "drew": "{seat} drew {card}.",
    "drew_bomb": "{seat} drew an {card}!",
    "defused": "{seat} used a {defuse}.",
    "buried": "{seat} buried the {card} {position}.",
    "exploded": "{seat} exploded.",
    "resigned": "{seat} resigned.",
    "won": "{seat} won!",
    "played": "{seat} played {cards}{aim}.",
    "noped": "{seat} played Nope.",
    "passed": "{seat} passed.",
    "cancelled": "{seat}'s play was cancelled.",
    "fizzled": "{seat}'s play came to nothing.",
    "attacked": "{seat} attacked {target}: {turns}.",
    "skipped": "{seat} skipped a turn.",
    "reversed": "{seat} turned play around.",
    "shuffled": "{seat} shuffled the draw pile.",
    "peeked": "{seat} saw {cards}.",
    "asked": "{seat} asked {target} for a card.",
    "gave": "{seat} gave {card} to {target}.",
    "stole": "{seat} stole {card} from {target}.",
    "demanded": "{seat} demanded {card} from {target}, {hit}.",
    "reclaimed": "{seat} took {card} from the discard pile.",
    "recycled": "The discard pile was shuffled into a new draw pile.",
    "timed_out": "{seat} ran out of time.",
    # Lobby seats are renumbered when one empties, so these two cannot be sure of a name.
    "joined": "A player joined.",
    "left": "A player left.",
    "invitation_declined": "An invitation was declined.",
    "settings_changed": "The host changed the settings.",
    "clock_changed": "The host changed the clock: {clock}.",
    "host_changed": "The table has a new host.",
    "paused": "The match is paused.",
    "resumed": "The match goes on.",
    "stand_in_began": "A bot is standing in for {seat}.",
    "stand_in_ended": "{seat} is back at the table.",
    "vacation_began": "{seat} went on vacation.",
    "vacation_ended": "{seat} is back from vacation.",
    "sleep_set": "{seat} set their sleeping hours.",
    "rematch_offered": "A player offered a rematch.",
    "renamed": "A player's name changed.",
    "match_cancelled": "{reason}",
}
CANCELLATIONS = {
    1: "The host called the match off.",
    2: "The lobby did not fill in time, so it has closed.",
    3: "Everyone left the lobby.",
    4: "A moderator called the match off.",
}
_TOLD_WITHOUT_THE_SECRET = {
    "dealt": "{seat} was dealt a hand.",
    "drew": "{seat} drew a card.",
    "buried": "{seat} buried the {card}.",
    "peeked": "{seat} looked at the top of the draw pile.",
    "gave": "{seat} gave a card to {target}.",
    "stole": "{seat} stole a card from {target}.",
}
_NUMBERS = {1: "one", 2: "two", 3: "three", 4: "four", 5: "five", 6: "six"}
_UNITS = (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1))


def narrate(event: Event, players: Sequence[str], theme: str) -> str:
    kind, names = event["type"], NAMES[theme]
    secret = KINDS[kind].secret
    hidden = secret is not None and event[secret] is None
    template = (_TOLD_WITHOUT_THE_SECRET if hidden else _TOLD)[kind]
    if "{" not in template:
        return template

    words = {"defuse": names["defuse"], "aim": "", "seat": "A player"}
    for field, value in event.items():
        match field:
            case _ if value is None:
                pass
            case "seat" | "target":
                words[field] = players[value]
            case "card":
                words[field] = names[value]
            case "cards":
                words[field] = _listed([names[card] for card in value])
            case "turns":
                words[field] = _counted(value, "turn")
            case "position":
                words[field] = f"under {_counted(value, 'card')}" if value else "on top"
            case "reason":
                words[field] = CANCELLATIONS[value]
            case "hit":
                words[field] = "and got it" if value else "who had none"
    if kind == "played":
        words["aim"] += f" on {words['target']}" if "target" in words else ""
        words["aim"] += f", naming {words['card']}" if "card" in words else ""
    elif kind == "clock_changed":
        turn = f"{duration(event['turn'])} a turn" if event["turn"] else "no limit on a turn"
        words["clock"] = f"{turn}, {duration(event['window'])} a Nope window"
    return template.format_map(words)


def duration(seconds: int) -> str:
    unit, size = next((unit, size) for unit, size in _UNITS if seconds % size == 0)
    return _counted(seconds // size, unit)


def _counted(count: int, noun: str) -> str:
    return f"{_NUMBERS.get(count, count)} {noun}{'' if count == 1 else 's'}"


def _listed(names: list[str]) -> str:
    *first, last = names or ["nothing"]
    return f"{', '.join(first)} and {last}" if first else last
