"""Which messages a viewer gets, and how they look."""

from collections.abc import Collection
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet

from accounts.connections import run
from accounts.models import Block
from games.community.models import Message, Mute
from games.matches.game import Game

type Silenced = dict[UUID, set[UUID]]

_CHANGED = """
SELECT message.id
FROM unnest(%s::uuid[], %s::int[]) followed (match, serial)
JOIN community_message message ON match_id = followed.match AND message.serial > followed.serial
"""


class Viewer(NamedTuple):
    game: Game
    player: UUID | None
    # The authors whom they have muted or blocked, or who have blocked them.
    silenced: Collection[UUID]

    def may_read(self, message: Message) -> bool:
        """`readable` says the same in SQL, for those who may see the match."""
        if not self.game.setup.public and self.game.find_seat(self.player) is None:
            return False
        if message.author_id is not None and message.author_id == self.player:
            return True
        meant_for_them = message.public or not self.game.setup.public
        return meant_for_them and message.author_id not in self.silenced

    def readable(self) -> QuerySet[Message]:
        said = Message.objects.filter(match=self.game.id, author__isnull=False, hidden=False)
        if self.game.setup.public:
            said = said.filter(Q(public=True) | Q(author=self.player))
        return _with_names(said.exclude(author__in=self.silenced))


def viewer_of(game: Game, player: UUID | None) -> Viewer:
    return Viewer(game, player, silenced_for([player])[player] if player else ())


def silenced_for(players: Collection[UUID]) -> Silenced:
    mutes = Mute.objects.filter(player__in=players).values_list("player", "muted")
    blocks = Block.objects.filter(player__in=players).values_list("player", "blocked")
    blockers = Block.objects.filter(blocked__in=players).values_list("blocked", "player")
    silenced: Silenced = {player: set() for player in players}
    for player, author in mutes.union(blocks, blockers, all=True):
        silenced[player].add(author)
    return silenced


def changed_since(serials: dict[UUID, int]) -> list[Message]:
    """What was sent, hidden or restored in each of these matches after its serial."""
    ids = [each for (each,) in run(_CHANGED, [[*serials], [*serials.values()]])]
    return [*_with_names(Message.objects.filter(pk__in=ids)).order_by("serial")]


def _with_names(messages: QuerySet[Message]) -> QuerySet[Message]:
    own = [field.name for field in Message._meta.concrete_fields]
    return messages.select_related("author").only(*own, "author__name")


def shown(message: Message, game: Game) -> dict[str, Any]:
    gone = message.hidden or message.author is None
    return {
        "id": message.id,
        "seat": game.find_seat(message.author_id),
        "player": message.author_id,
        "name": message.author.name if message.author else "",
        "text": "" if gone else message.text,
        "phrase": None if gone else message.phrase or None,
        "at": message.at,
        "hidden": gone,
    }
