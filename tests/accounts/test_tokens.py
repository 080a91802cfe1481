from types import SimpleNamespace

import pytest

from tests.fixtures.matches import api

pytestmark = pytest.mark.django_db


def holder_of(player, **fields):
    made = api(player, "POST", "me/tokens", {"label": "Script", **fields})
    return SimpleNamespace(headers={"Authorization": f"Bearer {made['token']}"}, **made)


def test_a_token_is_listed_without_its_secret_until_it_is_revoked(account, guest):
    script = holder_of(account, scopes=["play", "READ", "read"])
    listed = api(account, "GET", "me/tokens")["results"]
    assert [(each["label"], each["current"]) for each in listed] == [("Script", False), ("", True)]
    assert listed[0]["scopes"] == ["read", "play"]
    assert script.token not in str(listed)
    assert api(script, "GET", "me")["email"] is None

    api(guest, "DELETE", f"me/tokens/{script.id}", expect=404)
    api(account, "DELETE", f"me/tokens/{script.id}")
    api(script, "GET", "me", expect=401)


def test_a_token_cannot_get_more_than_it_has(guest):
    narrow = holder_of(guest, scopes=["account"])
    assert holder_of(narrow).scopes == ["account"]
    for method, path, body in [
        ("POST", "me/tokens", {"label": "Wider", "scopes": ["account", "play"]}),
        ("POST", "me/link", None),
        ("POST", "me/export", None),
        ("DELETE", "me", None),
    ]:
        assert api(narrow, method, path, body, 403)["code"] == "missing_scope"


def test_tokens_have_a_quota(account, settings):
    settings.KITTENS_RATE_SCALE = 0.04
    holder_of(account)
    assert api(account, "POST", "me/tokens", {"label": "Third"}, 409)["code"] == "quota_reached"
