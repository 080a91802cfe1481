import pytest
from django.db import transaction
from django.test import Client

from accounts.models import SitePolicy
from games.moderation.models import AuditEntry, Kind
from tests.accounts.visits import totp
from tests.fixtures.players import make_account, make_guest
from tests.moderation.desk import (
    Quarrel,
    audited,
    browser_of,
    look,
    make_administrator,
    make_moderator,
    rule,
    screen_of,
    submit,
)

pytestmark = pytest.mark.django_db


def case(quarrel):
    return quarrel.case


def finished_case(quarrel):
    quarrel.table.call(0, "POST", "/resign")
    return quarrel.case


def dismissed_case(quarrel):
    rule(make_moderator(), quarrel.case, "dismiss")
    return quarrel.case


def sanction(quarrel):
    return rule(make_moderator(), quarrel.case, "mute")


def appeal(quarrel):
    quarrel.appeal(muted := sanction(quarrel))
    return muted.appeals.get()


STAFF, ROOT = {"moderator", "superuser"}, {"superuser"}
# Each action, the screen that offers it, and who may take it.
ACTIONS = {
    "dismiss": (case, STAFF),
    "reopen": (dismissed_case, STAFF),
    "warn": (case, STAFF),
    "hide": (case, STAFF),
    "rename": (case, STAFF),
    "mute": (case, STAFF),
    "suspend": (case, STAFF),
    "ban": (case, STAFF),
    "unseat": (case, STAFF),
    "pause": (case, STAFF),
    "cancel": (case, STAFF),
    "void": (finished_case, STAFF),
    "reverse": (sanction, STAFF),
    "grant": (appeal, STAFF),
    "deny": (appeal, STAFF),
    "appoint": (lambda quarrel: make_account(), ROOT),
    "demote": (lambda quarrel: make_moderator(), ROOT),
    "policy": (lambda quarrel: SitePolicy.current(), ROOT),
}


def test_the_table_covers_every_sanction():
    assert ACTIONS.keys() >= {*Kind.values}


@pytest.mark.parametrize("action", ACTIONS)
def test_who_may_take_each_action(action):
    set_out, allowed = ACTIONS[action]
    quarrel = Quarrel()
    row = set_out(quarrel)
    people = {
        "guest": make_guest(),
        "player": make_account(),
        "moderator": make_moderator(),
        "superuser": make_administrator(),
    }
    succeeded = set()
    for role, person in people.items():
        with transaction.atomic():
            submit(person, row, action, messages=[quarrel.message] * (action == "hide"))
            if AuditEntry.objects.filter(moderator_id=person.id, action=action):
                succeeded.add(role)
            transaction.set_rollback(True)
    assert succeeded == allowed


@pytest.mark.parametrize("part", ["ada", "bob"])
def test_a_moderator_cannot_rule_on_their_own_case(moderator, administrator, part):
    quarrel = Quarrel(**{part: moderator})
    muted = rule(administrator, quarrel.case, "mute")
    quarrel.appeal(muted), quarrel.report()
    open_case = quarrel.bob.cases.get(status="open")
    for row, action in [
        (open_case, "dismiss"),
        (quarrel.bob, "ban"),
        (quarrel.match, "cancel"),
        (muted, "reverse"),
        (muted.appeals.get(), "grant"),
    ]:
        assert submit(moderator, row, action).status_code in (403, 404)
    assert audited() == ["mute"]


def test_a_moderator_cannot_learn_who_reported_them(moderator, administrator):
    quarrel = Quarrel(bob=moderator)
    quarrel.report(text="a private complaint")
    assert "a private complaint" not in look(moderator, "/admin/")
    warning = rule(administrator, quarrel.case, "warn")
    assert browser_of(moderator).get(screen_of(quarrel.case)).status_code == 404
    assert "a private complaint" not in look(moderator, warning)
    assert "a private complaint" in look(administrator, warning)
    assert "Reports made</dt><dd>0" in look(moderator, quarrel.ada)


def test_a_moderator_cannot_touch_other_staff(moderator, administrator):
    for colleague in (administrator, make_moderator()):
        assert submit(moderator, colleague, "ban").status_code == 403


def test_an_administrator_rules_on_their_own_case_only_when_no_one_else_can(administrator):
    quarrel = Quarrel(ada=administrator)
    rule(administrator, quarrel.case, "warn")
    assert submit(administrator, administrator, "ban").status_code == 403
    make_moderator()
    assert submit(administrator, quarrel.case, "mute").status_code == 403


@pytest.mark.parametrize("action", ["suspend", "demote"])
def test_a_moderator_loses_the_dashboard_at_once(moderator, administrator, action):
    look(moderator, "/admin/")
    rule(administrator, moderator, action)
    assert submit(moderator, make_guest(), "warn").status_code == 302
    assert audited() == [action]


def test_staff_sign_in_through_allauth(account):
    stranger = Client().get("/admin/", follow=True)
    assert stranger.redirect_chain[-1][0] == "/accounts/login/?next=%2Fadmin%2F"
    assert Client().post("/admin/login/", {"username": "ada"}).url.startswith("/accounts/login/")
    assert browser_of(account).get("/admin/", follow=True).status_code == 403
    assert Client(headers=make_administrator().headers).get("/admin/").status_code == 302


def test_beyond_loopback_each_session_must_pass_a_second_factor(moderator, settings):
    settings.DASHBOARD_NEEDS_SECOND_FACTOR = True
    browser, activate = browser_of(moderator), "/accounts/2fa/totp/activate/"
    assert submit(moderator, make_guest(), "warn").url == activate
    secret = browser.get(activate).context["form"].secret
    browser.post(activate, {"code": totp(secret)})
    asked = browser.get("/admin/").url
    assert asked == "/accounts/2fa/reauthenticate/?next=/admin/"
    browser.post(asked, {"code": totp(secret, 1)})
    assert "Open reports" in look(moderator, "/admin/")
    assert audited() == []
