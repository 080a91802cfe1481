"""Webhooks. `Hook.take` checks every signature with the standardwebhooks library."""

import pytest
from standardwebhooks.webhooks import WebhookVerificationError

from games.reminders import webhook
from tests.fixtures.matches import Table, api
from tests.fixtures.players import make_guest
from tests.fixtures.receivers import Hook, Phone

NAME = "@everyone <!here> **a** [b](c.de) :x:"


def test_the_body_and_its_signature(ada, bob, receiver, later):
    hook, other, table = Hook(receiver, ada), Hook(receiver, bob), Table(ada, bob)
    later(seconds=1)
    with pytest.raises(WebhookVerificationError):
        other.open(hook.posts[0])
    assert hook.take() == [
        {
            "type": "reminder.turn",
            "timestamp": "2027-03-01T12:00:00Z",
            "data": {
                "player": str(ada.id),
                "match": str(table.id),
                "prompt": table.view()["prompt"],
                "deadline": "2027-03-02T12:00:00Z",
                "title": "Your move against Bob",
                "text": "Your turn, until Tuesday 12:00 UTC.",
                "url": f"http://127.0.0.1:8000/m/{table.id}",
            },
        }
    ]


def test_a_retry_has_the_same_id_and_a_fresh_signature(ada, bob, receiver, later):
    hook = Hook(receiver, ada)
    Table(ada, bob)
    hook.status = 500
    later(seconds=1)
    Table(ada, bob)
    hook.status = 200
    later(hours=1)
    first, retry, second = (post.headers["webhook-id"] for post in hook.posts)
    assert first == retry != second
    assert hook.open(hook.posts[1])["type"] == "reminder.turn"


def told_in(format, ada, receiver, later, matches=1):
    hook, troll = Hook(receiver, ada, format=format), make_guest(NAME)
    for _ in range(matches):
        Table(troll, ada).safe().move(0, "draw")
    later(seconds=1)
    (body,) = hook.take()
    return body


def test_a_name_is_neither_mention_nor_markup_in_discord(ada, receiver, later):
    body = told_in("discord", ada, receiver, later)
    shown = "@\u200beveryone \\<!here\\> \\*\\*a\\*\\* \\[b\\]\\(c\\.de\\) \\:x"
    assert body["content"].count(shown) == 2
    assert body["allowed_mentions"] == {"parse": []}


def test_many_matches_fit_in_one_discord_message(ada, receiver, later):
    content = told_in("discord", ada, receiver, later, matches=12)["content"]
    assert len(content) <= 2000
    assert f"\n{12 - content.count('/m/')} more: " in content


def test_a_name_is_neither_mention_nor_markup_in_slack(ada, receiver, later):
    body = told_in("slack", ada, receiver, later)
    assert ("<!" in str(body), "@everyone" in str(body), body["mrkdwn"]) == (False,) * 3
    texts = [block["text"] for block in body["blocks"]]
    assert [text["type"] for text in texts if "everyone" in text["text"]] == ["plain_text"] * 2


def test_a_failed_test_is_reported_and_not_repeated(ada, receiver, later):
    hook = Hook(receiver, ada)
    hook.status = 401
    api(ada, "POST", "me/reminders/test", {"channel": "webhook"})
    later(seconds=1)
    later(minutes=1)
    (past,) = api(ada, "GET", "me/reminders/history")["results"]
    assert (past["kind"], past["status"], past["problem"]) == ("test", "failed", "It answered 401.")
    assert len(hook.posts) == 1


@pytest.mark.parametrize(
    ("url", "format"),
    [
        ("https://ptb.discord.com/api/webhooks/1/x", "discord"),
        ("https://hooks.slack.com/services/x", "slack"),
        ("https://notdiscord.com/", "json"),
    ],
)
def test_the_format_follows_the_host(url, format):
    assert webhook.format_of(url) == format


def test_each_line_of_a_merged_message_says_which_match_it_is_about(ada, bob, receiver, later):
    inboxes = [Phone(receiver, ada), *(Hook(receiver, ada, format=f) for f in ("discord", "slack"))]
    Table(ada, bob)
    Table(make_guest("Cy"), ada).call(0, "POST", "/resign")
    later(minutes=5)
    for inbox in inboxes:
        (told,) = map(str, inbox.take())
        assert "Your move against Bob. Your turn, until" in told
        assert "You won against Cy. You were the last one standing." in told
