import pytest

from tests.moderation.desk import Quarrel, make_administrator, make_moderator


@pytest.fixture
def quarrel(db):
    return Quarrel()


@pytest.fixture
def moderator(db):
    return make_moderator("Mo")


@pytest.fixture
def administrator(db):
    return make_administrator("Root")
