"""The sign-in and settings pages in Chromium, at the size of a phone."""

import json
import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import urlencode
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.accounts.visits import printed_code
from tests.fixtures.service import wait_until


@pytest.fixture
def guest_api(server):
    with server.guest("Gus") as api:
        yield api


@pytest.fixture
def phone(open_page, guest_api):
    page = open_page(timezone_id="Asia/Tokyo")
    page.goto(guest_api.post("/me/link").json()["url"])
    press(page, "Continue")
    page.wait_for_url("**/matches")
    return page


@pytest.fixture
def elsewhere(tmp_path):
    """Another port is another origin, but the same site, so a browser still sends our cookie."""
    (tmp_path / "favicon.ico").touch()
    files = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as other:
        Thread(target=other.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{other.server_port}/"
        other.shutdown()


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def sign_up(server, page, name, address):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Email").fill(address)
    press(page, "Sign up")
    page.get_by_label("Code").fill(printed_code(server, address.strip().lower()).lower())
    press(page, "Confirm")
    page.wait_for_url(f"{server.url}/")


def test_a_guest_signs_up_keeps_their_match_takes_a_copy_and_leaves(server, phone, guest_api):
    match = guest_api.post("/matches", json={}).json()
    phone.goto("/settings")
    phone.get_by_role("link", name="Make an account").click()
    sign_up(server, phone, "Gus the Brave", " Brave@Example.org")

    phone.goto("/settings/data")
    with phone.expect_download() as download:
        press(phone, "Download my data")
    with ZipFile(download.value.path()) as archive:
        kept = json.loads(archive.read(f"matches/{match['id']}.json"))["match"]
    assert kept["seats"][0]["name"] == "Gus the Brave"

    press(phone, "Delete my account")
    press(phone.get_by_role("dialog"), "Delete my account")
    phone.wait_for_url(f"{server.url}/")
    assert phone.request.get("/api/v1/me").status == 401


def test_sleep_vacation_orders_and_reminders_are_set_by_touch(server, phone, guest_api):
    wait_until(lambda: guest_api.get("/me").json()["time_zone"] == "Asia/Tokyo")
    guest_api.put("/me/sleep", json={"time_zone": "Europe/Paris"})
    phone.goto("/settings/time")
    phone.expected_errors.append("status of 400")
    phone.get_by_label("Bedtime").fill("20:00")
    press(phone, "Save")
    expect(phone.locator("#sleep").get_by_role("alert")).to_contain_text("at most 10 hours")
    phone.get_by_label("Bedtime").fill("22:30")
    press(phone, "Use this browser’s: Asia/Tokyo")
    expect(phone.locator("#use-this-zone")).to_be_hidden()
    sleep = {"time_zone": "Asia/Tokyo", "begins": "22:30", "ends": "08:00"}
    assert guest_api.get("/me/sleep").json() == sleep

    phone.get_by_label("Let a bot play for me").check()
    press(phone, "Go on vacation now")
    expect(phone.get_by_text("A bot is playing for you.")).to_be_visible()
    press(phone, "Come back now")
    expect(phone.get_by_label("Days away")).to_be_visible()

    phone.goto("/settings/orders")
    phone.locator("#live").get_by_label("When someone attacks me").select_option("guard")
    phone.locator("#live").get_by_label("On my next turns").select_option("2")
    wait_until(lambda: guest_api.get("/me/orders").json()["live"]["draws"] == 2)
    orders = guest_api.get("/me/orders").json()
    assert (orders["live"]["attack"], orders["correspondence"]["attack"]) == ("guard", "ask")

    phone.goto("/settings/reminders")
    phone.get_by_label("Your address").fill("touch@example.org")
    press(phone, "Send")
    mail = wait_until(lambda: re.search(r"(?s)To: touch@.*?(http\S+)", server.output()))
    phone.goto(mail[1])
    press(phone, "Turn on reminders")
    phone.wait_for_url("**/matches")
    phone.goto("/settings/reminders")
    phone.get_by_label("A match ends").uncheck()
    wait_until(lambda: not guest_api.get("/me/reminders").json()["mail"]["result"])
    press(phone, "Send a test")
    # The page looks for only so long, and a busy worker may be slower.
    wait_until(lambda: guest_api.get("/me/reminders/history").json()["results"])
    press(phone, "Send a test")
    expect(phone.locator("#recent")).to_contain_text("A test")


def test_a_token_is_shown_once_and_revoked(server, phone):
    phone.goto("/settings/tokens")
    phone.get_by_label("What is a new one for?").fill("<b>Bot</b>")
    phone.get_by_label("Create, join and play matches").uncheck()
    press(phone, "Make a token")
    secret = phone.get_by_role("dialog").get_by_role("textbox")
    expect(secret).to_have_value(re.compile("^kit_"))
    with server.client(secret.input_value()) as script:
        assert script.post("/matches", json={}).json()["code"] == "missing_scope"
        press(phone, "Done")
        press(phone, "Revoke <b>Bot</b>")
        press(phone.get_by_role("dialog"), "Revoke")
        expect(phone.get_by_text("<b>Bot</b>")).to_have_count(0)
        assert script.get("/me").status_code == 401


def test_a_page_on_another_origin_can_call_with_a_token_but_not_with_the_cookie(
    server, phone, guest_api, elsewhere
):
    phone.goto(elsewhere)
    phone.expected_errors += ["CORS policy", "ERR_FAILED", "status of 403"]
    call = "([url, options]) => fetch(url, options).then((got) => got.status, () => 'unread')"
    url, rename = f"{server.url}/api/v1/me", {"method": "PATCH", "body": '{"name": "Far"}'}
    bearer = {"headers": {"Authorization": guest_api.headers["Authorization"]}}
    assert phone.evaluate(call, [url, rename | bearer]) == 200
    assert phone.evaluate(call, [url, {"credentials": "include"}]) == "unread"
    unasked = {"method": "POST", "credentials": "include", "mode": "no-cors"}
    phone.evaluate(call, [f"{server.url}/api/v1/matches", unasked])
    assert guest_api.get("/matches").json()["results"] == []


def test_an_app_is_registered_and_every_page_fits_and_passes_axe(server, page, node_modules):
    axe = (node_modules / "axe-core/axe.min.js").read_text()

    def check(path):
        page.goto(path)
        page.evaluate(axe)
        found = page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        assert not [(each["id"], each["nodes"][0]["html"]) for each in serious], path
        assert page.evaluate("document.documentElement.scrollWidth <= 360"), path

    check("/accounts/login/")
    check("/accounts/signup/")
    sign_up(server, page, "M" * 40, "wide@example.org")
    page.goto("/settings/apps")
    page.get_by_label("Name").fill("W" * 40)
    page.get_by_label("Redirect addresses").fill(f"\n{server.url}/privacy \n")
    press(page, "Register an app")
    app = page.locator("summary code").inner_text()
    query = {"client_id": app, "response_type": "code", "redirect_uri": f"{server.url}/privacy"}
    pkce = {"code_challenge": "c" * 43, "code_challenge_method": "S256"}
    check(f"/identity/o/authorize?{urlencode(query | pkce)}")
    press(page, "Allow")
    page.wait_for_url(re.compile(r"/privacy\?code="))

    page.goto("/settings")
    for tab in page.locator(".tabs a").evaluate_all("(tabs) => tabs.map((tab) => tab.href)"):
        check(tab)
