"""The engine's options in plain words. Which values exist is the engine's to say."""

from typing import TYPE_CHECKING, Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from games.engine.narration import duration
from games.engine.orders import CHOICES
from games.engine.rules import MAX_SEATS, MIN_SEATS, OPTIONS, PRESETS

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
    # Shown under an answer that has no meaning of its own.
    meaning: Words = ""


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
            "stack": (
                _("Add up"),
                _("Attack while attacked to pass on your turns plus two."),
            ),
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

BOT_COUNT = Question("bots", _("How many"), [Answer(n, str(n)) for n in range(1, MAX_SEATS)])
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
    Answer(2 * _DAY, _("2 days")),
    Answer(3 * _DAY, _("3 days")),
    Answer(7 * _DAY, _("7 days")),
    Answer(14 * _DAY, _("14 days")),
]
_SHORT_TURNS = [
    Answer(30, _("30 s")),
    Answer(45, _("45 s")),
    Answer(_MINUTE, _("60 s")),
    Answer(None, _("No clock"), _("The table waits as long as it takes.")),
]
_SHORT_WINDOWS = [
    Answer(3, _("3 s")),
    Answer(5, _("5 s")),
    Answer(10, _("10 s")),
    Answer(20, _("20 s")),
]
_CLOCKS = {"live": (_SHORT_TURNS, _SHORT_WINDOWS), "correspondence": (_LONG, _LONG)}
_TURN = Question("turn", _("Time for a turn"), [], _("When it runs out, the table draws for you."))
_WINDOW = Question("window", _("Time to Nope"), [], _("How long a play waits for a Nope."))


def clocks(match: dict[str, Any]) -> dict[str, list[Question]]:
    """By pace, the usual clocks, and the match's own if a client chose an unusual one."""

    def offer(question: Question, usual: list[Answer], pace: str) -> Question:
        seconds = match["clock"][question.name]
        if pace != match["pace"] or seconds in [answer.value for answer in usual]:
            return question._replace(answers=usual)
        own = Answer(seconds, duration(seconds) if seconds else _("No clock"))
        return question._replace(answers=[*usual, own])

    return {
        pace: [offer(_TURN, turns, pace), offer(_WINDOW, windows, pace)]
        for pace, (turns, windows) in _CLOCKS.items()
    }


def _question(name: str, label: Words, *answers: tuple[Any, Words, Words]) -> Question:
    return Question(name, label, [Answer(*answer) for answer in answers])


PACE = _question(
    "pace",
    _("Pace"),
    ("live", _("Live"), _("Everyone plays now, at one sitting.")),
    ("correspondence", _("Over days"), _("Move when you can. Clocks stop while you sleep.")),
)
SEATS = Question(
    "seats",
    _("Seats"),
    [Answer(count, str(count)) for count in range(MIN_SEATS, MAX_SEATS + 1)],
    _("The cards are dealt when every seat is taken, or sooner if the host says so."),
)
STAND_INS = _question(
    "stand_ins",
    _("Absent players"),
    (True, _("A bot stands in"), _("After two missed clocks in a row, until they are back.")),
    (False, _("Keep their seat"), _("Each missed clock just draws a card for them.")),
)
CHAT = _question(
    "chat",
    _("Chat"),
    ("text", _("Free"), _("Players write what they like.")),
    ("phrases", _("Set phrases"), _("Players pick from a list of friendly phrases.")),
    ("off", _("No chat"), _("The cards do the talking.")),
)
_COMPANY = [
    _question(
        "visibility",
        _("Who may join"),
        ("private", _("Private"), _("Only those with the code or an invitation.")),
        ("public", _("Public"), _("It is listed. Anyone may take a seat, or watch.")),
    ),
    CHAT,
    STAND_INS,
    _question(
        "vacations",
        _("Vacations"),
        (True, _("Allowed"), _("In play over days, a vacation stops its player's clock.")),
        (False, _("Not allowed"), _("Clocks run on while a player is on vacation.")),
    ),
    _question(
        "rated",
        _("Ratings"),
        (False, _("Friendly"), _("No one's rating changes.")),
        (True, _("Rated"), _("For accounts only, with a clock, no bots and no house rules.")),
    ),
]
LOBBY = {
    "deck": [PRESET, *RULES[:2]],
    "house_rules": RULES[2:],
    "pace": PACE,
    "seats": SEATS,
    "company": _COMPANY,
    "bot_levels": BOT_LEVEL.answers,
}
MOST_SEATS = {name: rules.max_seats for name, rules in PRESETS.items()}
