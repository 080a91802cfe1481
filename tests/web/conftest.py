import pytest

from tests.web.acts import SAFE_DECK, as_guest, seat
from tests.web.dealer import Dealer


@pytest.fixture(scope="session")
def dealer(server):
    dealer = Dealer(server.data, server.database_url)
    yield dealer
    dealer.close()


@pytest.fixture
def ada(open_page):
    return as_guest(open_page(), "Ada")


@pytest.fixture
def bob(open_page):
    return as_guest(open_page(), "Bob")


@pytest.fixture
def set_table(dealer):
    """`set_table([ada, bob], ["skip", "nope"])` opens that position on each page."""

    def set_table(pages, hands, deck=SAFE_DECK, **settings):
        match_id = seat(pages, **settings)
        dealer.stack(match_id, hands, deck)
        for page in pages:
            page.goto(f"/m/{match_id}")
        return match_id

    return set_table
