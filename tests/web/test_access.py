"""Keyboards, screen readers, small screens and slow networks."""

import pytest
from playwright.sync_api import expect

from games.engine.cards import CARDS
from tests.fixtures.service import wait_until
from tests.web.acts import api, as_guest, button, card, from_menu, is_told, play, press

EVERY_KIND = " ".join(kind for kind in CARDS if "kitten" not in kind)
TWENTY_CARDS = f"{EVERY_KIND} defuse skip tabby tabby nope"


def tab_to(page, name):
    target = page.get_by_role("button", name=name).first
    expect(target).to_be_enabled()
    for _ in range(40):
        if target.evaluate("(button) => button === document.activeElement"):
            page.keyboard.press("Enter")
            return
        page.keyboard.press("Tab")
    pytest.fail(f"The keyboard cannot reach {name}")


def test_a_whole_match_by_keyboard_is_announced(open_page, dealer):
    page = as_guest(open_page(has_touch=False, is_mobile=False), "Ada")
    page.goto("/")
    page.get_by_role("radio", name="2").focus()
    page.keyboard.press("ArrowLeft")
    tab_to(page, "Play now")
    is_told(page, "Your turn")
    dealer.stack(page.url[-36:], ["defuse tabby tabby", "calico"], "kitten tabby")
    expect(page.locator("#draw-pile")).to_have_accessible_name("Draw pile: 2 cards")

    tab_to(page, "Tabby")
    page.keyboard.press("Enter")
    tab_to(page, "Play the pair")
    expect(card(page, "calico")).to_be_visible()
    expect(button(page, "Draw")).to_be_enabled()
    page.keyboard.press("d")
    tab_to(page, "Bury it here")
    expect(page.locator(".result")).to_be_focused()
    for words in ("Ada stole Calico", "Bury the Exploding Kitten", "exploded.", "Ada won!"):
        expect(page.get_by_role("log")).to_contain_text(words)


# The markup is the same in every look, so the second needs only its colours checked.
@pytest.mark.parametrize(
    ("scheme", "theme", "checks"),
    [
        pytest.param("light", "kittens", {}, id="light-kittens"),
        pytest.param(
            "dark", "dogs", {"runOnly": ["color-contrast", "link-in-text-block"]}, id="dark-dogs"
        ),
    ],
)
def test_every_screen_fits_a_phone_and_satisfies_axe(
    open_page, set_table, node_modules, scheme, theme, checks
):
    axe = (node_modules / "axe-core/axe.min.js").read_text()
    ada, bob = (as_guest(open_page(color_scheme=scheme), name) for name in ("Ada", "W" * 40))

    def check(page, path=None):
        if path:
            page.goto(path)
        if not page.evaluate("'axe' in window"):
            page.evaluate(axe)
        # Only the violations leave the page: the full report is slow to carry.
        found = page.evaluate(
            "async (options) => (await axe.run(options)).violations",
            {"resultTypes": ["violations"]} | checks,
        )
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        assert not [(each["id"], each["nodes"][0]["html"]) for each in serious], page.url
        assert page.evaluate("document.documentElement.scrollWidth") == 360, page.url

    rules = {"preset": "party", "imploding": True, "theme": theme}
    hands = [TWENTY_CARDS, *["tabby"] * 6, "nope defuse"]
    set_table([ada, bob], hands, "kitten " * 9, bots=["easy"] * 6, rules=rules)
    for kind in EVERY_KIND.split():
        expect(card(ada, kind)).to_be_in_viewport(ratio=1)
    play(ada, "see_the_future")
    is_told(bob, "Nope it?")
    check(bob)
    press(bob, "pass")
    is_told(ada, "Your turn")
    check(ada)
    from_menu(ada, "Standing orders")
    check(ada)
    ada.keyboard.press("Escape")
    press(ada, "draw")
    is_told(ada, "Bury the")
    check(ada)

    lobby = api(bob, "POST", "matches", {"seats": 4, "rules": rules, "bots": ["hard"]})
    for path in (f"/m/{lobby['id']}", "/", "/rules/party"):
        check(bob, path)
    check(ada, f"/r/{lobby['code']}")
    api(bob, "POST", f"matches/{lobby['id']}/start")
    api(bob, "POST", f"matches/{lobby['id']}/resign")
    for path in ("", "/replay", "/fairness"):
        check(bob, f"/m/{lobby['id']}{path}")


def test_a_first_visit_loads_under_150_kb(open_page, ada, bob, set_table):
    table = set_table([ada, bob], [TWENTY_CARDS, "tabby"], rules={"imploding": True})
    for path, shown in (("/", "#solo"), (f"/m/{table}", "#hand .pick")):
        page = open_page(storage_state=ada.context.storage_state())
        page.goto(path)
        expect(page.locator(shown).first).to_be_visible()
        sizes = page.evaluate("""async () => {
            await document.fonts.ready;
            return performance.getEntries().map((entry) => entry.transferSize ?? 0);
        }""")
        print(path, sum(sizes))
        assert 30_000 < sum(sizes) < 150_000


def test_the_installed_app_has_a_page_for_no_network_and_shows_pushes(open_page, server):
    page = open_page(permissions=["notifications"])
    tools = page.context.new_cdp_session(page)
    workers = []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda news: workers.extend(news["registrations"]),
    )
    tools.send("ServiceWorker.enable")
    page.goto("/")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    manifest = tools.send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["display"]) == ([], "kStandalone")

    push = '{"title": "Your move", "body": "Bob attacked.", "url": "/matches", "tag": "one"}'
    message = {"origin": server.url, "registrationId": workers[0]["registrationId"], "data": push}
    shown = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
        .map(({ title, data }) => [title, data])"""

    # Under load, looking too early can lose a notification. Pushes with one tag show as one.
    def push_and_look():
        tools.send("ServiceWorker.deliverPushMessage", message)
        page.wait_for_timeout(500)
        return page.evaluate(shown)

    assert wait_until(push_and_look) == [["Your move", "/matches"]]

    page.context.set_offline(True)
    page.goto("/matches")
    expect(page.get_by_role("heading")).to_have_text("The cat is on the cable")


def test_an_iphone_is_told_of_the_home_screen(ada, set_table):
    ada.add_init_script("delete window.PushManager; navigator.standalone = false")
    set_table([ada], ["defuse", "defuse"], bots=["easy"], pace="correspondence")
    from_menu(ada, "Reminders")
    expect(ada.locator("#push > :visible")).to_contain_text("Add to Home Screen")
