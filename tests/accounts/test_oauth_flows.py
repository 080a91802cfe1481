"""authlib, a client that we did not write, against a running service."""

import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import parse_qsl, urlsplit

import httpx
import pytest
from authlib.integrations.httpx_client import OAuth2Client, OAuthError
from joserfc import jwk, jwt

from tests.accounts.visits import Inputs
from tests.fixtures.service import get

CALLBACK = "http://127.0.0.1/done"
DEVICE_GRANT = "urn:ietf:params:oauth:grant-type:device_code"


@pytest.fixture(scope="module")
def player(server):
    return server.adduser("Olive")


@pytest.fixture(scope="module")
def press(player):
    """Opens a page in the player's browser, and presses a button of its form."""
    with httpx.Client(trust_env=False, verify=False, timeout=30) as browser:
        browser.get(player.link)
        assert get(player.link).status_code == 404

        def press(url, action):
            return browser.post(url, data=Inputs(browser.get(url)).values | {"action": action})

        yield press


@pytest.fixture(scope="module")
def provider(server):
    return get(f"{server.url}/.well-known/openid-configuration").json()


def register(server, player, **fields):
    with server.client(player.token) as api:
        app = api.post("/apps", json={"name": "Paws", **fields}).raise_for_status().json()
    return OAuth2Client(
        app["client_id"],
        app["client_secret"],
        scope="openid profile read play",
        code_challenge_method="S256",
        base_url=f"{server.url}/api/v1",
        trust_env=False,
        verify=False,
        timeout=30,
    )


@pytest.mark.parametrize("confidential", [False, True])
def test_the_code_flow_with_pkce_refresh_and_revocation(
    server, player, press, provider, confidential
):
    app = register(server, player, redirect_uris=[CALLBACK], confidential=confidential)
    # A desktop app listens on whichever port is free.
    app.redirect_uri, verifier = "http://127.0.0.1:49152/done", "v" * 64
    url, state = app.create_authorization_url(
        provider["authorization_endpoint"], code_verifier=verifier, nonce="n"
    )
    back = press(url, "grant").headers["Location"]
    token_url = provider["token_endpoint"]
    first = dict(
        app.fetch_token(token_url, authorization_response=back, state=state, code_verifier=verifier)
    )

    keys = jwk.KeySet.import_key_set(app.get(provider["jwks_uri"]).json())
    claims = jwt.decode(first["id_token"], keys).claims
    assert (claims["iss"], claims["name"], claims["nonce"]) == (server.url, "Olive", "n")
    assert app.get(provider["userinfo_endpoint"]).json()["sub"] == claims["sub"]
    assert app.post("/matches", json={}).status_code == 201
    assert app.get("/me/tokens").json()["code"] == "missing_scope"

    assert app.refresh_token(token_url)["access_token"] != first["access_token"]
    assert app.get("/me").json()["name"] == "Olive"
    with pytest.raises(OAuthError, match="invalid_grant"):
        app.refresh_token(token_url, first["refresh_token"])

    app.revoke_token(provider["revocation_endpoint"]).raise_for_status()
    assert app.get("/me").status_code == 401


def test_of_requests_that_race_to_spend_a_code_or_a_refresh_token_one_succeeds(
    server, player, press, provider
):
    app = register(server, player, redirect_uris=[CALLBACK])
    proof = {"redirect_uri": CALLBACK, "code_verifier": "v" * 64}
    url, _ = app.create_authorization_url(provider["authorization_endpoint"], **proof)
    code = dict(parse_qsl(urlsplit(press(url, "grant").headers["Location"]).query))["code"]

    def race(**fields):
        forms = [{"client_id": app.client_id, **fields}] * 8
        with server.client() as anyone, ThreadPoolExecutor(8) as threads:
            answers = [
                *threads.map(lambda form: anyone.post(provider["token_endpoint"], data=form), forms)
            ]
        assert sorted(answer.status_code for answer in answers) == [200] + [400] * 7
        return next(answer.json() for answer in answers if answer.is_success)

    tokens = race(grant_type="authorization_code", code=code, **proof)
    race(grant_type="refresh_token", refresh_token=tokens["refresh_token"])


def test_the_device_flow(server, player, press, provider):
    app = register(server, player)
    asked = {"client_id": app.client_id, "scope": "read play"}
    codes = app.request(
        "POST", provider["device_authorization_endpoint"], data=asked, withhold_token=True
    ).json()

    def poll():
        code = codes["device_code"]
        return app.fetch_token(
            provider["token_endpoint"], grant_type=DEVICE_GRANT, device_code=code
        )

    with pytest.raises(OAuthError, match="authorization_pending"):
        poll()
    press(codes["verification_uri_complete"], "confirm").raise_for_status()
    time.sleep(codes["interval"])
    assert poll()["scope"] == "read play"
    app.scope = None
    app.refresh_token(provider["token_endpoint"])
    assert app.get("/me").json()["name"] == "Olive"
