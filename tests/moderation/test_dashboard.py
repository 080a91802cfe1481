import json
import re
from datetime import timedelta

import pytest
from allauth.mfa.models import Authenticator
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Player, SitePolicy
from accounts.oauth import clients
from accounts.tokens import digest
from games.engine import record
from games.matches import log, store
from games.models import Match
from games.moderation import activity
from games.moderation.dashboard.site import site
from games.moderation.models import Appeal, AuditEntry, Case
from tests.fixtures.matches import Table, api
from tests.fixtures.players import make_account
from tests.moderation.desk import RUDE, Quarrel, browser_of, look, rule, screen_of

MARKUP = "<i x-init=f()>"


def crawl(player):
    """Every page that links lead to from the overview."""
    pages, waiting = {}, {"/admin/"}
    while waiting:
        response = browser_of(player).get(path := waiting.pop(), follow=True)
        assert response.status_code == 200, path
        pages[path] = response.text
        waiting |= {*re.findall(r'href="(/admin/[^"?]*)', response.text)} - pages.keys()
    return pages


def test_only_the_chosen_models_have_pages():
    assert {model._meta.model_name for model in site._registry} == {
        *("case", "appeal", "sanction", "auditentry", "player", "match", "sitepolicy")
    }


def test_no_page_shows_a_secret_or_runs_a_players_words(db, administrator):
    quarrel = Quarrel(bob=make_account(MARKUP, password="nine lives left"))
    bob, table = quarrel.bob, quarrel.table
    table.stack(hands=["siamese", "sphynx"], deck="tuxedo calico kitten").move(0, "draw")
    quarrel.say(1, MARKUP), quarrel.report(text=MARKUP)
    quarrel.appeal(rule(administrator, quarrel.case, "warn", reason=MARKUP), MARKUP)
    Authenticator.objects.create(user=bob, type="totp", data={"secret": "TOTPSECRET"})
    app, app_secret = clients.register(bob, "App", ["https://app.example/"], True)
    secrets = [
        *("siamese", "sphynx", "tuxedo", "calico", table.game.seed, table.code),
        *(bob.token, digest(bob.token), bob.password, "TOTPSECRET", app_secret, app.secret),
        browser_of(bob).session.session_key,
    ]
    pages = crawl(administrator)
    assert {*map(screen_of, (quarrel.case, quarrel.match, bob, Appeal.objects.get()))} < {*pages}
    for path, page in (pages | {"/sanctions": look(bob, "/sanctions")}).items():
        assert [each for each in secrets if each.lower() in page.lower()] == [], path
        assert MARKUP not in page, path


def test_a_list_cannot_be_asked_about_a_secret(quarrel, administrator):
    for path in (
        "games/match/?seed__startswith=a",
        "games/match/?seats__hand__contains=nope",
        "games/match/?_popup=1&_to_field=seed",
        "accounts/player/?password__startswith=a",
        "moderation/case/?reports__reporter__name=Ada",
    ):
        assert browser_of(administrator).get(f"/admin/{path}").status_code == 400


def test_no_row_can_be_added_edited_or_deleted(quarrel, administrator):
    warning, browser = rule(administrator, quarrel.case, "warn"), browser_of(administrator)
    entry = AuditEntry.objects.get()
    for row in (entry, warning, quarrel.case, quarrel.match, quarrel.bob):
        listing = screen_of(row).rsplit("/", 3)[0]
        for path in (f"{listing}/add/", f"{listing}/{row.pk}/delete/"):
            assert browser.post(path, {"post": "yes"}).status_code == 403
        browser.post(
            f"{listing}/", {"action": "delete_selected", "_selected_action": row.pk, "post": "yes"}
        )
        row.refresh_from_db()
    assert browser.post(screen_of(entry), {"reason": "Changed."}).status_code == 403


def test_a_report_opens_with_its_chat_log_history_and_actions(quarrel, moderator):
    rule(moderator, quarrel.bob, "warn", reason="An earlier warning.")
    quarrel.table.move(0, "draw")
    case = quarrel.case
    quarrel.say(1, "sorry about that")
    page = look(moderator, case)
    for words in (RUDE, "sorry about that", "Ada drew a card.", "An earlier warning.", "Suspend"):
        assert words in page


def test_private_chat_and_addresses_are_not_for_browsing(quarrel, moderator, administrator):
    assert RUDE not in look(administrator, quarrel.match)
    assert "bob@example.org" not in look(moderator, quarrel.bob)
    search = "/admin/accounts/player/?q=BOB@example.org"
    assert screen_of(quarrel.bob) not in look(moderator, search)
    assert screen_of(quarrel.bob) in look(administrator, search)


def test_a_match_is_found_by_its_link_or_a_name(quarrel, moderator):
    other = Match(pk=Table(2).id)
    for typed in (f"https://kittens.example/m/{quarrel.table.id}", " bOB "):
        found = look(moderator, f"/admin/games/match/?q={typed}")
        assert (screen_of(quarrel.match) in found, screen_of(other) in found) == (True, False)


def test_the_overview_has_the_oldest_first_and_shows_trouble(clock, quarrel, moderator):
    older, newer = quarrel.case, Quarrel(quarrel.ada, make_account()).case
    clock.advance(days=2, sweeping=False)
    Match.objects.filter(pk=newer.match_id).update(set_aside_at=timezone.now(), due_at=None)
    context = browser_of(moderator).get("/admin/").context
    assert [case for case, _ in context["cases"]] == [older, newer]
    assert [each.worrying for each in context["readings"]] == [True, True, True, False]
    late = look(moderator, context["readings"][0].link)
    assert (str(older.match_id) in late, str(newer.match_id) in late) == (True, False)


def test_the_plots_count_everything_once_on_its_own_day(clock, moderator):
    table = Table(2).safe()
    table.move(0, "draw")
    for pause in (timedelta(seconds=1), timedelta(minutes=1), timedelta(hours=20)):
        clock.set(timezone.now() + pause)
        activity.count()
    table.move(1, "draw"), table.move(0, "draw")
    clock.advance(minutes=1)
    activity.count(), activity.count()
    plots = browser_of(moderator).get("/admin/").context["plots"]
    series = [each for plot in plots for each in json.loads(plot["data"])["datasets"]]
    assert {each["label"]: each["data"][-2:] for each in series} == {
        "Matches": [1, 0],
        "Moves": [1, 2],
        "Accounts": [1, 0],
        "Guests": [2, 0],
    }


def test_the_operator_sets_the_policy(administrator, guest, client):
    browser_of(administrator).post(screen_of(SitePolicy.current()), {"conduct": "No biting."})
    assert "No biting." in client.get("/conduct").text
    assert "password1" not in client.get("/accounts/signup/").text
    api(guest, "POST", "matches", {"visibility": "public"}, 403)
    assert "signups_open: False" in AuditEntry.objects.get().detail


def test_the_statements_of_each_page_do_not_grow_with_its_rows(db, moderator):
    for _ in range(3):
        quarrel = Quarrel(make_account(), make_account())
        quarrel.appeal(rule(moderator, quarrel.bob, "warn"))
        case = quarrel.case
    expected = {
        "/admin/": 17,
        "/admin/moderation/case/": 7,
        "/admin/moderation/appeal/": 6,
        "/admin/moderation/sanction/": 6,
        "/admin/moderation/auditentry/": 6,
        "/admin/accounts/player/": 6,
        "/admin/games/match/": 7,
        case: 25,
        quarrel.bob: 16,
        quarrel.match: 14,
        quarrel.bob.appeals.get(): 19,
    }

    def statements(page):
        with CaptureQueriesContext(connection) as captured:
            look(moderator, page)
        return len(captured)

    assert [*map(statements, expected)] == [*expected.values()]


def test_the_demo_plays_real_matches_and_leaves_work_to_do(administrator):
    call_command("demo", matches=3)
    finished = store.find_many(Match.objects.filter(status="finished").values_list("pk", flat=True))
    assert len(finished) == 3
    for game in finished:
        record.verify(json.loads(json.dumps(log.record_of(game), default=str)))
    assert {*Case.objects.values_list("status", flat=True)} == {"open", "upheld", "dismissed"}
    assert sum(day.matches for day in activity.recent_days()) == Match.objects.count()


def test_the_demo_refuses_a_database_with_players(guest):
    with pytest.raises(CommandError, match="already has players"):
        call_command("demo")
    assert Player.objects.count() == 1
