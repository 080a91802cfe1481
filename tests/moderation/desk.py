"""What a moderator does on the dashboard, and a table at which Bob has been rude to Ada."""

from django.contrib.auth.models import Group
from django.test import Client
from django.urls import reverse

from accounts.models import MODERATORS
from games.models import Match
from games.moderation.models import AuditEntry, Case, Sanction
from games.reminders.models import Reminder
from tests.fixtures.matches import Table, api
from tests.fixtures.players import make_account

RUDE = "go away"


def make_moderator(name=None):
    moderator = make_account(name, is_staff=True)
    moderator.groups.add(Group.objects.get_or_create(name=MODERATORS)[0])
    return moderator


def make_administrator(name=None):
    return make_account(name, is_staff=True, is_superuser=True)


def browser_of(player):
    if not hasattr(player, "browser"):
        player.browser = Client(headers={"Accept": "text/html"})
        player.browser.force_login(player)
    return player.browser


def screen_of(row):
    return reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_change", args=[row.pk])


def look(player, row):
    response = browser_of(player).get(row if isinstance(row, str) else screen_of(row))
    assert response.status_code == 200
    return response.text


def submit(moderator, row, action, **fields):
    form = {"action": action, "reason": "Be kind.", "lasts": 24} | fields
    return browser_of(moderator).post(screen_of(row), form)


def rule(moderator, row, action, **fields):
    """Gives the latest sanction, if there is one."""
    response = submit(moderator, row, action, **fields)
    assert (response.status_code, response.get("Location")) == (302, screen_of(row))
    return Sanction.objects.order_by("pk").last()


def notices(player):
    return [
        each.words for each in Reminder.objects.filter(player=player, kind="notice").order_by("pk")
    ]


def audited():
    return [*AuditEntry.objects.order_by("pk").values_list("action", flat=True)]


class Quarrel:
    def __init__(self, ada=None, bob=None, **settings):
        self.ada = ada or make_account("Ada")
        self.bob = bob or make_account("Bob", "bob@example.org")
        self.table = Table(self.ada, self.bob, **settings).safe()
        self.message = self.say(1, RUDE)

    def say(self, who, text):
        return self.table.call(who, "POST", "/chat", {"text": text})["id"]

    def report(self, by=None, expect=201, **fields):
        body = {"match": str(self.table.id), "seat": 1, "reason": "abuse"} | fields
        return api(by or self.ada, "POST", "reports", body, expect)

    @property
    def match(self):
        return Match.objects.get(pk=self.table.id)

    @property
    def case(self):
        if not self.bob_was_reported():
            self.report(message=self.message)
        return Case.objects.get(match_id=self.table.id)

    def bob_was_reported(self):
        return Case.objects.filter(match_id=self.table.id).exists()

    def appeal(self, sanction, text="I am sorry.", expect=201):
        return api(self.bob, "POST", f"me/sanctions/{sanction.id}/appeal", {"text": text}, expect)
