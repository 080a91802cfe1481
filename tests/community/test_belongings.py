"""Export, guest merge and deletion."""

import json

import pytest
from django.core.serializers.json import DjangoJSONEncoder

from games.community import belongings, chat, results
from games.community.models import Message, Mute
from tests.community.tables import accounts, finished, rating
from tests.fixtures.matches import Table, api

pytestmark = pytest.mark.django_db


def test_an_export_holds_the_players_own_rows_only():
    ada, bob = accounts(2)
    table = finished(ada, bob)
    chat.say(table.game, ada, "mine")
    chat.say(table.game, bob, "theirs")
    api(ada, "POST", "me/mutes", {"player": str(bob.id)})
    api(ada, "POST", "quick-match", {})
    exported = belongings.export(ada)
    assert [len(rows) for rows in exported.values()] == [1] * 5
    text = json.dumps(exported, cls=DjangoJSONEncoder)
    assert "mine" in text
    assert "theirs" not in text


def test_a_guests_chat_mutes_and_results_pass_to_their_account(guest):
    ada, bob = accounts(2)
    chat.say(finished(guest, bob, rated=False).game, guest, "hi")
    finished(ada, guest, rated=False)
    for player, muted in ((guest, bob), (ada, bob), (bob, guest), (guest, ada)):
        Mute.objects.create(player=player, muted=muted)
    belongings.merge(guest, ada)
    guest.delete()
    assert Message.objects.get().author == ada
    assert {(each.player, each.muted) for each in Mute.objects.all()} == {(ada, bob), (bob, ada)}
    assert rating(ada).items() >= {"played": 2, "won": 2}.items()


def test_deleting_an_account_erases_its_chat_and_spares_the_others_ratings():
    ada, bob = accounts(2)
    table = Table(ada, bob, rated=True)
    chat.say(table.game, ada, "hello")
    chat.say(table.game, bob, "I am Bob")
    api(bob, "DELETE", "me")
    results.score_finished()
    assert [*Message.objects.order_by("id").values_list("text", flat=True)] == ["hello", ""]
    assert len(table.call(0, "GET", "/chat")["results"]) == 1
    assert rating(ada)["rating"] > 1000
