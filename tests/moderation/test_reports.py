import json
from io import BytesIO
from uuid import uuid4
from zipfile import ZipFile

import pytest

from games.moderation import tasks
from games.moderation.models import Case, Report
from games.players.deletion import delete_player
from games.players.export import export
from games.players.profile import rename
from tests.fixtures.matches import Table, api
from tests.fixtures.players import make_account, make_guest
from tests.moderation.desk import RUDE, Quarrel, browser_of, look, notices, rule


def test_reports_on_one_player_in_one_match_form_one_case(db, guest):
    quarrel = Quarrel(visibility="public", chat="text")
    first = quarrel.report(text="Rude.")
    assert quarrel.report(text=" Rude.\r\n") == first
    quarrel.report(by=guest, seat=None, message=quarrel.message, reason=" Spam ")
    assert [report.reason for report in Case.objects.get().reports.order_by("pk")] == [
        "abuse",
        "spam",
    ]


def test_reports_on_a_name_are_grouped_across_matches(quarrel, guest):
    quarrel.report(reason="name")
    api(guest, "POST", "reports", {"player": str(quarrel.bob.id), "reason": "name"})
    assert Case.objects.get().reports.count() == 2


def test_a_report_after_a_ruling_opens_a_new_case(quarrel, moderator):
    rule(moderator, quarrel.case, "dismiss")
    assert quarrel.report()["status"] == "open"
    assert Case.objects.count() == 2


def test_a_bad_report_is_refused_with_its_cause(quarrel, guest):
    elsewhere = Table(guest, quarrel.bob, bots=["easy"])
    foreign = elsewhere.call(1, "POST", "/chat", {"text": "hi"})["id"]
    for fields, status, words in [
        ({"seat": 0}, 400, "yourself"),
        ({"seat": 2}, 400, "No one sits"),
        ({"seat": None}, 400, "Say whom"),
        ({"match": None}, 400, "needs its match"),
        ({"seat": 0, "message": quarrel.message}, 400, "different players"),
        ({"player": str(guest.id)}, 400, "no seat"),
        ({"reason": "boredom"}, 400, "abuse"),
        ({"text": "x" * 2001}, 400, "2,000"),
        ({"text": "\0"}, 400, "text"),
        ({"message": foreign}, 404, "no such message"),
        ({"by": guest}, 404, "no such match"),
        ({"match": None, "seat": None, "player": str(uuid4())}, 404, "no such player"),
        ({"by": guest, "match": str(elsewhere.id)}, 400, "house bot"),
    ]:
        assert words in quarrel.report(expect=status, **fields)["detail"]
    assert not Report.objects.exists()


def test_reports_are_rate_limited(quarrel, settings):
    settings.KITTENS_RATE_SCALE = 0.1
    quarrel.report(), quarrel.report()
    assert quarrel.report(expect=429)["code"] == "rate_limited"


def test_the_evidence_outlives_the_name_and_both_accounts(quarrel, moderator):
    case = quarrel.case
    rename(quarrel.bob, "Robert")
    delete_player(quarrel.bob), delete_player(quarrel.ada)
    page = look(moderator, case)
    assert RUDE in page
    assert "Bob" in page
    assert "A deleted player" in page


def test_the_accused_is_quoted_however_much_was_said_since(quarrel, settings):
    settings.KITTENS_RATE_SCALE = 10
    for _ in range(31):
        quarrel.say(0, "Stop it")
    quarrel.report()
    assert quarrel.case.chat[0]["text"] == RUDE


def test_moderators_are_told_once_but_not_of_reports_on_themselves(moderator, administrator):
    Quarrel(bob=moderator).report(text="secret words")
    tasks.attend(), tasks.attend()
    assert notices(moderator) == []
    assert notices(administrator) == [
        {
            "title": "New reports to review",
            "text": "New reports: 1. New appeals: 0.",
            "path": "/admin/",
        }
    ]


@pytest.mark.parametrize(("action", "status"), [("dismiss", "dismissed"), ("mute", "upheld")])
def test_the_reporter_hears_the_outcome_but_not_the_sanction(quarrel, moderator, action, status):
    rule(moderator, quarrel.case, action)
    (notice,) = notices(quarrel.ada)
    assert notice["text"] in look(quarrel.ada, "/sanctions")
    assert "Be kind" not in notice["text"]
    assert api(quarrel.ada, "GET", "reports")["results"][0]["status"] == status


def test_an_export_holds_ones_own_side_only(quarrel, moderator):
    quarrel.report(text="He was rude.")
    rule(moderator, quarrel.case, "ban")
    ada, bob = (
        json.loads(ZipFile(BytesIO(export(player))).read("moderation.json"))
        for player in (quarrel.ada, quarrel.bob)
    )
    assert ([each["text"] for each in ada["reports"]], ada["sanctions"]) == (["He was rude."], [])
    assert ([each["kind"] for each in bob["sanctions"]], bob["reports"]) == (["ban"], [])


def test_the_report_page_keeps_the_text_of_a_refused_report(quarrel):
    page = f"/report?match={quarrel.table.id}&message={quarrel.message}"
    browser = browser_of(quarrel.ada)
    assert RUDE in look(quarrel.ada, page)
    assert "my words" in browser.post(page, {"text": "my words"}).text
    # A browser sends each line break as two characters.
    sent = browser.post(page, {"reason": "abuse", "text": "a\r\n" * 1000})
    assert sent.url == f"/m/{quarrel.table.id}"
    assert browser.get("/report?seat=x").status_code == 400
    assert browser_of(make_guest()).get(page).status_code == 404
    assert Report.objects.get().message_id == quarrel.message


def test_the_statements_of_a_players_calls_are_few(quarrel, moderator, django_assert_num_queries):
    with django_assert_num_queries(16):
        quarrel.report()
    for action in ("warn", "mute", "pause"):
        sanction = rule(moderator, quarrel.case, action)
    with django_assert_num_queries(2):
        api(quarrel.ada, "GET", "reports")
    with django_assert_num_queries(3):
        api(quarrel.bob, "GET", "me/sanctions")
    with django_assert_num_queries(12):
        quarrel.appeal(sanction)
    look(quarrel.bob, "/sanctions")
    with django_assert_num_queries(5):
        look(quarrel.bob, "/sanctions")


def test_the_report_page_quotes_nothing_that_was_said_before_a_lobby_went_public(db):
    lobby, stranger = Table(make_account(), seats=3), make_account()
    said = lobby.call(0, "POST", "/chat", {"text": "my phone number"})["id"]
    lobby.call(0, "PATCH", body={"visibility": "public"})
    api(stranger, "POST", f"rooms/{lobby.code}/join")
    assert browser_of(stranger).get(f"/report?match={lobby.id}&message={said}").status_code == 404
