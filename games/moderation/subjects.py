"""What a ruling is about."""

from dataclasses import dataclass
from uuid import UUID

from accounts.models import Player
from games.community.locks import take_turns
from games.moderation.models import Case, Sanction


@dataclass(frozen=True)
class Subject:
    player: Player | None = None
    match_id: UUID | None = None
    case: Case | None = None

    @classmethod
    def of_case(cls, case: Case) -> Subject:
        return cls(case.accused, case.match_id, case)

    @classmethod
    def of_sanction(cls, sanction: Sanction) -> Subject:
        return cls(sanction.player, sanction.match_id, sanction.case)

    def lock(self) -> None:
        """Wait for any other report or ruling on the same player, or else on the same match."""
        take_turns(f"moderation:{self.player.id if self.player else self.match_id}")
