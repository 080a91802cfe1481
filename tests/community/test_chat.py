import random
from datetime import timedelta

import pytest
from django.utils import timezone

from games.community import chat, phrases, reading
from games.community.models import Message
from tests.fixtures.matches import Table, api
from tests.fixtures.players import make_guest

pytestmark = pytest.mark.django_db


def say(table, who, text, expect=201):
    return table.call(who, "POST", "/chat", {"text": text}, expect)


def heard(table, player, query=""):
    return [
        each["text"] for each in api(player, "GET", f"matches/{table.id}/chat{query}")["results"]
    ]


def test_a_message_reaches_the_table_and_makes_no_move_stale():
    table = Table(2).safe()
    before = table.game
    sent = say(table, 1, "Watch <b>this</b>")
    assert (sent["seat"], sent["name"], sent["text"]) == (1, "Bob", "Watch <b>this</b>")
    assert table.call(0, "GET", "/chat") == {"results": [sent], "next": None}
    assert (table.game.version, table.game.revision) == (before.version, before.revision)
    table.call(0, "POST", "/moves", {"prompt": before.prompt, "move": {"type": "draw"}})


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("  hi \r\n\r\n\r\nthere\n", "hi\nthere"),
        ("cafe\u0301", "café"),
        ("\u202eevil\x1b", "evil"),
        ("👨‍👩‍👧", "👨‍👩‍👧"),
        ("hello", "hello"),
        ("é" * 500, "é" * 500),
    ],
)
def test_text_is_tidied_and_otherwise_kept(typed, stored):
    assert say(Table(2), 0, typed)["text"] == stored


def test_one_message_cannot_fill_the_screen_with_lines():
    said = Table(2).call(0, "POST", "/chat", {"text": "\n".join("abcdefgh")})
    assert said["text"].splitlines() == ["a", "b", "c", "d", "e", "f g h"]


def test_bad_text_is_refused_by_name():
    table = Table(2)
    for text in ("", " \n", "\u200b\u3164", "a" * 501, "a\0", "\ud800", 7, None, ["hi"]):
        assert say(table, 0, text, 400)["errors"][0]["field"] == "text"
    assert not Message.objects.exists()


def test_strangers_get_phrases_until_the_host_chooses_otherwise():
    table = Table(2, visibility="public")
    assert say(table, 1, "Hello! Where do you live?", 422)["code"] == "phrases_only"
    assert say(table, 1, "!!!", 422)["code"] == "phrases_only"
    for typed in ("Good luck!", " GOOD  luck ", "good_luck"):
        sent = say(table, 1, typed)
        assert (sent["text"], sent["phrase"]) == ("Good luck!", "good_luck")
    assert say(table, 1, "👍\ufe0f")["phrase"] == "thumbs_up"
    table.call(0, "PATCH", body={"chat": "text"})
    say(table, 1, "Anything")
    table.call(0, "PATCH", body={"chat": "off"})
    assert say(table, 0, "Hello!", 403)["code"] == "chat_off"


def test_every_listed_phrase_can_be_said_by_its_words_or_its_id():
    listed = api(None, "GET", "phrases")["results"]
    assert {each["emote"] for each in listed} == {True, False}
    for each in listed:
        assert phrases.meant_by(each["text"]) == phrases.meant_by(each["id"]) == each["id"]


def test_spectators_read_public_chat_and_outsiders_learn_nothing_of_private_chat(guest):
    public, private = Table(2, visibility="public"), Table(2)
    say(public, 0, "Hello!")
    assert heard(public, None) == heard(public, guest) == ["Hello!"]
    api(guest, "POST", f"matches/{public.id}/chat", {"text": "Hello!"}, 403)
    api(guest, "POST", f"matches/{private.id}/chat", {"text": "Hello!"}, 404)
    api(guest, "GET", f"matches/{private.id}/chat", expect=404)
    api(None, "GET", f"matches/{private.id}/chat", expect=401)


def test_opening_a_lobby_to_strangers_does_not_publish_what_was_said_in_private(guest):
    table = Table(2, seats=4)
    say(table, 1, "My address is")
    table.call(0, "PATCH", body={"visibility": "public"})
    api(guest, "POST", f"rooms/{table.code}/join")
    assert heard(table, None) == heard(table, guest) == []
    assert heard(table, table.players[1]) == ["My address is"]


def test_a_message_follows_its_author_when_seats_move_up():
    table = Table(3, seats=4)
    say(table, 1, "bye")
    say(table, 2, "hi")
    table.call(1, "POST", "/leave")
    listed = table.call(0, "GET", "/chat")["results"]
    assert [(each["name"], each["seat"]) for each in listed] == [("Bob", None), ("Cy", 1)]


def test_a_mute_works_one_way_and_a_block_both_ways():
    table = Table(3)
    ada, bob, cy = table.players
    for who, text in enumerate("abc"):
        say(table, who, text)
    for _ in range(2):
        api(ada, "POST", "me/mutes", {"player": str(bob.id)}, 201)
    assert [each["player"]["name"] for each in api(ada, "GET", "me/mutes")["results"]] == ["Bob"]
    api(bob, "POST", "me/blocks", {"player": str(cy.id)})
    assert ["".join(heard(table, each)) for each in table.players] == ["ac", "ab", "ac"]
    api(ada, "DELETE", f"me/mutes/{bob.id}")
    assert heard(table, ada) == [*"abc"]
    api(ada, "POST", "me/mutes", {"player": str(ada.id)}, 400)
    api(ada, "POST", "me/mutes", {"player": str(table.id)}, 404)


def test_chatting_takes_the_chat_scope_and_no_other():
    table = Table(2)
    tokens = table.players[0].tokens
    tokens.update(scopes=["read", "play"])
    assert say(table, 0, "hi", 403)["code"] == "missing_scope"
    tokens.update(scopes=["chat"])
    say(table, 0, "hi")


def test_a_moderators_mute_ends_by_itself(clock):
    table = Table(make_guest(muted_until=timezone.now() + timedelta(hours=1)), make_guest())
    refusal = say(table, 0, "hi", 403)
    assert refusal["code"] == "muted"
    assert "2027-03-01 13:00" in refusal["detail"]
    clock.advance(hours=1)
    say(table, 0, "hi")


def test_a_hidden_message_is_gone_for_everyone_until_it_is_restored():
    table = Table(2)
    message = Message.objects.get(pk=say(table, 0, "rude")["id"])
    say(table, 1, "hey")
    chat.set_hidden(message, True)
    assert [heard(table, each) for each in table.players] == [["hey"], ["hey"]]
    (changed,) = reading.changed_since({table.id: 2})
    assert reading.shown(changed, table.game).items() >= {"text": "", "hidden": True}.items()
    chat.set_hidden(message, False)
    assert heard(table, table.players[1]) == ["rude", "hey"]


def test_chat_is_rate_limited_and_moves_are_not(clock, settings):
    settings.KITTENS_RATE_SCALE = 0.2
    table = Table(2).safe()
    for text in "abc":
        say(table, 0, text)
    assert say(table, 0, "d", 429)["code"] == "rate_limited"
    table.move(0, "draw")
    say(table, 1, "e")
    clock.advance(minutes=1)
    say(table, 0, "f")


def test_chat_comes_in_pages_either_way_round():
    table = Table(2)
    ada = table.players[0]
    ids = [say(table, 0, text)["id"] for text in "abcde"]
    assert heard(table, ada, f"?after={ids[2]}") == [*"de"]
    latest = table.call(0, "GET", "/chat?newest_first=true&limit=3")
    listed = latest["results"] + api(ada, "GET", latest["next"])["results"]
    assert [each["id"] for each in listed] == ids[::-1]


def test_the_list_and_the_stream_agree_on_who_reads_what():
    table, rng = Table(3, visibility="public"), random.Random(1)
    ada, bob, cy = table.players
    api(ada, "POST", "me/mutes", {"player": str(bob.id)})
    api(cy, "POST", "me/blocks", {"player": str(bob.id)})
    for serial in range(30):
        author, public = rng.choice(table.players), rng.random() < 0.5
        Message.objects.create(match_id=table.id, author=author, public=public, serial=serial)
    for player in (ada.id, bob.id, cy.id, None):
        viewer = reading.viewer_of(table.game, player)
        assert {*viewer.readable()} == {*filter(viewer.may_read, Message.objects.all())} != set()


def test_statements(django_assert_num_queries):
    table = Table(2)
    say(table, 1, "hi")
    with django_assert_num_queries(8):
        say(table, 0, "hi")
    with django_assert_num_queries(4):
        heard(table, table.players[0])
    ada, bob = table.players
    for method, path, body, count in (
        ("POST", "me/mutes", {"player": str(bob.id)}, 7),
        ("GET", "me/mutes", None, 2),
        ("DELETE", f"me/mutes/{bob.id}", None, 2),
        ("GET", "phrases", None, 1),
    ):
        with django_assert_num_queries(count):
            api(ada, method, path, body)
