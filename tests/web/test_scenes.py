"""The ways that the app is used, from the front page to the end."""

import hashlib
import re

import pytest
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from tests.fixtures.browser import INSECURE_HOST
from tests.fixtures.service import Service, wait_until
from tests.web.acts import (
    SAFE_DECK,
    api,
    button,
    card,
    choose,
    from_menu,
    is_told,
    match_id,
    play,
    press,
    seat,
    story,
    without_animations,
)


def answer_the_table(page):
    """Draw, pass, give or bury. Returns False once the match is over."""
    ready = page.locator('[data-move][aria-disabled="false"]:visible')
    give = page.locator('[data-move="give"]:visible')
    result = page.locator("#result:visible")
    ready.or_(give).or_(result).first.wait_for()
    if give.count():
        gifts = story(page).locator("li", has_text=" gave ")
        given = gifts.count()
        page.locator("#hand .pick").first.click()
        give.click()
        expect(gifts).not_to_have_count(given)
    elif ready.count():
        ready.last.click()
    return not result.count()


def test_a_stranger_plays_the_bots_to_the_end_and_looks_back(page):
    without_animations(page).goto("/")
    page.get_by_label("1", exact=True).check()
    page.get_by_label("Easy").check()
    button(page, "Play now").click()
    played = match_id(page)
    expect(page.locator("#clock")).to_be_hidden()
    while answer_the_table(page):
        pass
    expect(page.locator("#places li")).to_have_count(2)

    with page.expect_download() as download:
        page.get_by_role("link", name="Record").click()
    assert played in download.value.path().read_text()

    page.get_by_role("link", name="Fairness").click()
    expect(page.locator("#checks .mint")).to_have_count(4)
    expect(page.locator("#checks")).to_contain_text("Your own salt went into the shuffle")

    page.goto(f"/m/{played}/replay")
    expect(page.locator("#hands .card:not(.back)")).to_have_count(10)
    page.locator("#step").press("End")
    expect(page.locator("#told")).to_contain_text("won!")
    button(page, "Review my match").click()
    expect(page.locator("#chance")).to_contain_text("%")

    page.get_by_role("link", name="Result").click()
    button(page, "Rematch").click()
    is_told(page, "Your turn")
    assert match_id(page) != played


def test_three_strangers_meet_by_code_and_nope_a_nope(open_page, dealer):
    ada, bob, cy = (without_animations(open_page()) for _ in range(3))
    ada.goto("/")
    ada.get_by_role("button", name="Open a room").click()
    ada.get_by_label("Your name").fill("Ada")
    button(ada, "Set the table").click()
    room, code = match_id(ada), ada.locator("#code").inner_text()

    bob.goto("/")
    bob.get_by_label("Got a room code?").fill(f" {code[:3]}-{code[3:]} ".lower())
    button(bob, "Join").click()
    cy.goto(ada.get_by_label("Link", exact=True).input_value())
    for page, name in ((bob, "Bob"), (cy, "<i>Cy</i>")):
        page.get_by_label("Your name").fill(name)
        button(page, "Take a seat").click()
        expect(ada.locator("#roster")).to_contain_text(name)
    choose(ada, "Time for a turn", "No clock")
    expect(bob.locator("#settings")).to_contain_text("The table waits as long as it takes.")
    api(ada, "PATCH", f"matches/{room}", {"first": 0, "clock": {"window": 600}})
    button(ada, "Deal to 3 players").click()
    is_told(ada, "Your turn")
    assert all(api(page, "GET", f"matches/{room}")["you"]["salt"] for page in (ada, bob, cy))

    dealer.stack(room, ["attack tabby", "nope calico", "nope sphynx"], SAFE_DECK)
    expect(ada.locator("#hand .card")).to_have_count(2)
    play(ada, "attack")
    is_told(bob, "Ada played Attack")
    press(bob, "nope")
    is_told(cy, "Bob Noped it: it is off.")
    press(cy, "nope")
    is_told(ada, "<i>Cy</i> Noped the Nope: it is back on.")
    expect(ada.locator('[data-move="nope"]')).to_be_disabled()
    press(ada, "pass")
    press(bob, "pass")
    is_told(bob, "Attacked: you owe 2 turns.")
    assert not ada.locator("bdi i, #log i, #prompt i").count()


def test_the_door_is_not_shown_before_it_can_be_used(ada, open_page):
    code = api(ada, "POST", "matches", {"seats": 3})["code"]
    page = open_page(service_workers="block")
    held = []
    page.route("**/door*.js", lambda route: held.append(route))
    page.goto(f"/r/{code}", wait_until="commit")
    with pytest.raises(PlaywrightTimeout):
        button(page, "Take a seat").click(timeout=1000)
    wait_until(lambda: page.evaluate("1") and held)[0].continue_()
    button(page, "Take a seat").click()
    expect(page.locator("#roster")).to_contain_text("Ada")


@pytest.mark.parametrize(("in_time", "verdict"), [(False, ".sky"), (True, ".hot")])
def test_only_a_salt_that_the_server_took_is_missed_in_the_record(ada, dealer, in_time, verdict):
    lobby = api(ada, "POST", "matches", {"seats": 3, "bots": ["easy"], "first": 0})["id"]
    held = []
    if not in_time:
        # Still on its way when the deal reloads the page.
        ada.route("**/salt", lambda route: held.append(route))
    with ada.expect_request("**/salt"):
        ada.goto(f"/m/{lobby}")
    if in_time:
        ada.wait_for_function("() => JSON.parse(localStorage.salts)[0].taken")
        dealer.set_seat(lobby, 0, salt="the server's own")
    button(ada, "Deal to 2 players").click()
    is_told(ada, "Your turn")
    for route in held:
        route.abort()
    api(ada, "POST", f"matches/{lobby}/resign")
    ada.goto(f"/m/{lobby}/fairness")
    expect(ada.locator("#checks .mint")).to_have_count(3)
    expect(ada.locator(f"#checks {verdict}")).to_contain_text("this browser's salt")


def test_a_player_goes_offline_and_comes_back_to_what_they_missed(ada, bob, set_table):
    set_table([bob, ada], ["defuse", "skip tabby"])
    ada.expected_errors.append("ERR_INTERNET_DISCONNECTED")
    card(ada, "skip").click()
    ada.context.set_offline(True)
    expect(ada.locator("#offline")).to_be_visible()
    press(bob, "draw")
    is_told(bob, "Ada's turn")
    is_told(ada, "Bob's turn")

    ada.context.set_offline(False)
    is_told(ada, "Your turn")
    expect(ada.locator("#offline")).to_be_hidden()
    expect(story(ada).locator("li")).to_have_text(["Bob drew a card."])
    expect(button(ada, "Play Skip")).to_be_enabled()


def test_a_commuter_catches_up_moves_and_lands_in_the_next_match(ada, bob, set_table, server):
    days = {"pace": "correspondence", "clock": {}}
    first = set_table([bob, ada], ["defuse", "defuse"], **days)
    ada.goto("/")
    second = seat([ada, bob], **days)
    press(bob, "draw")
    expect(ada.locator(".match-link.mine")).to_have_count(2)

    ada.goto(f"/m/{first}")
    expect(ada.locator("#recap li")).to_have_text(["Bob drew a card."])
    press(ada, "draw")
    expect(button(ada, "Notify me on this device")).to_be_visible()
    ada.get_by_label("Remind me by email").fill("commuter@example.org")
    button(ada, "Send").click()
    wait_until(lambda: "commuter@example.org" in server.output(), what="the mail")
    button(ada, "Make my link").click()
    expect(ada.locator("#guest-link")).to_have_value(re.compile("/guest/"))
    button(ada, "Done").click()
    ada.wait_for_url(f"/m/{second}")

    press(ada, "draw")
    expect(ada.locator("#onward:visible, .toast")).to_be_visible()
    expect(ada.locator("#reminders")).to_be_hidden()
    assert api(ada, "GET", "me")["time_zone"]


def test_a_rematch_is_offered_and_taken(ada, bob, set_table):
    old = set_table([ada, bob], ["defuse", "defuse"])
    from_menu(bob, "Resign")
    button(bob.locator("#confirm"), "Resign").click()
    expect(ada.locator("#verdict")).to_have_text("You win!")
    button(ada, "Rematch").click()
    expect(ada.locator("#roster")).to_be_visible()
    button(bob, "Join the rematch").click()
    for page in (ada, bob):
        expect(page.locator("#rug")).to_be_visible()
    assert match_id(ada) == match_id(bob) != old
    assert api(bob, "GET", f"matches/{match_id(bob)}")["you"]["salt"]


def test_an_invitation_appears_by_itself_and_leads_to_a_seat(ada, page, server):
    page.goto(server.adduser("Invited Ivy", email="ivy@example.org").link)
    page.goto("/")
    ada.goto("/")
    ada.get_by_role("button", name="Play over days").click()
    choose(ada, "Rules", "Modern")
    ada.get_by_label("Invite an account").fill("invited ivy")
    button(ada, "Invite").click()
    expect(page.locator(".invitation")).to_contain_text("Ada invites you Modern · over days")
    button(page, "Accept").click()
    expect(page.locator("#waiting")).to_have_text("You are in. Ada will deal.")

    page.expected_errors.append("status of 404")
    button(ada, "Remove Invited Ivy").click()
    button(ada.locator("#confirm"), "Remove").click()
    expect(page.locator(".door")).to_contain_text("You no longer have a seat")


def test_sharing_and_playing_work_over_plain_http(open_page, tmp_path):
    service = Service(tmp_path, "--workers", "1")
    address = service.environment["KITTENS_URL"] = f"http://{INSECURE_HOST}:{service.port}"
    page = without_animations(open_page(base_url=address))
    with service:
        page.goto("/")
        assert page.evaluate("[navigator.clipboard, crypto.subtle]") == [None, None]
        page.get_by_role("button", name="Open a room").click()
        button(page, "Set the table").click()
        button(page, "Copy the link").click()
        page.get_by_label("Invite an account").press("Control+V")
        link = f"{address}/r/{page.locator('#code').inner_text()}"
        expect(page.get_by_label("Invite an account")).to_have_value(link)

        button(page, "Easy").click()
        button(page, "Deal to 2 players").click()
        from_menu(page, "Resign")
        button(page.locator("#confirm"), "Resign").click()
        page.get_by_role("link", name="Fairness").click()
        expect(page.locator("#checks .mint")).to_have_count(4)

        messages = [bytes(range(length)) for length in range(130)]
        hashes = page.evaluate(
            "async (all) => all.map((await import('/static/web/js/sha256.js')).sha256)",
            [[*each] for each in messages],
        )
        assert hashes == [hashlib.sha256(each).hexdigest() for each in messages]
