"""Sets out positions in a running service's matches, for tests that hold a browser.

It is a process of its own, because the ORM refuses to work under Playwright's event loop.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from uuid import UUID


class Dealer:
    def __init__(self, data, database_url):
        settings = {
            "DJANGO_SETTINGS_MODULE": "kittens_site.settings",
            "KITTENS_DATA": str(data),
            "DATABASE_URL": database_url,
        }
        self.process = subprocess.Popen(
            [sys.executable, "-m", __name__],
            cwd=Path(__file__).parents[2],
            env=os.environ | settings,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def stack(self, match_id, hands, deck):
        self._ask("stack", match_id, hands, deck)

    def set_seat(self, match_id, seat, **fields):
        self._ask("set_seat", match_id, seat, fields)

    def _ask(self, *request):
        print(json.dumps(request), file=self.process.stdin, flush=True)
        assert self.process.stdout.readline() == "done\n"

    def close(self):
        self.process.communicate()


def _serve():
    import django

    django.setup()
    from games.matches.store import changes_a_match

    @changes_a_match
    def stack(draft, hands, deck):
        draft.game.table.hands = [sorted(hand.split()) for hand in hands]
        draft.game.table.deck = deck.split()
        # A new version, so that open pages are sent the position.
        draft.notice("settings_changed")

    @changes_a_match
    def set_seat(draft, seat, fields):
        draft.set_seat(seat, **fields)
        draft.notice("settings_changed")

    for line in sys.stdin:
        change, match_id, *arguments = json.loads(line)
        {"stack": stack, "set_seat": set_seat}[change](UUID(match_id), *arguments)
        print("done", flush=True)


if __name__ == "__main__":
    _serve()
