"""A token that the process has seen is checked by the match's own statement, and as strictly."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Player
from accounts.tokens import issue_token
from tests.fixtures.matches import Table, api

pytestmark = pytest.mark.django_db(transaction=True)


def revoke(player):
    player.tokens.all().delete()


def deactivate(player):
    Player.objects.filter(pk=player.pk).update(is_active=False)


def suspend(player):
    Player.objects.filter(pk=player.pk).update(suspended_until=timezone.now() + timedelta(days=1))


def test_a_token_that_no_longer_holds_neither_reads_nor_moves_nor_repeats_a_move():
    for end, status in ((revoke, 401), (deactivate, 401), (suspend, 403)):
        for call in ("read", "move", "repeat"):
            table = Table(2, visibility="public").safe()
            first = {"prompt": table.game.prompt, "move": {"type": "draw"}}
            table.move(0, "draw")
            version = table.move(1, "draw")["version"]
            end(table.players[0])
            if call == "move":
                table.move(0, "draw", expect=status)
            elif call == "read":
                table.call(0, "GET", expect=status)
            else:
                table.call(0, "POST", "/moves", first, expect=status)
            assert table.game.version == version


def test_a_known_token_keeps_its_scopes():
    table = Table(2)
    reader = {"Authorization": f"Bearer {issue_token(table.players[0], scopes=['read'])}"}
    assert api(None, "GET", f"matches/{table.id}", **reader)["you"]["seat"] == 0
    body = {"prompt": table.game.prompt, "move": {"type": "draw"}}
    api(None, "POST", f"matches/{table.id}/moves", body, expect=403, **reader)
