import json
from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Player
from accounts.tokens import digest
from tests.fixtures.matches import Table, api
from tests.fixtures.players import make_account

pytestmark = pytest.mark.django_db


def export_of(player):
    archive = ZipFile(BytesIO(Client().get(api(player, "POST", "me/export")["url"]).content))
    return {name: json.loads(archive.read(name)) for name in archive.namelist()}


def test_an_export_holds_the_account_and_what_its_seats_may_know():
    ada, bob = make_account("Ada", "ada@example.org", "a password"), make_account("Bob")
    finished, running = Table(ada, bob).play_out(), Table(bob, ada)
    running.stack(["tuxedo", "skip"], "siamese kitten").move(0, "draw")
    running.call(1, "POST", "/chat", {"text": "Good luck"})
    seen = running.events(1)
    Player.objects.filter(pk=ada.pk).update(suspended_until=timezone.now() + timedelta(days=1))

    files = export_of(ada)
    assert files["account.json"]["addresses"] == [{"email": "ada@example.org", "verified": True}]
    assert [each["text"] for each in files["community.json"]["messages"]] == ["Good luck"]
    assert {"reminders.json", "moderation.json"} <= files.keys()
    assert files[f"records/{finished.id}.json"] == finished.call(1, "GET", "/record")
    assert f"records/{running.id}.json" not in files
    unfinished = files[f"matches/{running.id}.json"]
    assert unfinished["events"] == seen
    assert unfinished["match"]["you"]["hand"] == ["skip"]
    assert "siamese" not in json.dumps([unfinished["match"], unfinished["events"][-2:]])
    for secret in running.game.seed, ada.token, digest(ada.token), ada.password, bob.email:
        assert secret not in json.dumps(files)


def test_the_link_lasts_ten_minutes_and_downloads_are_limited(clock, guest):
    url = api(guest, "POST", "me/export")["url"]
    assert [Client().get(url).status_code for _ in range(6)] == [200] * 5 + [429]
    clock.advance(minutes=11)
    assert Client().get(url).status_code == 404
