import pytest

from tests.fixtures.players import make_account
from tests.fixtures.receivers import send_reminders


@pytest.fixture
def ada(clock):
    return make_account("Ada", "ada@example.org")


@pytest.fixture
def bob(clock):
    return make_account("Bob", "bob@example.org")


@pytest.fixture
def later(clock):
    """`later(minutes=5)` moves the clock on, and lets the workers do what is then due."""

    def later(**delta):
        clock.advance(**delta)
        send_reminders()

    return later
