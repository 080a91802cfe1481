"""Strangers find each other, chat and mute, on phones."""

from playwright.sync_api import expect

from tests.fixtures.service import wait_until
from tests.web.acts import api, as_guest, button, match_id, seat


def look_for_a_table(page, name, seats):
    page.goto("/quick")
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Advanced").check()
    page.get_by_label(seats, exact=True).check()
    button(page, "Find a table").click()


def test_two_strangers_meet_greet_and_one_mutes_the_other(open_page):
    ada, bob = open_page(), open_page()
    look_for_a_table(ada, "Ada", "2")
    expect(ada.get_by_text("1 waiting for a table of 2")).to_be_visible()
    look_for_a_table(bob, "Bob", "2")
    assert match_id(ada) == match_id(bob)

    for page in (ada, bob):
        button(page, "Chat").click()
    expect(bob.get_by_label("Your message")).to_be_hidden()
    button(bob, "Good luck!").click()
    heard = ada.get_by_role("log", name="Messages")
    expect(heard).to_contain_text("Good luck!")

    button(heard, "Bob").click()
    report = heard.get_by_role("link", name="Report").get_attribute("href")
    assert report.startswith(f"/report?match={match_id(ada)}&message=")
    button(heard, "Mute").click()
    expect(heard).not_to_contain_text("Good luck!")

    ada.keyboard.press("Escape")
    ada.get_by_role("button", name="Bob").click()
    button(ada, "Unmute").click()
    expect(ada.locator(".chat-lines")).to_contain_text("Good luck!")


def test_free_text_stays_text_and_the_panel_follows_the_host(open_page):
    ada, bob = as_guest(open_page(), "Ada"), as_guest(open_page(), "Bob")
    match = seat([ada, bob], seats=3)
    api(ada, "POST", f"matches/{match}/chat", {"text": "Said before"})
    bob.goto(f"/m/{match}")
    bob.get_by_label("Your message").fill("<img src=x> hi")
    bob.keyboard.press("Enter")
    expect(bob.locator(".said p")).to_have_text(["Said before", "<img src=x> hi"])
    expect(bob.get_by_label("Your message")).to_have_value("")
    api(ada, "PATCH", f"matches/{match}", {"chat": "off"})
    expect(bob.get_by_text("The host has turned chat off.")).to_be_visible()
    expect(bob.get_by_label("Your message")).to_be_hidden()


def test_leaving_the_page_leaves_the_live_queue(page):
    look_for_a_table(page, "Cy", "5")
    expect(page.get_by_text("1 waiting for a table of 5")).to_be_visible()
    page.goto("/leaderboard")
    wait_until(lambda: not api(page, "GET", "quick-match")["results"])
