"""The provider's guards. tests/accounts/test_oauth_flows.py has a real client go through."""

from datetime import timedelta
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from authlib.oauth2.rfc7636 import create_s256_code_challenge
from django.test import Client
from django.utils import timezone

from accounts import access
from accounts.oauth import clients, endpoints
from tests.fixtures.players import make_account

pytestmark = pytest.mark.django_db

CALLBACK = "https://app.example/done"
NATIVE = "com.example.app:/done"
VERIFIER = "v" * 43
DEVICE_GRANT = "urn:ietf:params:oauth:grant-type:device_code"


@pytest.fixture
def author():
    return make_account("Author")


@pytest.fixture
def app(author):
    return clients.register(author, "<b>Paws</b>", [CALLBACK, NATIVE], False)[0]


@pytest.fixture
def browser(client, account):
    client.force_login(account)
    return client


def ask(browser, app, **changes):
    query = {
        "client_id": app.id,
        "response_type": "code",
        "redirect_uri": CALLBACK,
        "scope": "read play",
        "state": "s",
        "code_challenge": create_s256_code_challenge(VERIFIER),
        "code_challenge_method": "S256",
    } | changes
    query = {name: value for name, value in query.items() if value is not None}
    return browser.get(f"/identity/o/authorize?{urlencode(query)}")


def decide(browser, page, action="grant", scopes=None):
    form = page.context["form"]
    fields = {"request": form["request"].value(), "scopes": scopes or form["scopes"].value()}
    return browser.post("/identity/o/authorize", fields | {"action": action})


def returned(response):
    return dict(parse_qsl(urlsplit(response["Location"]).query))


def call(path, app, **fields):
    body = urlencode({"client_id": app.id, **fields})
    return Client().post(f"/identity/o/api/{path}", body, "application/x-www-form-urlencoded")


def exchange(app, code, verifier=VERIFIER, **more):
    fields = {"code": code, "code_verifier": verifier, "redirect_uri": CALLBACK, **more}
    return call("token", app, grant_type="authorization_code", **fields).json()


def tokens_for(browser, app, **changes):
    return exchange(app, returned(decide(browser, ask(browser, app, **changes)))["code"])


def bearer(tokens):
    return {"authorization": f"Bearer {tokens['access_token']}"}


def scopes_in(tokens):
    return access.from_token(tokens["access_token"]).scopes


def test_a_token_holds_only_the_scopes_left_ticked(browser, app):
    page = ask(browser, app, scope="read play account")
    assert "&lt;b&gt;Paws" in page.text
    assert "<b>Paws" not in page.text
    code = returned(decide(browser, page, scopes=["read"]))["code"]
    tokens = exchange(app, code, scope="read account")
    assert scopes_in(tokens) == {"read"}
    refused = Client().get("/api/v1/me/tokens", headers=bearer(tokens))
    assert (refused.status_code, refused.json()["code"]) == (403, "missing_scope")
    wider = {"refresh_token": tokens["refresh_token"], "scope": "read account"}
    assert (
        call("token", app, grant_type="refresh_token", **wider).json()["error"] == "invalid_scope"
    )


def test_a_code_needs_its_verifier_and_works_once(browser, app):
    code = returned(decide(browser, ask(browser, app)))["code"]
    assert exchange(app, code, "w" * 43)["error"] == "invalid_grant"
    assert "access_token" in exchange(app, code)
    assert exchange(app, code)["error"] == "invalid_grant"


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"code_challenge": None}, "invalid_request"),
        ({"code_challenge_method": "plain"}, "invalid_request"),
        ({"scope": "admin"}, "invalid_scope"),
        ({"response_type": "token"}, "unauthorized_client"),
    ],
)
def test_a_weak_request_goes_back_with_an_error(browser, app, changes, error):
    location = ask(browser, app, **changes)["Location"]
    assert location.startswith(CALLBACK)
    assert f"error={error}" in location


@pytest.mark.parametrize(
    "changes",
    [
        {"redirect_uri": "https://other.example/done"},
        {"redirect_uri": "https://app.example:99999/done"},
        {"client_id": "unknown"},
        {"client_id": "a\0"},
    ],
)
def test_no_one_is_sent_to_an_address_that_the_app_did_not_register(browser, app, changes):
    assert "Location" not in ask(browser, app, **changes)


def test_consent_given_to_one_app_does_not_let_another_in_silently(browser, app, author):
    tokens_for(browser, app, scope="openid read")
    other = clients.register(author, "Other", [CALLBACK], False)[0]
    silently = {"scope": "openid read", "prompt": "none"}
    assert returned(ask(browser, other, **silently))["error"] == "consent_required"
    assert returned(ask(Client(), other, **silently))["error"] == "login_required"


def test_a_native_app_hears_of_a_refusal(browser, app):
    answer = decide(browser, ask(browser, app, redirect_uri=NATIVE), "cancel")
    assert answer["Location"] == f"{NATIVE}?error=access_denied&state=s"


def test_a_guest_is_asked_to_sign_in_first(client, guest, app):
    client.force_login(guest)
    assert ask(client, app).url.startswith("/accounts/login/?next=/identity/o/authorize")


@pytest.mark.parametrize("asked", [{}, {"scope": ""}, {"scope": "read play"}])
def test_a_device_gets_what_the_player_was_shown_and_no_more(browser, app, asked):
    codes = call("device/code", app, **asked).json()
    page = f"/identity/o/device?code={codes['user_code'].lower().replace('-', ' ')}"
    assert len(browser.get(page).context["scopes"]) == 2
    browser.post(page, {"action": "confirm"})
    poll = {"grant_type": DEVICE_GRANT, "device_code": codes["device_code"], "scope": "account"}
    assert scopes_in(call("token", app, **poll).json()) == {"read", "play"}


def test_another_site_cannot_approve_a_device(account, app):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(account)
    codes = call("device/code", app).json()
    assert (
        browser.post(codes["verification_uri_complete"], {"action": "confirm"}).status_code == 403
    )
    poll = call("token", app, grant_type=DEVICE_GRANT, device_code=codes["device_code"])
    assert poll.json()["error"] == "authorization_pending"


@pytest.mark.parametrize("by", ["the player", "the author", "the app"])
def test_revoking_ends_both_tokens(browser, app, author, by):
    tokens = tokens_for(browser, app)
    caller = access.from_token(tokens["access_token"])
    [grant] = browser.get("/api/v1/me/grants").json()["results"]
    assert (grant["author"], grant["scopes"]) == ("Author", ["play", "read"])
    if by == "the player":
        browser.delete(f"/api/v1/me/grants/{app.id}")
    elif by == "the author":
        assert browser.delete(f"/api/v1/apps/{app.id}").status_code == 404
        Client().delete(f"/api/v1/apps/{app.id}", headers=author.headers)
    else:
        call("revoke", app, token=tokens["refresh_token"], token_type_hint="access_token")
    assert not access.still_valid([caller])
    again = call("token", app, grant_type="refresh_token", refresh_token=tokens["refresh_token"])
    assert "error" in again.json()
    assert browser.get("/api/v1/me/grants").json()["results"] == []


def test_an_app_with_every_scope_cannot_make_itself_a_token(browser, app):
    headers = bearer(tokens_for(browser, app, scope="read play chat account"))
    made = Client().post("/api/v1/me/tokens", {"label": "x"}, "application/json", headers=headers)
    assert made.status_code == 403


@pytest.mark.parametrize(
    ("uri", "status"),
    [
        ("http://127.0.0.1:8080/done", 201),
        ("http://[::1]/done", 201),
        ("http://app.example/done", 400),
        ("javascript:alert(1)", 400),
        ("https://*.example/done", 400),
        ("https://app.example/#done", 400),
        ("https://user@app.example/", 400),
        ("https://a.example/\nhttp://b.example/", 400),
        ("https://app.example:port/", 400),
        ("https://[", 400),
        ("/done", 400),
    ],
)
def test_only_safe_redirect_addresses_are_registered(browser, uri, status):
    body = {"name": "Paws", "redirect_uris": [uri]}
    assert browser.post("/api/v1/apps", body, "application/json").status_code == status


def test_an_author_changes_an_app_and_a_guest_registers_none(client, app, author, guest):
    def send(method, path, player):
        body = {"name": "Claws", "redirect_uris": [NATIVE]}
        return method(f"/api/v1/{path}", body, "application/json", headers=player.headers).json()

    changed = send(client.patch, f"apps/{app.id}", author)
    assert (changed["name"], changed["redirect_uris"]) == ("Claws", [NATIVE])
    assert client.get("/api/v1/apps", headers=author.headers).json()["results"] == [changed]
    assert send(client.post, "apps", guest)["code"] == "account_needed"


def test_endpoints_are_open_to_any_origin_limited_and_at_the_public_address(app, settings):
    settings.KITTENS_URL, settings.KITTENS_RATE_SCALE = "http://cats.example", 0.01
    found = Client().get("/.well-known/openid-configuration").json()
    assert found["token_endpoint"] == "http://cats.example/identity/o/api/token"
    assert Client().options("/identity/o/api/token")["Access-Control-Allow-Origin"] == "*"
    assert call("token", app, code="\0").json()["error"] == "invalid_request"
    for _ in range(endpoints.OAUTH_CALLS.count // 100):
        answer = call("device/code", app)
    assert answer.status_code == 429
    assert int(answer["Retry-After"]) > 0


def test_userinfo_is_closed_to_a_suspended_player(browser, app, account):
    headers = bearer(tokens_for(browser, app, scope="openid profile"))
    assert Client().get("/identity/o/api/userinfo", headers=headers).json()["name"] == "Ada"
    account.suspended_until = timezone.now() + timedelta(days=1)
    account.save()
    assert Client().get("/identity/o/api/userinfo", headers=headers).status_code == 401


@pytest.mark.parametrize("credentials", ["AA==", "/w==", "not base64", "é"])
def test_malformed_basic_credentials_are_refused(app, credentials):
    fields, headers = {"grant_type": "refresh_token"}, {"Authorization": f"Basic {credentials}"}
    assert Client().post("/identity/o/api/token", fields, headers=headers).status_code in (400, 401)


@pytest.mark.parametrize("grant", ["password", "client_credentials", ""])
def test_another_grant_is_refused_by_name(app, grant):
    answer = call("token", app, grant_type=grant, username="a", password="b")
    assert (answer.status_code, answer.json()["error"]) == (400, "unsupported_grant_type")


def test_a_secret_is_stored_under_a_quick_hash(author):
    app, secret = clients.register(author, "Server", [CALLBACK], True)
    assert app.secret.startswith("app_secret$1$")
    assert (app.check_secret(secret), app.check_secret(secret[1:])) == (True, False)


def test_signing_out_leads_only_to_an_address_that_the_app_registered(client, app):
    def sent_to(uri, **query):
        return client.get("/identity/o/logout", {"post_logout_redirect_uri": uri, **query}).url

    assert sent_to(CALLBACK, client_id=app.id) == CALLBACK
    assert sent_to(CALLBACK) == sent_to("https://elsewhere.example/", client_id=app.id) == "/"
