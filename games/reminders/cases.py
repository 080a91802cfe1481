"""A reminder, with what it is about."""

from dataclasses import dataclass
from functools import cached_property

from accounts.connections import run
from accounts.models import Player
from games.engine.events import GAME_EVENTS, Event, cut
from games.matches import store
from games.matches.game import Game
from games.models import Invitation
from games.reminders.models import Reminder

# A few notices, such as a stand-in's, may follow the move that a reminder tells of.
_LATEST_STEPS = """
SELECT events FROM games_step WHERE match_id = %s AND version <= %s ORDER BY version DESC LIMIT 3
"""


@dataclass
class Case:
    reminder: Reminder
    player: Player

    @cached_property
    def game(self) -> Game | None:
        # Unlike `find`, this keeps no copy, which a sender would have no use for.
        match = self.reminder.match_id
        return next(iter(store.find_many([match])), None) if match else None

    @property
    def seat(self) -> int | None:
        return self.game.find_seat(self.player.id) if self.game else None

    @cached_property
    def inviter(self) -> str | None:
        """Who invited the player, while the invitation stands."""
        standing = Invitation.objects.filter(match=self.reminder.match_id, player=self.player)
        return standing.values_list("sender__name", flat=True).first()

    @cached_property
    def events(self) -> list[Event]:
        """What led to the reminder, from the last move on, as a spectator saw it."""
        latest: list[Event] = []
        for (events,) in run(_LATEST_STEPS, [self.reminder.match_id, self.reminder.version]):
            latest[:0] = events
            if any(event["type"] in GAME_EVENTS for event in events):
                break
        return [cut(event, None) for event in latest]
