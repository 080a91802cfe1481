"""The words that requests and answers choose from. Each function makes a field."""

from functools import partial

from games.bots.roster import LEVELS
from games.engine import cards, events, options, orders, rules, table
from games.matches import game
from games.models import Pace, Status, Visibility
from games.operations.fields import Choice

card = partial(Choice, "Card", cards.CARDS)
move_type = partial(Choice, "MoveType", options.MOVE_TYPES)
phase = partial(Choice, "Phase", table.PHASES)
event_type = partial(Choice, "EventType", events.KINDS)

preset = partial(Choice, "Preset", rules.PRESETS)
attack_rule = partial(Choice, "AttackRule", rules.OPTIONS["attacks"])
nope_rule = partial(Choice, "NopeRule", rules.OPTIONS["nopes"])
pair_rule = partial(Choice, "PairRule", rules.OPTIONS["pairs"])
combo_rule = partial(Choice, "ComboRule", rules.OPTIONS["triples"])
theme = partial(Choice, "Theme", rules.OPTIONS["theme"])

nope_order = partial(Choice, "NopeOrder", orders.ANSWERS)
favor_order = partial(Choice, "FavorOrder", orders.FAVOR_ANSWERS)

status = partial(Choice, "Status", Status.values)
pace = partial(Choice, "Pace", Pace.values)
visibility = partial(Choice, "Visibility", Visibility.values)
chat_mode = partial(Choice, "ChatMode", game.CHAT_MODES)
bot_level = partial(Choice, "BotLevel", LEVELS)
bot_kind = partial(Choice, "BotKind", (*LEVELS, game.EXTERNAL))
stand_in_reason = partial(Choice, "StandInReason", game.STAND_IN_REASONS)
pauser = partial(Choice, "Pauser", ("host", "moderator"))
