"""What each action does, and what undoing it does."""

from datetime import timedelta

import pytest
from allauth.idp.oidc.models import Token
from django.db.models import F
from django.utils import timezone

from accounts import access
from accounts.addresses import clean_address
from accounts.models import Player
from accounts.oauth import clients
from accounts.refusals import Refusal
from accounts.tokens import digest
from games.community import results
from games.community.models import Standing
from games.engine.state import FORMAT
from games.models import Match
from games.moderation import tasks
from games.moderation.models import Sanction
from games.players.deletion import delete_player
from games.players.merge import merge
from games.players.profile import rename
from tests.fixtures.matches import Table, api
from tests.fixtures.players import make_account, make_guest
from tests.moderation.desk import (
    RUDE,
    Quarrel,
    audited,
    browser_of,
    look,
    notices,
    rule,
    submit,
)


def sanctions_of(player):
    return api(player, "GET", "me/sanctions")["results"]


def test_a_warning_reaches_a_guest_who_has_no_address(moderator, guest):
    rule(moderator, guest, "warn")
    assert "word from a moderator" in look(guest, "/")
    assert "Be kind." in look(guest, "/sanctions")
    assert "word from a moderator" not in look(guest, "/")


def test_a_hidden_message_is_gone_until_it_is_restored(quarrel, moderator):
    hidden = rule(moderator, quarrel.case, "hide", messages=[quarrel.message])
    assert RUDE not in str(quarrel.table.call(0, "GET", "/chat"))
    assert sanctions_of(quarrel.bob)[0]["removed"] == RUDE
    rule(moderator, hidden, "reverse")
    assert RUDE in str(quarrel.table.call(0, "GET", "/chat"))


def test_hiding_the_reporters_own_message_leaves_the_case_open(quarrel, moderator):
    retort = quarrel.say(0, "no, you go away")
    assert rule(moderator, quarrel.case, "hide", messages=[retort]).player == quarrel.ada
    assert quarrel.case.status == "open"


def test_a_name_is_reset_at_the_table_and_given_back(quarrel, moderator):
    reset = rule(moderator, quarrel.case, "rename")
    assert quarrel.table.game.names[1].startswith("Kitten ")
    rule(moderator, reset, "reverse")
    assert quarrel.table.game.names[1] == "Bob"


def test_a_name_chosen_after_a_reset_stands(quarrel, moderator):
    reset = rule(moderator, quarrel.case, "rename")
    rename(quarrel.bob, "Robert")
    rule(moderator, reset, "reverse")
    assert quarrel.table.game.names[1] == "Robert"


def test_a_name_that_was_reset_cannot_be_taken_back(quarrel, moderator):
    reset = rule(moderator, quarrel.case, "rename")
    api(quarrel.bob, "PATCH", "me", {"name": "Robert"})
    assert "has reset" in api(quarrel.bob, "PATCH", "me", {"name": " BOB"}, 400)["detail"]
    rule(moderator, reset, "reverse")
    api(quarrel.bob, "PATCH", "me", {"name": "Bob"})


def test_a_mute_stops_only_chat_and_ends_with_no_worker(clock, quarrel, moderator):
    rule(moderator, quarrel.case, "mute", lasts=1)
    assert quarrel.table.call(1, "POST", "/chat", {"text": "hi"}, 403)["code"] == "muted"
    quarrel.table.move(0, "draw"), quarrel.table.move(1, "draw")
    clock.advance(hours=1)
    quarrel.say(1, "Sorry")
    assert sanctions_of(quarrel.bob)[0]["status"] == "expired"


def test_a_suspension_holds_for_tokens_apps_sessions_and_streams(quarrel, moderator):
    bob, app = quarrel.bob, clients.register(quarrel.ada, "App", ["https://app.example/"], False)[0]
    ends = timezone.now() + timedelta(hours=1)
    Token.objects.create(
        type="at", hash=digest("a"), client=app, user=bob, scopes="read", expires_at=ends
    )
    streaming, browser = access.from_token("a"), browser_of(bob)
    assert access.still_valid([streaming])
    rule(moderator, quarrel.case, "suspend")
    assert api(bob, "GET", "matches", expect=403)["code"] == "suspended"
    assert api(None, "GET", "matches", expect=403, Authorization="Bearer a")["code"] == "suspended"
    assert browser.get("/api/v1/matches").status_code == 403
    assert not access.still_valid([streaming])
    for path in ("/", f"/m/{quarrel.table.id}", f"/identity/o/authorize?client_id={app.id}"):
        assert browser.get(path).url == "/sanctions"
    lobby = Table(quarrel.ada, seats=2)
    browser.post(f"/r/{lobby.code}", headers={"Accept": "*/*"})
    assert lobby.game.names == ["Ada"]
    assert "Be kind." in look(bob, "/sanctions")
    assert "Delete" in look(bob, "/settings/data")
    assert "It ends at" in notices(bob)[0]["text"]


def test_a_suspension_strands_no_one_and_gives_the_seat_back(clock, quarrel, moderator):
    lobby = Table(quarrel.bob, quarrel.ada, seats=3)
    quarrel.table.move(0, "draw")
    rule(moderator, quarrel.case, "suspend", lasts=1)
    assert (lobby.game.names, lobby.game.setup.host) == (["Ada"], 0)
    clock.advance(seconds=2)
    assert quarrel.table.game.awaited == [0]
    clock.advance(hours=1)
    tasks.attend(), tasks.attend()
    assert not quarrel.table.view(1)["seats"][1]["stand_in"]
    assert audited() == ["suspend", "expire"]


def test_ending_one_sanction_leaves_the_others_in_force(clock, quarrel, moderator):
    unseated = rule(moderator, quarrel.match, "unseat", player=quarrel.bob.id)
    ban = rule(moderator, quarrel.case, "ban")
    rule(moderator, quarrel.case, "suspend", lasts=1)
    clock.advance(hours=1)
    tasks.attend()
    api(quarrel.bob, "GET", "matches", expect=403)
    rule(moderator, ban, "reverse")
    assert "moderator" in quarrel.table.move(1, "draw", expect=403)["detail"]
    rule(moderator, unseated, "reverse")
    assert quarrel.table.game.seats[1].present


@pytest.mark.parametrize("deleted_first", [False, True])
def test_a_ban_outlives_the_account(quarrel, moderator, deleted_first):
    case = quarrel.case
    if deleted_first:
        delete_player(quarrel.bob)
    ban = rule(moderator, case, "ban")
    delete_player(quarrel.bob)
    for address in ("bob@example.org", " BOB+again@Example.org"):
        with pytest.raises(Refusal, match="cannot be used"):
            clean_address(address)
    assert clean_address("bobby@example.org")
    rule(moderator, ban, "reverse")
    assert clean_address("bob@example.org")


def test_signing_up_again_before_the_ruling_escapes_no_ban(quarrel, moderator):
    case = quarrel.case
    delete_player(quarrel.bob)
    bystander, again = make_account(), make_account(email="bob+again@example.org")
    ban = rule(moderator, case, "ban")
    assert api(again, "GET", "matches", expect=403)["code"] == "suspended"
    assert (quarrel.case.status, sanctions_of(bystander)) == ("upheld", [])
    rule(moderator, ban, "reverse")
    api(again, "GET", "matches")


@pytest.mark.parametrize("state", [{"format": 99}, {"format": FORMAT}])
def test_a_match_that_cannot_be_loaded_can_be_read_ruled_on_and_cancelled(
    quarrel, moderator, state
):
    quarrel.table.move(0, "draw")
    case, sound = quarrel.case, Table(quarrel.bob, quarrel.ada)
    Match.objects.filter(pk=case.match_id).update(state=state, revision=F("revision") + 1)
    for row in (case, quarrel.match):
        page = look(moderator, row)
        assert ("cannot be loaded" in page, "Ada drew a card." in page) == (True, True)
        assert ("Pause match" in page, "Replace with a bot" in page) == (False, False)
    rule(moderator, case, "ban")
    assert sound.game.seats[0].stand_in == "moderator"
    rule(moderator, quarrel.match, "cancel")
    assert quarrel.table.view(0)["status"] == "cancelled"
    assert quarrel.table.events(0)[-1]["type"] == "match_cancelled"
    assert len(api(quarrel.ada, "GET", "matches")["results"]) == 2


def test_a_pause_is_told_to_the_table_and_ends_by_itself(clock, quarrel, moderator):
    rule(moderator, quarrel.case, "pause", lasts=72)
    clock.advance(hours=71)
    assert quarrel.table.move(0, "draw", expect=409)["code"] == "paused"
    assert [sanctions_of(each)[0]["kind"] for each in quarrel.table.players] == ["pause"] * 2
    assert (sanctions_of(moderator), quarrel.case.status) == ([], "open")
    clock.advance(hours=1)
    tasks.attend()
    quarrel.table.move(0, "draw")


def test_a_cancelled_match_stays_cancelled(quarrel, moderator):
    cancelled = rule(moderator, quarrel.match, "cancel")
    assert quarrel.table.game.status == "cancelled"
    assert submit(moderator, cancelled, "reverse").status_code == 200
    assert quarrel.appeal(cancelled, expect=409)["code"] == "cannot_appeal"


def test_voiding_takes_the_ratings_back(db, moderator):
    quarrel = Quarrel(rated=True)
    quarrel.table.call(0, "POST", "/resign")
    results.score_finished()
    standing = Standing.objects.filter(player=quarrel.bob).values_list("rated", "points")
    won = standing.get()
    void = rule(moderator, quarrel.case, "void")
    assert standing.get() < won
    rule(moderator, void, "reverse")
    assert standing.get() == won


def test_a_ruling_that_lacks_something_changes_nothing(quarrel, moderator):
    case = quarrel.case
    for row, action, fields, words in [
        (case, "ban", {"reason": " \r\n"}, "Give a reason"),
        (case, "ban", {"reason": "x" * 2001}, "at most 2,000"),
        (case, "mute", {"lasts": ""}, "how long"),
        (case, "hide", {}, "Tick the messages"),
        (case, "void", {}, "does not apply"),
        (quarrel.match, "unseat", {}, "whose seat"),
        (quarrel.match, "unseat", {"player": make_account().id}, "does not apply"),
    ]:
        assert words in submit(moderator, row, action, **fields).text
    assert (audited(), notices(quarrel.bob)) == ([], [])


@pytest.mark.parametrize("action", ["warn", "ban", "pause"])
def test_a_double_click_rules_once(quarrel, moderator, action):
    rule(moderator, quarrel.case, action)
    assert "already in force" in submit(moderator, quarrel.case, action).text
    assert audited() == [action]


def test_a_sanction_is_appealed_once(quarrel, moderator):
    ban = rule(moderator, quarrel.case, "ban")
    assert quarrel.appeal(ban) == quarrel.appeal(ban)
    quarrel.appeal(ban, "Please!", expect=409)
    api(quarrel.ada, "POST", f"me/sanctions/{ban.id}/appeal", {"text": "For him."}, 404)
    rule(moderator, ban.appeals.get(), "deny", reason="Not yet.")
    (shown,) = sanctions_of(quarrel.bob)
    assert (shown["status"], shown["appeal"]["answer"]) == ("active", "Not yet.")
    assert notices(quarrel.bob)[-1]["title"] == "Your appeal was denied"
    refused = browser_of(quarrel.bob).post(f"/sanctions/{ban.id}/appeal", {"text": "Please!"})
    assert "one appeal" in refused.text


def test_each_player_sees_only_their_own_appeal_of_a_match_ruling(quarrel, moderator):
    quarrel.appeal(rule(moderator, quarrel.match, "pause"))
    (shown,) = sanctions_of(quarrel.ada)
    assert (shown["appeal"], shown["can_appeal"]) == (None, True)


def test_signing_up_does_not_wipe_a_guests_record(db, moderator):
    quarrel, account = Quarrel(bob=make_guest()), make_account()
    quarrel.appeal(rule(moderator, quarrel.case, "mute"))
    merge(Player.objects.get(pk=quarrel.bob.pk), account)
    account.refresh_from_db()
    assert account.is_muted
    assert quarrel.case.accused == Sanction.objects.get().appeals.get().player == account
