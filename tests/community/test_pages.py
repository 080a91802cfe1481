"""The pages as the server renders them."""

import pytest

from games.web.community.plot import plot
from tests.community.tables import accounts, finished
from tests.fixtures.players import make_account

pytestmark = pytest.mark.django_db


def test_a_name_is_text_on_the_leaderboard_and_the_profile(client):
    ada, bob = make_account('<i>"Ada"</i>'), make_account()
    finished(ada, bob, pace="live", visibility="public")
    for path in ("/leaderboard", f"/players/{ada.id}", f"/players/{bob.id}"):
        html = client.get(path).text
        assert "&lt;i&gt;&quot;Ada" in html
        assert "<i>" not in html


def test_a_profile_shows_private_matches_only_to_its_player(client):
    ada, bob = accounts(2)
    link = f"/m/{finished(ada, bob).id}"
    assert link not in client.get(f"/players/{ada.id}").text
    client.force_login(ada)
    assert link in client.get(f"/players/{ada.id}").text


def test_a_player_is_found_by_name_or_the_page_says_not(client, account):
    assert client.get("/players?name=+ADA").url == f"/players/{account.id}"
    for name in ("", "nobody", "%00"):
        assert "No account has that name" in client.get(f"/players?name={name}", follow=True).text


def test_a_bad_address_gets_an_error_page(client, account):
    for query in ("pace=slow", "cursor=x", f"cursor={'9' * 5000}", "cursor=%00"):
        assert client.get(f"/leaderboard?{query}").status_code == 400
    assert client.get(f"/players/{account.id}?cursor=x").status_code == 400


def test_a_plot_fits_between_round_numbers_even_when_flat():
    assert plot([1000, 1075, 975]) == (950, 1100, "0.0,66.7 50.0,16.7 100.0,83.3")
    assert plot([1000, 1000]) == (950, 1050, "0.0,50.0 100.0,50.0")


def test_statements(client, django_assert_num_queries):
    ada, bob = accounts(2)
    finished(ada, bob, pace="live", visibility="public")
    for path, count in (("/quick", 0), ("/leaderboard", 1), (f"/players/{ada.id}", 8)):
        with django_assert_num_queries(count):
            assert client.get(path).status_code == 200
