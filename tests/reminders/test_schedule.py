"""Who is told of what, and when. The clock starts on a Monday at 12:00 UTC."""

import pytest
from django.test import Client

from accounts.links import make_link
from accounts.models import Link
from games.models import FollowUp
from games.reminders import outbox
from games.reminders.models import Reminder
from tests.fixtures.matches import Table, api
from tests.fixtures.players import make_account, make_guest
from tests.fixtures.receivers import Hook, Phone, send_reminders, text_of


@pytest.fixture
def phone(receiver, ada):
    return Phone(receiver, ada)


def kinds(phone):
    return [push["kind"] for push in phone.take()]


def subjects(smtp, to="ada@example.org"):
    return [mail["Subject"] for mail in smtp.take() if mail["To"] == to]


def test_a_push_goes_at_once_and_a_mail_after_the_delay_even_if_the_player_looked(
    ada, bob, phone, smtp, later
):
    table = Table(ada, bob)
    later(seconds=0)
    assert kinds(phone) == ["turn"]
    table.view(0)
    later(seconds=299)
    assert not smtp.take()
    later(seconds=1)
    assert subjects(smtp) == ["Your move against Bob"]
    later(hours=1)
    assert not smtp.take() + phone.take()


def test_a_turn_that_was_taken_is_not_mailed(ada, bob, smtp, later):
    table = Table(ada, bob).safe()
    later(minutes=4)
    table.move(0, "draw")
    later(minutes=4)
    assert not smtp.take()
    later(minutes=1)
    assert [mail["To"] for mail in smtp.take()] == ["bob@example.org"]


def test_a_pass_ends_only_that_seats_reminder(ada, bob, smtp, later):
    cy = make_account("Cy", "cy@example.org")
    table = Table(ada, bob, cy).stack(["shuffle", "nope", "nope"])
    for who in (1, 2):
        table.call(who, "PUT", "/orders", {"other": "ask"})
    table.move(0, "play", cards=["shuffle"])
    later(minutes=1)
    table.move(1, "pass")
    later(minutes=4)
    assert [mail["To"] for mail in smtp.take()] == ["cy@example.org"]


def test_a_player_who_has_just_moved_is_not_pushed_at_once(ada, bob, phone, receiver, later):
    program = Hook(receiver, ada)
    table = Table(ada, bob).stack(["shuffle", ""])
    table.move(0, "play", cards=["shuffle"])
    later(seconds=1)
    assert (len(program.take()), kinds(phone)) == (1, [])
    later(minutes=5)
    assert kinds(phone) == ["turn"]


def test_several_waiting_matches_make_one_mail(ada, bob, smtp, later):
    tables = []
    for turn in (7200, 3600, 9000):
        tables.append(Table(ada, bob, clock={"turn": turn}))
        later(minutes=1)
    later(minutes=2)
    (mail,) = smtp.take()
    assert mail["Subject"] == "3 matches are waiting for you"
    links = [line.split("/m/")[1] for line in text_of(mail).splitlines() if "/m/" in line]
    assert links == [str(tables[number].id) for number in (1, 0, 2)]
    later(minutes=10)
    assert not smtp.take()


def test_a_result_does_not_hurry_a_turns_mail(ada, bob, smtp, later):
    Table(ada, bob)
    Table(ada, bob).call(1, "POST", "/resign")
    later(seconds=1)
    assert subjects(smtp) == ["You won against Bob"]
    later(minutes=5)
    assert subjects(smtp) == ["Your move against Bob"]


def test_the_warning_comes_with_a_quarter_of_the_clock_left(ada, bob, phone, later):
    Table(ada, bob, clock={"turn": 4 * 3600, "window": 60})
    later(hours=2, minutes=59, seconds=59)
    assert kinds(phone) == ["turn"]
    later(seconds=1)
    assert kinds(phone) == ["clock"]
    later(minutes=59)
    assert kinds(phone) == []


def test_a_longer_clock_moves_the_warning_and_no_clock_has_none(ada, bob, phone, later):
    longer, off = (Table(ada, bob, clock={"turn": 3600}) for _ in range(2))
    later(minutes=1)
    phone.take()
    longer.call(0, "PATCH", body={"clock": {"turn": 7200}})
    off.call(0, "PATCH", body={"clock": {"turn": None}})
    later(minutes=88)
    assert phone.take() == []
    later(minutes=1)
    assert [push["match"] for push in phone.take()] == [str(longer.id)]
    assert not Reminder.objects.filter(closed_at=None).exists()


def test_a_pause_puts_the_warning_off_and_does_not_double_it(ada, bob, phone, later):
    table = Table(ada, bob, clock={"turn": 3600})
    later(minutes=10)
    table.call(0, "POST", "/pause")
    later(minutes=20)
    table.call(0, "POST", "/resume")
    later(minutes=34)
    assert kinds(phone) == ["turn", "turn"]
    later(minutes=1)
    assert kinds(phone) == ["clock"]


def test_an_outage_puts_the_warning_off(ada, bob, phone, clock, later):
    Table(ada, bob, clock={"turn": 3600})
    later(minutes=10)
    clock.outage(hours=2)
    later(minutes=34)
    assert kinds(phone) == ["turn"]
    later(minutes=1)
    assert kinds(phone) == ["clock"]


def test_a_reminder_in_sleeping_hours_is_put_off_not_dropped(ada, bob, phone, smtp, later):
    # It is 23:00 in Sydney.
    api(ada, "PUT", "me/sleep", {"time_zone": "Australia/Sydney"})
    Table(ada, bob)
    Table(ada, bob)
    later(minutes=5)
    later(hours=8, minutes=54)
    assert not smtp.take() + phone.take()
    later(minutes=1)
    assert subjects(smtp) == ["2 matches are waiting for you"]
    (push,) = phone.take()
    assert (push["title"], push["match"]) == ("2 matches are waiting for you", None)


def test_a_vacation_puts_a_turns_reminders_off_until_the_player_is_back(ada, bob, phone, later):
    api(ada, "PUT", "me/vacation", {"days": 10})
    Table(ada, bob)
    later(days=2)
    assert kinds(phone) == []
    api(ada, "DELETE", "me/vacation")
    later(hours=1)
    assert kinds(phone) == ["turn"]
    later(hours=17)
    assert kinds(phone) == ["clock"]


def test_when_the_seat_whose_turn_it_is_leaves_the_next_is_told(ada, bob, phone, later):
    table = Table(bob, ada, make_guest("Cy"))
    table.call(0, "POST", "/resign")
    later(seconds=1)
    assert [push["body"] for push in phone.take()] == [
        "Bob resigned. Your turn, until Tuesday 12:00 UTC."
    ]


def test_a_player_is_told_of_a_stand_in_unless_they_are_back_already(ada, bob, phone, clock):
    stays_away, comes_back = (Table(bob, ada, first=1).safe() for _ in range(2))
    clock.advance(hours=2)
    for table in (stays_away, comes_back):
        table.call(0, "POST", "/seats/1/stand-in")
    comes_back.call(1, "POST", "/reclaim")
    comes_back.move(1, "draw")
    send_reminders()
    assert [(push["kind"], push["match"]) for push in phone.take()] == [
        ("stand_in", str(stays_away.id))
    ]


def test_a_live_match_sends_only_its_invitation_and_a_push_at_the_start(
    ada, bob, phone, receiver, smtp, later
):
    hook = Hook(receiver, ada)
    table = Table(bob, seats=2, pace="live", first=1)
    table.call(0, "POST", "/invitations", {"name": "Ada"})
    later(seconds=1)
    api(ada, "POST", f"rooms/{table.code}/join")
    later(seconds=1)
    assert [post["type"] for post in hook.take()] == ["reminder.invitation"]
    later(minutes=6)
    table.call(0, "POST", "/resign")
    later(minutes=6)
    assert kinds(phone) == ["invitation", "start"]
    assert hook.take() == []
    assert [mail["Subject"] for mail in smtp.take()] == ["Bob invited you to a match"]


def test_an_invitation_that_was_answered_is_not_sent(ada, bob, phone, later):
    table = Table(bob, seats=3)
    table.call(0, "POST", "/invitations", {"name": "Ada"})
    api(ada, "POST", f"rooms/{table.code}/join")
    later(seconds=1)
    assert kinds(phone) == []


def test_the_players_of_a_lobby_that_expires_are_told(ada, bob, smtp, later):
    Table(ada, bob, seats=3)
    later(days=14)
    mails = smtp.take()
    assert {mail["To"] for mail in mails} == {"ada@example.org", "bob@example.org"}
    assert "The lobby did not fill in time" in text_of(mails[0])


def test_only_verified_addresses_get_mail(clock, smtp, later):
    players = [
        make_account("Una", "una@example.org", verified=False),
        make_guest("Gus"),
        make_guest("Gia", guest_email="gia@example.org"),
    ]
    table = Table(*players)
    for who in (0, 1):
        table.call(who, "POST", "/resign")
    later(minutes=5)
    assert [mail["To"] for mail in smtp.take()] == ["gia@example.org"]


def test_each_channel_has_its_own_switches(ada, bob, phone, receiver, smtp, later):
    hook = Hook(receiver, ada)
    changes = {"mail": {"turn": False}, "push": {"result": False}, "webhook": {"enabled": False}}
    api(ada, "PATCH", "me/reminders", changes)
    table = Table(ada, bob)
    later(minutes=5)
    table.call(0, "POST", "/resign")
    later(minutes=5)
    assert (subjects(smtp), kinds(phone), hook.take()) == (["Bob won your match"], ["turn"], [])


def test_a_notice_goes_by_mail_and_push_and_keeps_its_text_off_the_lock_screen(
    ada, phone, receiver, smtp, later
):
    hook = Hook(receiver, ada)
    outbox.notify(ada.id, "A moderator has written", "You were <b>warned</b>.", "/appeal")
    later(seconds=1)
    (mail,), (push,) = smtp.take(), phone.take()
    assert text_of(mail).startswith("You were <b>warned</b>.\nhttp://127.0.0.1:8000/appeal\n")
    assert (push["title"], "warned" in push["body"]) == ("A moderator has written", False)
    assert hook.take() == []


def test_gathering_takes_two_statements_and_leaves_scores_alone(clock, django_assert_num_queries):
    for _ in range(3):
        Table(2).call(0, "POST", "/resign")
    with django_assert_num_queries(2):
        send_reminders()
    assert [*FollowUp.objects.values_list("kind", flat=True)] == ["score"] * 3
    assert not Reminder.objects.exists()


def test_a_host_who_calls_a_match_off_is_not_told_of_it(ada, bob, smtp, later):
    Table(ada, bob, seats=3).call(0, "POST", "/cancel")
    later(seconds=1)
    assert [(mail["To"], mail["Subject"]) for mail in smtp.take()] == [
        ("bob@example.org", "Your match against Ada is off")
    ]


def test_notices_that_wait_together_make_one_mail(ada, smtp, later):
    for text in ("First.", "Second.", "Second."):
        outbox.notify(ada.id, "News", text)
    later(seconds=1)
    (mail,) = smtp.take()
    assert mail["Subject"] == "2 notices from Kittens"
    assert text_of(mail).count("Second.") == 1


def test_a_phone_that_is_added_during_a_turn_gets_its_warning_once(ada, bob, receiver, later):
    Table(ada, bob)
    later(hours=1)
    phone = Phone(receiver, ada)
    later(hours=16)
    assert kinds(phone) == []
    later(hours=1)
    api(ada, "POST", "me/push-devices", phone.subscription)
    later(hours=1)
    assert kinds(phone) == ["clock"]


def test_a_guest_who_gives_an_address_during_a_turn_gets_its_warning(bob, guest, smtp, later):
    Table(guest, bob)
    later(hours=1)
    Client().post(make_link(guest, Link.Purpose.ADDRESS, "gus@example.org"))
    later(hours=17)
    assert subjects(smtp, "gus@example.org") == ["Time is running out against Bob"]


def test_new_sleeping_hours_apply_to_what_was_put_off(ada, bob, smtp, later):
    api(ada, "PUT", "me/sleep", {"time_zone": "Australia/Sydney"})
    Table(ada, bob)
    later(hours=1)
    assert subjects(smtp) == []
    api(ada, "PUT", "me/sleep", {"time_zone": "Europe/Paris"})
    later(seconds=1)
    assert subjects(smtp) == ["Your move against Bob"]
