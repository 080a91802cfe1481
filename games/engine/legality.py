"""Whether a move is among a seat's options and, if not, why.

The reasons rest only on the seat's own hand and on public facts, so a refusal leaks nothing.
"""

from collections import Counter
from enum import StrEnum

from games.engine.cards import CARDS, CATLIKE, Card
from games.engine.options import FIVE, MOVE_TYPES, Move, Option, options
from games.engine.table import Table


class Reason(StrEnum):
    NOT_PLAYING = "not_playing"
    NOT_ASKED = "not_asked"
    WRONG_PHASE = "wrong_phase"
    NOT_HELD = "not_held"
    NOT_A_PLAY = "not_a_play"
    BAD_CHOICE = "bad_choice"


class IllegalMove(Exception):
    def __init__(self, reason: Reason, words: str) -> None:
        super().__init__(words)
        self.reason = reason


_PHASE_WANTS = {
    "turn": (("draw", "play"), "No Nope window is open: the seat on turn plays or draws."),
    "window": (("pass", "nope"), "A Nope window is open: the only moves are pass and nope."),
    "give": (("give",), "A Favor is waiting for a card to be given."),
    "bury": (("bury",), "A bomb is waiting to be buried."),
}


def tidy(move: Move) -> Move:
    """The one spelling of a move: no null fields, and its cards sorted."""
    move = {name: value for name, value in move.items() if value is not None}
    if "cards" in move:
        cards = move["cards"]
        if not isinstance(cards, list | tuple) or not all(card in CARDS for card in cards):
            raise IllegalMove(Reason.NOT_A_PLAY, "`cards` must be a list of card ids.")
        move["cards"] = sorted(cards)
    return move


def check(table: Table, seat: int, move: Move) -> None:
    """Raise IllegalMove unless one of the seat's options offers this tidy move."""
    kind, cards = move.get("type"), move.get("cards")
    # Drawing is open to any seat on turn, which spares listing its plays.
    if move == {"type": "draw"} and table.phase == "turn" and seat == table.turn:
        return
    for option in options(table, seat):
        if option["type"] == kind and _lays(option, cards):
            if move != option:
                _check_choices(option, move)
            elif "choose" in move:
                raise IllegalMove(Reason.BAD_CHOICE, "Pick one value from each `choose` list.")
            return
    raise _why_not(table, seat, move)


def _lays(option: Option, cards: list[Card] | None) -> bool:
    if option["type"] != "play":
        return True
    if "cards" in option:
        return bool(option["cards"] == cards)
    usable = option["choose"]["cards"]
    return cards is not None and len(cards) == FIVE == len({*cards}.intersection(usable))


def _check_choices(option: Option, move: Move) -> None:
    choose = option.get("choose", {})
    for name in move:
        if name == "choose" or (name not in option and name not in choose):
            raise IllegalMove(Reason.BAD_CHOICE, f"This move takes no `{name}`.")
    for name, values in choose.items():
        value = move.get(name)
        # Python would take True or 1.0 for 1.
        if name != "cards" and (value not in values or isinstance(value, bool | float)):
            allowed = f"0 to {values[-1]}" if name == "position" else ", ".join(map(str, values))
            raise IllegalMove(Reason.BAD_CHOICE, f"This move needs a `{name}` from: {allowed}.")


def _why_not(table: Table, seat: int, move: Move) -> IllegalMove:
    if table.phase == "over":
        return IllegalMove(Reason.NOT_PLAYING, "The match is over.")
    if seat not in table.living:
        return IllegalMove(Reason.NOT_PLAYING, "You are out of this match.")
    if move.get("type") not in MOVE_TYPES:
        return IllegalMove(
            Reason.BAD_CHOICE, f"A move's `type` is one of: {', '.join(MOVE_TYPES)}."
        )
    kinds, wanted = _PHASE_WANTS[table.phase]
    if move["type"] not in kinds:
        return IllegalMove(Reason.WRONG_PHASE, wanted)
    if move["type"] == "nope":
        if seat == table.play.last_seat:
            return IllegalMove(Reason.NOT_ASKED, "You cannot Nope the card that you just laid.")
        if seat in table.passed:
            return IllegalMove(Reason.NOT_ASKED, "You have already passed.")
        return IllegalMove(Reason.NOT_HELD, "You hold no Nope.")
    if seat not in table.waiting_on:
        return IllegalMove(Reason.NOT_ASKED, "The table is not waiting for you.")
    cards: list[Card] = move.get("cards", [])
    if missing := Counter(cards) - Counter(table.hands[seat]):
        return IllegalMove(Reason.NOT_HELD, f"Your hand lacks: {', '.join(missing.elements())}.")
    return IllegalMove(Reason.NOT_A_PLAY, _why_no_play(table, seat, cards))


def _why_no_play(table: Table, seat: int, cards: list[Card]) -> str:
    rules = table.rules
    combos = {2: ("pair", rules.pairs), 3: ("triple", rules.triples), FIVE: ("five", rules.fives)}
    if len(cards) == 1 and cards != ["favor"]:
        return f"A lone {cards[0]} is not a play."
    if len(cards) != 1:
        if len(cards) not in combos:
            return "A play lays one card, a pair, a triple or a five in `cards`."
        name, rule = combos[len(cards)]
        if rule == "off":
            return f"These rules have no {name}s."
        if rule == "cats" and not CATLIKE.issuperset(cards):
            return f"Under these rules only cats make a {name}."
        if name == "five":
            return (
                "A five takes five different cards." if table.discard else "Nothing is discarded."
            )
        if any(table.hands[other] for other in table.living if other != seat):
            return f"The cards of a {name} must match."
    return "No other seat holds a card to take."
