"""What players do in a browser."""

import re

from playwright.sync_api import expect

SAFE_DECK = "tabby calico siamese sphynx tuxedo " * 4 + "kitten kitten"


def api(page, method, path, body=None):
    """Call the API as the page's player, without going through the page."""
    cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
    answer = page.request.fetch(
        path if path.startswith("/") else f"/api/v1/{path}",
        method=method,
        data=body,
        headers={"X-CSRFToken": cookies["csrftoken"]},
    )
    assert answer.ok, answer.text()
    return answer.json() if answer.status != 204 else None


def without_animations(page):
    page.add_init_script("localStorage.tastes ??= JSON.stringify({pace: '0'})")
    return page


def as_guest(page, name, animations=False):
    if not animations:
        without_animations(page)
    page.request.get("/join")
    api(page, "POST", "/guest", {"name": name})
    return page


def seat(pages, **settings):
    """Deal a match to these pages' players, without opening it. The first one starts."""
    seats = len(pages) + len(settings.get("bots", []))
    slow = {"pace": "live", "clock": {"turn": 600, "window": 600}}
    match = api(pages[0], "POST", "matches", {"seats": seats, "first": 0} | slow | settings)
    for page in pages[1:]:
        api(page, "POST", f"rooms/{match['code']}/join")
    return match["id"]


def match_id(page):
    page.wait_for_url(re.compile("/m/"))
    return page.url.rpartition("/m/")[2][:36]


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def card(page, kind):
    return page.locator(f'#hand [data-pick="{kind}"]')


def press(page, move):
    page.locator(f'[data-move="{move}"]').click()


def play(page, *kinds):
    for kind in kinds:
        card(page, kind).click()
    press(page, "play")


def is_told(page, words):
    expect(page.locator("#prompt")).to_contain_text(words)


def story(page):
    return page.locator("#log .story")


def choose(page, question, answer):
    """Answer one of the host's questions, and wait until the server has the answer."""
    radio = page.get_by_role("group", name=question, exact=True).get_by_label(answer, exact=True)
    with page.expect_response(lambda response: response.request.method == "PATCH"):
        radio.click()


def from_menu(page, name):
    button(page, "Menu").click()
    button(page.locator("#menu"), name).click()
