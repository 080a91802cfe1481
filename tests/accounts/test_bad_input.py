"""allauth's forms and headless API, given what no form of ours would send."""

import json

import pytest
from django.test import Client

from tests.accounts.visits import PASSWORD, sign_in
from tests.fixtures.players import make_account

pytestmark = pytest.mark.django_db

FIELDS = ("name", "email", "login", "password", "password1", "code", "key", "next", "user_code")
TEXTS = ["a\0@example.org", "é" * 3000, "a@example.org\r\nBcc: b@example.org", "//[", "ﬃ@ß.example"]
FORMS = ["login", "signup", "login/code", "password/reset", "confirm-email", "email"]
HEADLESS = ["login", "signup", "code/request", "code/confirm", "password/request", "email/verify"]


@pytest.mark.parametrize("text", TEXTS, ids=range(len(TEXTS)))
def test_no_text_breaks_a_form(text):
    fields = dict.fromkeys(FIELDS, text) | {"action_add": ""}
    member = Client(raise_request_exception=False)
    member.force_login(make_account())
    for form in FORMS:
        browser = member if form == "email" else Client(raise_request_exception=False)
        assert browser.get(f"/accounts/{form}/", fields).status_code < 500, form
        assert browser.post(f"/accounts/{form}/", fields).status_code < 500, form
    for page in "authorize", "device", "logout":
        query = dict.fromkeys(("client_id", "code", "post_logout_redirect_uri", "state"), text)
        assert member.get(f"/identity/o/{page}", query).status_code < 500, page
        assert member.post(f"/identity/o/{page}", query).status_code < 500, page


@pytest.mark.parametrize(
    "value",
    [*TEXTS, "\udc80@example.org", 7, None, ["a"], {"a": 1}],
    ids=lambda value: ascii(value)[:12],
)
def test_no_value_breaks_the_headless_api(value):
    for path in HEADLESS:
        for body in dict.fromkeys(FIELDS, value), value:
            answer = Client(raise_request_exception=False).post(
                f"/_allauth/app/v1/auth/{path}", json.dumps(body), "application/json"
            )
            assert 400 <= answer.status_code < 500, (path, body)


@pytest.mark.parametrize("target", ["https://elsewhere.example/", "//127.0.0.1:1/", "/\\a.example"])
def test_signing_in_never_leads_to_another_site(client, target):
    make_account("Ada", "ada@example.org", PASSWORD)
    assert sign_in(client, next=target).url == "/"
