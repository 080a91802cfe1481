"""Who sits with whom, out of those who want the same kind of table."""

from collections.abc import Collection, Sequence
from datetime import datetime
from math import inf
from uuid import UUID

from games.community.models import Ticket

# Pairs of players of whom one blocks the other.
type Feuds = Collection[frozenset[UUID]]

# A ticket takes opponents within this many points at once, and as many more after each step.
REACH = 50
STEP_SECONDS = {"live": 5, "correspondence": 120}


def reach(ticket: Ticket, now: datetime) -> float:
    waited = max(0, (now - ticket.created_at).total_seconds())
    return REACH * (1 + waited / STEP_SECONDS[ticket.pace])


def company(
    ticket: Ticket, queue: Sequence[Ticket], feuds: Feuds, within: float = inf
) -> list[Ticket]:
    """The ticket and the closest ratings that can share its table, which they may not fill."""

    def gap(other: Ticket) -> int:
        return abs(other.points - ticket.points)

    table = [ticket]
    for other in sorted(queue, key=gap):
        if len(table) == ticket.seats or gap(other) > within:
            break
        pairs = (frozenset((other.player_id, seated.player_id)) for seated in table)
        if other != ticket and not any(pair in feuds for pair in pairs):
            table.append(other)
    return table


def full_tables(queue: Sequence[Ticket], feuds: Feuds, now: datetime) -> list[list[Ticket]]:
    """`queue` has the longest wait first, which settles a tie between two ratings."""
    waiting, tables = [*queue], []
    # The newest reach least far, so the closest tables form first.
    for ticket in reversed(queue):
        if ticket in waiting:
            table = company(ticket, waiting, feuds, reach(ticket, now))
            if len(table) == ticket.seats:
                tables.append(table)
                waiting = [other for other in waiting if other not in table]
    return tables
