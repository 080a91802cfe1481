"""Mail as a real SMTP server receives it, and what happens when that server misbehaves."""

import re
from datetime import timedelta

import pytest
from django.test import Client

from games.models import Match
from games.reminders import mail as channel
from games.reminders import outbox
from games.reminders.backlog import Backlog, backlog
from games.reminders.models import Reminder
from tests.fixtures.matches import Table, api
from tests.fixtures.players import make_guest
from tests.fixtures.receivers import Phone, text_of


def history(player):
    return [each["status"] for each in api(player, "GET", "me/reminders/history")["results"]]


def test_a_mail_has_both_parts_and_links_to_the_match(ada, bob, smtp, later):
    table = Table(ada, bob)
    later(minutes=5)
    (mail,), link = smtp.take(), f"http://127.0.0.1:8000/m/{table.id}"
    assert mail.get_content_type() == "multipart/alternative"
    assert text_of(mail).startswith(f"Your turn, until Tuesday 12:00 UTC.\n{link}\n")
    assert f'href="{link}"' in text_of(mail, "html")
    assert history(ada) == ["sent"]


def test_the_unsubscribe_header_is_sent_as_it_is(ada, bob, smtp, settings, later):
    settings.KITTENS_URL = f"https://{'long.' * 12}example.org"
    Table(ada, bob)
    later(minutes=5)
    header = rb"\r\nList-Unsubscribe: <https://[\w.]+/unsubscribe/[\w.-]+>\r\n"
    assert re.search(header + b"List-Unsubscribe-Post: List-Unsubscribe=One-Click\r\n", smtp.raw[0])


def test_one_click_unsubscribes_and_a_get_does_not(ada, bob, smtp, later):
    Table(ada, bob)
    later(minutes=5)
    link, provider = (
        smtp.take()[0]["List-Unsubscribe"].strip("<>"),
        Client(enforce_csrf_checks=True),
    )
    assert b"Unsubscribe" in provider.get(link).content
    assert api(ada, "GET", "me/reminders")["mail"]["enabled"]
    assert provider.post(link + "x").status_code == 404
    assert provider.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    later(hours=18)
    assert smtp.take() == []
    assert api(ada, "GET", "me/reminders")["push"]["enabled"]


@pytest.mark.parametrize("name", ["<b>Zoë</b> & {{ 李 }}", "=?utf-8?q?=0D=0ABcc:_x@y.z?="])
def test_a_name_stays_text(ada, smtp, later, name):
    Table(make_guest(name), ada).safe().move(0, "draw")
    later(minutes=5)
    assert smtp.raw[0].isascii()
    (mail,) = smtp.take()
    assert mail["Subject"].replace("\u200b", "") == f"Your move against {name}"
    assert "Bcc" not in mail
    assert text_of(mail).startswith(f"{name} drew a card.")
    assert "<b>" not in text_of(mail, "html")


def test_a_server_that_is_down_is_tried_at_growing_intervals(ada, bob, smtp, later):
    smtp.stop()
    Table(ada, bob)
    later(minutes=5)
    attempts = []
    for _ in range(7):
        later(seconds=5)
        attempts.append(Reminder.objects.get(kind="turn").attempts)
    assert attempts == [2, 2, 3, 3, 3, 3, 4]
    problem = "The mail server could not be reached (ConnectionRefusedError)."
    assert backlog() == Backlog(0, timedelta(seconds=35), 1, 0, problem)
    smtp.start()
    later(seconds=40)
    assert (len(smtp.take()), history(ada)) == (1, ["sent"])
    assert backlog() == Backlog(0, timedelta(0), 0, 0, "")


def test_after_the_server_was_down_stale_reminders_are_dropped_and_no_flood_follows(
    ada, smtp, later
):
    smtp.stop()
    gus = make_guest("Gus")
    Table(ada, gus).call(0, "POST", "/resign")
    later(days=1)
    later(days=2, hours=1)
    tables = []
    for _ in range(4):
        tables.append(Table(ada, gus).safe())
        later(minutes=6)
    tables[0].move(0, "draw")
    tables[1].call(1, "POST", "/resign")
    later(seconds=1)
    smtp.start()
    for _ in range(8):
        later(seconds=20)
    (mail,) = smtp.take()
    assert mail["Subject"] == "2 matches are waiting for you"
    assert re.findall(r"/m/(\S+)", text_of(mail)) == [str(tables[n].id) for n in (2, 3, 1)]


def test_a_server_that_hangs_is_given_up_on_and_tried_again(ada, bob, smtp, later, monkeypatch):
    Table(ada, bob)
    smtp.answering.clear()
    with monkeypatch.context() as patch:
        patch.setattr(channel, "TIMEOUT", 0.2)
        later(minutes=5)
    assert history(ada) == ["retrying"]
    smtp.answering.set()
    later(seconds=5)
    assert len(smtp.take()) == 1


@pytest.mark.parametrize(
    ("to_address", "to_mail", "status"),
    [
        ("450 4.2.0 Greylisted", "250 OK", "retrying"),
        ("250 OK", "451 Slow down", "retrying"),
        ("550 5.7.1 Relaying denied", "250 OK", "failed"),
        ("250 OK", "554 No", "failed"),
    ],
)
def test_only_a_passing_refusal_is_retried(ada, bob, smtp, later, to_address, to_mail, status):
    smtp.refusals["ada@example.org"], smtp.reply = to_address, to_mail
    Table(ada, bob)
    later(minutes=5)
    assert history(ada) == [status]
    assert not api(ada, "GET", "me/reminders")["address_refused"]


def test_a_missing_mailbox_gets_no_more_mail_until_a_test_gets_through(
    ada, bob, smtp, receiver, later
):
    smtp.refusals["ada@example.org"] = "550 5.1.1 No such user"
    Table(ada, bob)
    Table(bob, ada)
    later(minutes=5)
    assert [mail["To"] for mail in smtp.take()] == ["bob@example.org"]
    assert api(ada, "GET", "me/reminders")["address_refused"]
    smtp.refusals.clear()
    later(hours=18)
    assert [mail["To"] for mail in smtp.take()] == ["bob@example.org"]
    api(ada, "POST", "me/reminders/test", {"channel": "mail"}, expect=202)
    later(seconds=1)
    assert [mail["Subject"] for mail in smtp.take()] == ["A test from Kittens"]
    assert not api(ada, "GET", "me/reminders")["address_refused"]


def test_the_owner_of_a_missing_mailbox_is_told_by_push(ada, smtp, receiver, later):
    phone, smtp.refusals["ada@example.org"] = Phone(receiver, ada), "550 5.1.1 No such user"
    api(ada, "POST", "me/reminders/test", {"channel": "mail"})
    later(seconds=1)
    later(seconds=1)
    assert [push["title"] for push in phone.take()] == ["Our mail does not reach you"]


def test_a_match_that_cannot_be_read_holds_up_no_other(ada, bob, smtp, clock, later, caplog):
    broken, sound = Table(ada, bob), Table(ada, bob)
    outbox.gather()
    Match.objects.filter(pk=broken.id).update(state={"format": 0})
    later(minutes=5)
    assert re.findall(r"/m/(\S+)", text_of(smtp.take()[0])) == [str(sound.id)]
    assert "is set aside" in caplog.text


def test_old_rows_are_cleaned_up_and_waiting_ones_kept(ada, bob, smtp, clock, later):
    Table(ada, bob, clock={"turn": 14 * 86400})
    later(minutes=5)
    clock.advance(days=14, sweeping=False)
    outbox.clean_up()
    assert Reminder.objects.count() == 2
    clock.advance(seconds=1, sweeping=False)
    outbox.clean_up()
    assert [*Reminder.objects.values_list("kind", flat=True)] == ["clock"]
