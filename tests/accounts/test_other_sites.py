"""Social sign-in, turned on by configuration. The other site is a second Kittens."""

import json

import httpx

from tests.accounts.test_oauth_flows import Inputs
from tests.fixtures.service import Service


def test_a_guest_signs_up_through_another_site_and_keeps_their_match(server, tmp_path):
    member = server.adduser("Sunny")
    home = Service(tmp_path, "--workers", "1")
    # Cookies are kept by host, whatever the port.
    url = f"http://localhost:{home.port}"
    with server.client(member.token) as api:
        callback = f"{url}/accounts/oidc/club/login/callback/"
        fields = {"name": "Home", "redirect_uris": [callback], "confidential": True}
        app = api.post("/apps", json=fields).json()
    club = {
        "provider_id": "club",
        "name": "The Club",
        "client_id": app["client_id"],
        "secret": app["client_secret"],
        "settings": {"server_url": server.url},
    }
    home.environment |= {
        "KITTENS_URL": url,
        "KITTENS_SOCIAL_PROVIDERS": json.dumps({"openid_connect": {"APPS": [club]}}),
    }

    with home, httpx.Client(trust_env=False, timeout=30, follow_redirects=True) as browser:

        def submit(page, **fields):
            return browser.post(page.url, data=Inputs(page).values | fields)

        with home.guest("Gus") as guest:
            match = guest.post("/matches", json={}).json()
            submit(browser.get(guest.post("/me/link").json()["url"]))
        browser.get(member.link)
        assert "The Club" in browser.get(f"{url}/accounts/login/").text

        consent = submit(browser.get(f"{url}/accounts/oidc/club/login/"))
        form = submit(consent, action="grant")
        assert Inputs(form).values["name"] == ["Gus"]
        submit(form, name="Sunny G.")

        me = browser.get(f"{url}/api/v1/me").json()
        assert (me["name"], me["guest"], me["email"]) == ("Sunny G.", False, member.email)
        assert browser.get(f"{url}/api/v1/matches/{match['id']}").json()["you"]["seat"] == 0
