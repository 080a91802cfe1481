"""The engine's options in plain words. Which values exist is the engine's to say."""

from typing import TYPE_CHECKING, Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from games.engine.orders import CHOICES
from games.engine.rules import OPTIONS

if TYPE_CHECKING:
    from django.utils.functional import _StrOrPromise

type Words = _StrOrPromise


class Answer(NamedTuple):
    value: Any
    label: Words
    meaning: Words = ""


class Question(NamedTuple):
    name: str
    label: Words
    answers: list[Answer]


PRESET = Question(
    "preset",
    _("Rules"),
    [
        Answer("classic", _("Classic"), _("The first box: small hands, and pairs of cats.")),
        Answer("advanced", _("Advanced"), _("Classic, but any cards make combos.")),
        Answer("modern", _("Modern"), _("Big hands, Attacks that add up, and final Nopes.")),
        Answer("party", _("Party"), _("Big hands, dogs, and room for eight.")),
    ],
)

_OFF, _CATS, _ANY = _("Off"), _("Cats or mutts"), _("Any cards")
_RULE_WORDS: dict[str, tuple[Words, dict[Any, tuple[Words, Words]]]] = {
    "theme": (
        _("Theme"),
        {
            "kittens": (_("Kittens"), _("Cats on the cards. Only words and pictures change.")),
            "dogs": (_("Explosive Dogs"), _("Mutts on the cards. Only words and pictures change.")),
        },
    ),
    "imploding": (
        _("Expansion"),
        {
            False: (_("Without"), _("Only the cards of the base game.")),
            True: (
                _("Imploding"),
                _("Adds Reverse, Targeted Attack, wilds, and a bomb that nothing defuses."),
            ),
        },
    ),
    "hand_size": (
        _("First hand"),
        {
            size: (str(size), _("Everyone is dealt this many cards, and a Defuse besides."))
            for size in OPTIONS["hand_size"]
        },
    ),
    "attacks": (
        _("Attacks"),
        {
            "replace": (_("Always two"), _("Attack while attacked, and the next player owes two.")),
            "stack": (_("Add up"), _("Attack while attacked, and you pass on your turns plus two.")),
        },
    ),
    "nopes": (
        _("Nopes"),
        {
            "chain": (_("Can be Noped"), _("A Nope on a Nope brings the play back.")),
            "single": (_("Are final"), _("The first Nope cancels the play for good.")),
        },
    ),
    "pairs": (
        _("Pairs"),
        {
            "cats": (_CATS, _("Two matching cats or mutts steal a random card.")),
            "any": (_ANY, _("Any two matching cards steal a random card.")),
        },
    ),
    "triples": (
        _("Triples"),
        {
            "off": (_OFF, _("Three of a kind do nothing special.")),
            "cats": (_CATS, _("Three matching cats or mutts demand a card by name.")),
            "any": (_ANY, _("Any three matching cards demand a card by name.")),
        },
    ),
    "fives": (
        _("Fives"),
        {
            "off": (_OFF, _("Nothing comes back from the discard pile.")),
            "cats": (_CATS, _("Five different cats or mutts take a card from the discard pile.")),
            "any": (_ANY, _("Any five different cards take a card from the discard pile.")),
        },
    ),
}
RULES = [
    Question(name, label, [Answer(value, *words[value]) for value in OPTIONS[name]])
    for name, (label, words) in _RULE_WORDS.items()
]

BOT_LEVEL = Question(
    "level",
    _("How strong"),
    [Answer("easy", _("Easy")), Answer("normal", _("Normal")), Answer("hard", _("Hard"))],
)

_ORDERS = {
    "attack": _("When someone attacks me"),
    "dodge": _("When a Skip or Reverse hands me the turn"),
    "theft": _("When someone tries to take my card"),
    "noped": _("When my play is Noped"),
    "other": _("On any other play"),
    "favor": _("When I must give a card"),
    "draws": _("On my next turns"),
}
_ORDER_ANSWERS = {
    "ask": _("ask me"),
    "pass": _("let it happen"),
    "nope": _("Nope it if I can"),
    "guard": _("Nope it only if I hold no Defuse"),
    "cheapest": _("give my cheapest"),
    0: _("ask me"),
    1: _("just draw, once"),
    2: _("just draw, twice"),
    3: _("just draw, three times"),
    4: _("just draw, four times"),
    5: _("just draw, five times"),
}
ORDERS = [
    Question(name, _ORDERS[name], [Answer(value, _ORDER_ANSWERS[value]) for value in values])
    for name, values in CHOICES.items()
]

_MINUTE, _HOUR, _DAY = 60, 3600, 86400
_LONG = [
    Answer(_HOUR, _("1 hour")),
    Answer(4 * _HOUR, _("4 hours")),
    Answer(12 * _HOUR, _("12 hours")),
    Answer(_DAY, _("1 day")),
    Answer(3 * _DAY, _("3 days")),
    Answer(7 * _DAY, _("7 days")),
    Answer(14 * _DAY, _("14 days")),
]
_TURN, _WINDOW = _("Time for a turn"), _("Time to Nope")
CLOCKS = {
    "live": [
        Question(
            "turn",
            _TURN,
            [
                Answer(30, _("30 s")),
                Answer(45, _("45 s")),
                Answer(_MINUTE, _("60 s")),
                Answer(None, _("No clock")),
            ],
        ),
        Question(
            "window",
            _WINDOW,
            [
                Answer(3, _("3 s")),
                Answer(5, _("5 s")),
                Answer(10, _("10 s")),
                Answer(20, _("20 s")),
            ],
        ),
    ],
    "correspondence": [Question("turn", _TURN, _LONG), Question("window", _WINDOW, _LONG)],
}
