"""Social sign-in, turned on by configuration. The other site is a second Kittens."""

import httpx
from django.test import Client

from tests.accounts.visits import Inputs, printed_code
from tests.fixtures.matches import Table
from tests.fixtures.players import make_guest

LOGIN = "/accounts/oidc/club/login/"


def test_a_guest_signs_up_through_another_site_and_keeps_their_match(server, guest, settings):
    match = Table(guest, make_guest("Bob")).id
    home = Client(headers={"host": "127.0.0.1"})
    home.force_login(guest)

    with httpx.Client(base_url=server.url, trust_env=False, verify=False, timeout=30) as club:

        def submit(url, **fields):
            return club.post(url, data=Inputs(club.get(url)).values | fields)

        submit("/accounts/signup/", name="Sunny", email="sunny@example.org")
        submit(
            "/accounts/confirm-email/", action="", code=printed_code(server, "sunny@example.org")
        )
        app = club.post(
            "/api/v1/apps",
            json={
                "name": "Home",
                "redirect_uris": [f"http://127.0.0.1{LOGIN}callback/"],
                "confidential": True,
            },
            headers={"X-CSRFToken": club.cookies["csrftoken"]},
        ).json()
        provider = {
            "provider_id": "club",
            "name": "The Club",
            "client_id": app["client_id"],
            "secret": app["client_secret"],
            "settings": {"server_url": server.url},
        }
        settings.SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": [provider]}}
        assert "The Club" in home.get("/accounts/login/").text
        back = submit(home.post(LOGIN).url, action="grant").headers["Location"]

    form = home.get(back).url
    fields = Inputs(home.get(form)).values
    assert fields["name"] == ["Gus"]
    home.post(form, fields | {"name": "Sunny G."})

    me = home.get("/api/v1/me").json()
    assert (me["name"], me["guest"], me["email"]) == ("Sunny G.", False, "sunny@example.org")
    assert home.get(f"/api/v1/matches/{match}").json()["you"]["seat"] == 0
