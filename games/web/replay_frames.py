"""A finished match, step by step, with nothing hidden."""

from typing import Any

from games.engine.narration import narrate
from games.engine.record import Record, replay


def frames(record: Record) -> list[dict[str, Any]]:
    """The table after the deal and after each move. A pass that changed nothing is left out."""
    names = [seat["name"] for seat in record["seats"]]
    theme = record["rules"]["theme"]
    found = []
    for entry, table, events in replay(record):
        told = [
            {"type": event["type"], "seat": event.get("seat"), "text": narrate(event, names, theme)}
            for event in events
            if event["type"] not in ("passed", "turn_began")
        ]
        if told:
            found.append(
                {
                    "version": (entry or record["deal"])["version"],
                    "events": told,
                    "hands": table.hands,
                    "deck": table.deck,
                    "places": table.places,
                    "turn": table.turn,
                    "turns_owed": table.turns_owed,
                }
            )
    return found
