"""Playing by touch."""

from playwright.sync_api import expect

from tests.web.acts import (
    SAFE_DECK,
    api,
    as_guest,
    button,
    card,
    choose,
    from_menu,
    is_told,
    play,
    press,
    story,
)

NEVER_ASK = dict.fromkeys(("attack", "dodge", "theft", "noped", "other"), "pass")


def test_combos_targets_gifts_and_burials_are_picked_by_touch(ada, bob, set_table):
    hand = "tabby tabby tabby skip attack shuffle calico sphynx favor see_the_future"
    table = set_table(
        [ada, bob],
        [hand, "tuxedo", "defuse siamese nope"],
        f"kitten {SAFE_DECK}",
        bots=["easy"],
        rules={"preset": "advanced"},
    )
    api(bob, "PUT", f"matches/{table}/orders", NEVER_ASK)
    card(ada, "calico").click()
    expect(ada.locator("#hint")).to_contain_text("Does nothing alone")
    expect(button(ada, "Play")).to_be_disabled()

    play(ada, "tabby", "tabby", "tabby")
    ada.locator("#chooser").get_by_role("button", name="Bob").click()
    button(ada.locator("#chooser"), "Defuse").click()
    expect(card(ada, "defuse")).to_be_visible()

    ada.locator("#five").click()
    play(ada, "skip", "attack", "shuffle", "calico", "sphynx")
    button(ada.locator("#chooser"), "Tabby").click()
    expect(card(ada, "tabby")).to_be_visible()

    play(ada, "favor")
    ada.locator("#chooser").get_by_role("button", name="Bob").click()
    is_told(bob, "Ada wants a card")
    card(bob, "siamese").click()
    button(bob, "Give Siamese").click()
    expect(card(ada, "siamese")).to_be_visible()

    play(ada, "see_the_future")
    expect(ada.locator("#known li")).to_contain_text(["Exploding Kitten", "Tabby", "Calico"])
    expect(ada.locator("#risk")).to_have_text("100% risk")
    expect(bob.locator("#known li")).to_have_count(0)

    press(ada, "draw")
    button(ada, "Bottom").click()
    button(ada, "One higher").click()
    press(ada, "bury")
    expect(story(ada)).to_contain_text("Ada buried the Exploding Kitten under 21 cards.")
    ada.reload()
    expect(ada.locator('#known [data-card="kitten"]')).to_be_visible()
    ada.locator("#discard-pile").click()
    expect(ada.locator("#discard-order")).to_contain_text("Newest first: Defuse, See the Future")


def test_neither_a_double_tap_nor_a_retry_plays_twice(ada, bob, set_table):
    table = set_table([bob, ada], ["attack", "defuse"])
    play(bob, "attack")
    press(ada, "pass")
    is_told(ada, "you owe 2 turns")
    sent = []

    def lose_the_first_answer(route):
        sent.append(route.request.post_data)
        answer = route.fetch()
        route.abort() if len(sent) == 1 else route.fulfill(response=answer)

    ada.expected_errors.append("ERR_FAILED")
    ada.route("**/moves", lose_the_first_answer)
    ada.locator('[data-move="draw"]').dblclick()
    is_told(ada, "this is your last turn")
    expect(button(ada, "Draw")).to_be_enabled()
    assert sent == [sent[0]] * 2
    assert api(ada, "GET", f"matches/{table}")["you"]["hand"] == ["defuse", "tabby"]


def test_a_tap_that_lands_just_after_anothers_nope_does_not_undo_it(ada, bob, open_page, set_table):
    cy = as_guest(open_page(), "Cy")
    table = set_table([ada, bob, cy], ["attack", "nope", "nope"])
    play(ada, "attack")
    expect(button(cy, "Nope!")).to_be_enabled()
    cy.evaluate("""() => new MutationObserver((_changes, watcher) => {
        if (!document.querySelector("#prompt").textContent.includes("it is off")) return;
        watcher.disconnect();
        document.querySelector('[data-move="nope"]').click();
    }).observe(document.querySelector("#prompt"), { childList: true, subtree: true })""")
    press(bob, "nope")
    is_told(cy, "Bob Noped it")
    expect(button(cy, "Nope!")).to_be_enabled()
    assert api(cy, "GET", f"matches/{table}")["you"]["hand"] == ["nope"]


def test_a_nope_outlasts_a_reload_and_a_lost_network(ada, bob, set_table):
    set_table([ada, bob], ["attack", "nope"])
    play(ada, "attack")
    is_told(bob, "Nope it?")
    bob.reload()
    bob.expected_errors.append("ERR_INTERNET_DISCONNECTED")
    bob.context.set_offline(True)
    with bob.expect_event("requestfailed", lambda request: request.url.endswith("/moves")):
        press(bob, "nope")
    bob.context.set_offline(False)
    expect(story(ada)).to_contain_text("Bob played Nope.")


def test_the_page_passes_for_a_player_with_no_nope_once_the_bots_have_answered(ada, set_table):
    hands = ["attack tabby", "attack", "tabby"]
    table = set_table([ada], hands, "kitten " * 9, bots=["normal"] * 2)
    play(ada, "attack")
    expect(story(ada)).to_contain_text("exploded")
    events = api(ada, "GET", f"matches/{table}/events")["results"]
    assert [event["seat"] for event in events if event["type"] == "passed"][-2:] == [2, 0]


def test_standing_orders_are_set_in_plain_words(ada, bob, set_table):
    set_table([ada, bob], ["attack", "nope"])
    from_menu(bob, "Standing orders")
    with bob.expect_response("**/orders"):
        bob.get_by_label("When someone attacks me").select_option(label="Nope it if I can")
    play(ada, "attack")
    expect(story(ada)).to_contain_text("Bob played Nope.")


def test_the_host_pauses_changes_the_clock_and_a_player_takes_their_seat_back(
    ada, bob, set_table, dealer
):
    table = set_table([ada, bob], ["defuse", "defuse"])
    from_menu(ada, "Pause")
    expect(bob.locator("#paused")).to_contain_text("The host has paused")
    expect(button(ada, "Draw")).to_be_disabled()
    button(ada, "Resume").click()
    expect(bob.locator("#clock")).to_be_visible()

    from_menu(ada, "Host the table")
    expect(ada.get_by_label("30 s")).to_be_disabled()
    choose(ada, "Time for a turn", "No clock")
    expect(bob.locator("#clock")).to_be_hidden()
    ada.keyboard.press("Escape")

    # A missed clock makes a seat a quiet one.
    dealer.set_seat(table, 1, misses=1)
    ada.locator('.seat[data-seat="1"]').click()
    button(ada.locator("#seat"), "Let a bot stand in").click()
    button(bob, "Take my seat back").click()
    expect(story(ada)).to_contain_text("Bob is back at the table.")


def test_the_countdown_follows_the_server_and_not_the_phone(ada, set_table):
    ada.add_init_script("const now = Date.now; Date.now = () => now() + 3_600_000")
    set_table([ada], ["defuse", "defuse"], bots=["easy"])
    minutes = int(ada.locator("#clock").inner_text().partition(":")[0])
    assert 5 <= minutes <= 10


def test_a_stranger_watches_a_public_match_and_sees_no_hand(ada, bob, page, set_table):
    table = set_table([ada, bob], ["defuse", "defuse"], visibility="public")
    page.goto("/watch")
    page.locator(f"#match-{table}").click()
    is_told(page, "Ada's turn")
    press(ada, "draw")
    expect(page.locator("#ticker")).to_have_text("Ada drew a card.")
    expect(page.locator("#hand")).to_be_hidden()


def test_events_are_acted_out_unless_motion_is_reduced(open_page, set_table):
    lively = as_guest(open_page(reduced_motion="no-preference"), "Ada", animations=True)
    calm = as_guest(open_page(), "Bob", animations=True)
    for page in (lively, calm):
        page.add_init_script("""
            const { animate } = Element.prototype;
            window.animated = 0;
            Element.prototype.animate = function (...all) {
                animated++;
                return animate.apply(this, all);
            };
        """)
    set_table([lively, calm], ["", "defuse"], "kitten tabby")
    is_told(calm, "Ada's turn")
    assert calm.evaluate("document.getAnimations().length") == 0
    press(lively, "draw")
    for page in (lively, calm):
        expect(page.locator("#verdict")).to_be_visible()
    assert lively.evaluate("animated") > 0
    assert calm.evaluate("animated") == 0
