"""What the match document and its events hold."""

from rest_framework.serializers import DateTimeField, FloatField, UUIDField

from games.engine.orders import MAX_DRAWS
from games.engine.rules import OPTIONS
from games.matches.settings import LONGEST_CLOCK
from games.operations import choices
from games.operations.fields import MAYBE, NULL, SOMETIMES, Flag, Number, Shape, Text, list_of


class Rules(Shape):
    """The options that a match is played under."""

    preset = choices.preset(help_text="The named set of options that the others override.")
    hand_size = Number(
        min(OPTIONS["hand_size"]),
        max(OPTIONS["hand_size"]),
        help_text="Cards dealt to each seat, besides its Defuse.",
    )
    attacks = choices.attack_rule(help_text="Whether an Attack passes on the turns still owed.")
    nopes = choices.nope_rule(help_text="Whether a Nope can itself be Noped.")
    pairs = choices.pair_rule(help_text="Which cards make a pair.")
    triples = choices.combo_rule(help_text="Which cards make a triple.")
    fives = choices.combo_rule(help_text="Which cards make a five.")
    imploding = Flag(help_text="Whether the expansion is in the deck.")
    theme = choices.theme(help_text="The words and pictures.")


class Clock(Shape):
    """The seconds allowed for each question."""

    turn = Number(1, LONGEST_CLOCK, **NULL, help_text="For all but windows. Null is no limit.")
    window = Number(1, LONGEST_CLOCK, help_text="For a Nope window.")


class Orders(Shape):
    """What a seat wants done without being asked. Only the seat sees them."""

    attack = choices.nope_order(help_text="When an Attack would land on the seat.")
    dodge = choices.nope_order(help_text="When a Skip or Reverse would hand it the turn.")
    theft = choices.nope_order(help_text="When a Favor, pair or triple is aimed at it.")
    noped = choices.nope_order(help_text="When its own play stands cancelled.")
    other = choices.nope_order(help_text="For any other play.")
    favor = choices.favor_order(help_text="What to give for a Favor.")
    draws = Number(0, MAX_DRAWS, help_text="On how many coming turns to just draw.")


class Seat(Shape):
    """A seat, as everyone sees it."""

    seat = Number(help_text="Its number. In the lobby, later seats move up when one empties.")
    name = Text(help_text="The name of its player or bot.")
    bot = choices.bot_kind(**NULL, help_text="A house bot's level; `external` for a bot account.")
    alive = Flag(help_text="False once it has exploded or resigned.")
    cards = Number(help_text="How many cards it holds.")
    defused = Number(help_text="How many bombs it has defused.")
    place = Number(**NULL, help_text="Its place, from 1, once that is known.")
    player = UUIDField(**NULL, help_text="Its player. Null for a house bot or a deleted account.")
    guest = Flag(help_text="Whether its player is a guest.")
    stand_in = choices.stand_in_reason(**NULL, help_text="Why a bot is playing it, if one is.")
    vacation_until = DateTimeField(**NULL, help_text="When its player's vacation ends.")


class Burial(Shape):
    """The last burial of a bomb."""

    seat = Number(help_text="Who buried it.")
    draws_since = Number(help_text="The cards drawn since.")


class Pending(Shape):
    """A play that has not taken effect yet."""

    seat = Number(help_text="Who laid it.")
    cards = list_of(choices.card(), help_text="The cards laid.")
    target = Number(**NULL, help_text="The seat that the player chose, if any.")
    card = choices.card(**NULL, help_text="The card that a triple or a five names.")
    nopes = list_of(Number(), help_text="The seats that have played Nopes on it, in order.")


class Table(Shape):
    """What everyone can see of the game."""

    phase = choices.phase(help_text="What the table is asking for.")
    turn = Number(help_text="The seat whose turn it is.")
    turns_owed = Number(help_text="The turns that it owes, the present one included.")
    attacked = Flag(help_text="Whether it is serving an Attack.")
    direction = Number(-1, 1, help_text="1 up the seat numbers, or -1 down.")
    waiting_on = list_of(Number(), help_text="The seats that have yet to answer.")
    deadline = DateTimeField(**NULL, help_text="When the clock runs out, if one is running.")
    deck = Number(help_text="The cards in the draw pile.")
    bombs = Number(help_text="The bombs among them.")
    face_up_in_deck = Flag(help_text="Whether the Imploding Kitten lies face up in the pile.")
    face_up_on_top = Flag(help_text="Whether it is the top card.")
    burying = choices.card(**NULL, help_text="The bomb that is being buried.")
    buried = Burial(**NULL, help_text="The last burial, until a shuffle or the next bomb.")
    discard = list_of(choices.card(), help_text="The discard pile, the oldest card first.")
    pending = Pending(**NULL, help_text="The play that a window or a Favor is about.")


class KnownCard(Shape):
    """A card of the draw pile that the seat has seen or buried."""

    position = Number(help_text="From 0, the top.")
    card = choices.card(help_text="The card.")


class Choose(Shape):
    """The fields to add to an option, each with the values to pick one from."""

    target = list_of(Number(), **SOMETIMES, help_text="Seats to aim at.")
    card = list_of(choices.card(), **SOMETIMES, help_text="Cards to name or give.")
    position = list_of(Number(), **SOMETIMES, help_text="Places to bury the bomb.")
    cards = list_of(choices.card(), **SOMETIMES, help_text="Cards to pick five from.")


class Option(Shape):
    """A legal move, or a family of them."""

    type = choices.move_type(help_text="The move's type.")
    cards = list_of(choices.card(), **SOMETIMES, help_text="The cards that it lays.")
    choose = Choose(**SOMETIMES, help_text="What is left to choose.")


class You(Shape):
    """What only the viewer's seat knows."""

    seat = Number(help_text="Your seat.")
    hand = list_of(choices.card(), help_text="Your cards.")
    known = list_of(KnownCard(), help_text="What you know of the draw pile.")
    risk = FloatField(help_text="The chance, for all you know, that the top card is a bomb.")
    options = list_of(Option(), help_text="Every move that you may make now.")
    orders = Orders(help_text="Your standing orders.")
    salt = Text(allow_blank=True, help_text="What you added to the seed.")


class Terms(Shape):
    rules = Rules(help_text="The rules.")
    capacity = Number(help_text="The seats at the table, empty ones included.")
    pace = choices.pace(help_text="Whether it is played at one sitting or over days.")
    clock = Clock(help_text="The clocks.")
    visibility = choices.visibility(help_text="A public match is listed and can be watched.")
    rated = Flag(help_text="Whether it counts for ratings.")
    vacations = Flag(help_text="Whether vacations stop its clocks.")
    stand_ins = Flag(help_text="Whether a bot takes over after two missed clocks in a row.")
    chat = choices.chat_mode(help_text="Free text, fixed phrases or no chat.")


class Match(Terms):
    """A match, as the viewer may see it."""

    id = UUIDField(help_text="Its id. Its page is `/m/{id}`.")
    code = Text(help_text="The room code to join with.")
    status = choices.status(help_text="How far it has got.")
    version = Number(help_text="Rises with every change that the table can see.")
    prompt = Number(help_text="The number of the question being asked. Send it with a move.")
    now = DateTimeField(help_text="The server's time, to count down by.")
    commitment = Text(help_text="The SHA-256 of the seed, which the record reveals.")
    created_at = DateTimeField(help_text="When it was created.")
    ended_at = DateTimeField(**NULL, help_text="When it finished or was cancelled.")
    host = Number(**NULL, help_text="The host's seat.")
    first = Number(**NULL, help_text="The seat that the host chose to start.")
    paused_by = choices.pauser(**NULL, help_text="Who paused it. No one can move meanwhile.")
    rematch = UUIDField(**NULL, help_text="The rematch, once one is offered.")
    seats = list_of(Seat(), help_text="The seats that are taken.")
    table = Table(**NULL, help_text="The game. Null until the deal.")
    you = You(**NULL, help_text="Your seat. Null for a spectator.")


class Event(Shape):
    """Something that happened. Its type says which fields it has, and a secret one is null."""

    version = Number(help_text="The version of the match that it led to.")
    type = choices.event_type(help_text="What happened.")
    text = Text(help_text="The event in words, in the match's theme.")
    at = DateTimeField(help_text="When it happened.")
    seat = Number(**MAYBE, help_text="The seat that did it, or that it happened to.")
    target = Number(**MAYBE, help_text="The other seat concerned.")
    card = choices.card(**MAYBE, help_text="The card moved, shown or named.")
    cards = list_of(choices.card(), **MAYBE, help_text="The cards moved or shown.")
    turns = Number(**SOMETIMES, help_text="The turns owed.")
    position = Number(**MAYBE, help_text="Where the bomb was buried.")
    place = Number(**SOMETIMES, help_text="The seat's place.")
    direction = Number(-1, 1, **SOMETIMES, help_text="The new direction of play.")
    hit = Flag(**SOMETIMES, help_text="Whether the target had the card.")
    turn = Number(**MAYBE, help_text="The new seconds for a turn.")
    window = Number(**SOMETIMES, help_text="The new seconds for a window.")
    reason = Number(**SOMETIMES, help_text="Why the match was cancelled.")
