"""What can happen at a table, and who may see which part of it."""

from typing import Any, NamedTuple

type Event = dict[str, Any]


class Kind(NamedTuple):
    meaning: str
    fields: tuple[str, ...] = ("seat",)
    secret: str | None = None
    # The fields that name the seats who may see the secret.
    seen_by: tuple[str, ...] = ("seat",)


_TWO_SEATS = ("seat", "target")

# What the rules make happen.
GAME_EVENTS = {
    "dealt": Kind("A seat got its first hand.", ("seat", "cards"), "cards"),
    "turn_began": Kind("A seat's turn began, and it owes `turns`.", ("seat", "turns")),
    "drew": Kind("A seat drew a card that is not a bomb.", ("seat", "card"), "card"),
    "drew_bomb": Kind("A seat drew a bomb.", ("seat", "card")),
    "defused": Kind("A seat spent a Defuse."),
    "buried": Kind("A seat put a bomb back.", ("seat", "card", "position"), "position"),
    "exploded": Kind("A seat exploded, and showed its hand.", ("seat", "cards", "place")),
    "resigned": Kind("A seat resigned, and showed its hand.", ("seat", "cards", "place")),
    "won": Kind("A seat was the last alive."),
    "played": Kind("A seat laid cards.", ("seat", "cards", "target", "card")),
    "noped": Kind("A seat played a Nope."),
    "passed": Kind("A seat let the play stand."),
    "cancelled": Kind("A seat's play was cancelled for good."),
    "fizzled": Kind("A seat's play came to nothing: its target was empty-handed or gone."),
    "attacked": Kind("An Attack landed, and the target owes `turns`.", (*_TWO_SEATS, "turns")),
    "skipped": Kind("A Skip paid a turn."),
    "reversed": Kind("A Reverse turned play around.", ("seat", "direction")),
    "shuffled": Kind("A seat shuffled the draw pile."),
    "peeked": Kind("A seat saw the top of the draw pile.", ("seat", "cards"), "cards"),
    "asked": Kind("A Favor took effect, and the target must give a card.", _TWO_SEATS),
    "gave": Kind("A seat gave the target a card.", (*_TWO_SEATS, "card"), "card", _TWO_SEATS),
    "stole": Kind("A pair took a card from the target.", (*_TWO_SEATS, "card"), "card", _TWO_SEATS),
    "demanded": Kind("A triple asked the target for a card.", (*_TWO_SEATS, "card", "hit")),
    "reclaimed": Kind("A five took a card from the discard pile.", ("seat", "card")),
    "recycled": Kind("The discard pile became the draw pile.", ()),
    "timed_out": Kind("A seat's clock ran out."),
}

# What happens around the game. None of it names or moves a card.
NOTICES = {
    "joined": Kind("A player or bot sat down in the lobby."),
    "left": Kind("A player or bot left the lobby, and later seats moved up."),
    "invitation_declined": Kind("A player turned down an invitation to the lobby.", ()),
    "settings_changed": Kind("The host changed the match's settings.", ()),
    "clock_changed": Kind("The host changed the clock.", ("turn", "window")),
    "host_changed": Kind("A seat became the host."),
    "paused": Kind("The match was paused.", ()),
    "resumed": Kind("The pause ended.", ()),
    "stand_in_began": Kind("A bot took over a seat."),
    "stand_in_ended": Kind("A player took their seat back."),
    "vacation_began": Kind("A seat's player went on vacation."),
    "vacation_ended": Kind("A seat's player came back from vacation."),
    "sleep_set": Kind("A seat's player set sleeping hours, which may move the deadline."),
    "rematch_offered": Kind("A player opened a lobby for a rematch."),
    "renamed": Kind("A seat's name changed."),
    "match_cancelled": Kind(
        "The match was called off. `reason` is 1 for the host, 2 for a lobby that expired, "
        "3 for one that everyone left and 4 for a moderator.",
        ("reason",),
    ),
}

KINDS = GAME_EVENTS | NOTICES


def cut(event: Event, viewer: int | None) -> Event:
    """A copy of the event with only what a seat, or a spectator (None), may know."""
    kind = KINDS[event["type"]]
    seen = event.copy()
    if kind.secret and not any(event[field] == viewer for field in kind.seen_by):
        seen[kind.secret] = None
    return seen
