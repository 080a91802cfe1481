"""The guards hold for every operation in the table, those added later included."""

import re
from datetime import timedelta
from uuid import uuid4

import pytest
from django.test import Client
from django.utils import timezone

from accounts.tokens import SCOPES, issue_token
from games.operations.registry import all_operations
from tests.accounts.test_access import oauth_token

pytestmark = pytest.mark.django_db


def refusals(client, operations, **headers):
    """The code that each operation answers an empty request with, by its name."""
    codes = {}
    for operation in operations:
        path = re.sub("<uuid:.*?>", str(uuid4()), operation.path)
        path = re.sub("<.*?>", "1", path)
        answer = client.generic(operation.method, f"/api/v1/{path}", headers=headers)
        codes[operation.name] = answer.json()["code"] if answer.status_code >= 400 else None
    return codes


def test_no_token_acts_outside_its_scopes(client, account):
    for scope in {operation.needs for operation in all_operations()}:
        token = issue_token(account, scopes=SCOPES.keys() - {scope})
        needing = [operation for operation in all_operations() if operation.needs == scope]
        assert {*refusals(client, needing, authorization=f"Bearer {token}").values()} == {
            "missing_scope"
        }


def test_a_read_token_changes_nothing(client, account):
    token = issue_token(account, scopes=["read"])
    changes = [operation for operation in all_operations() if operation.method != "GET"]
    assert {*refusals(client, changes, authorization=f"Bearer {token}").values()} == {
        "missing_scope"
    }


def test_no_app_can_end_the_account_or_take_its_data(client, account):
    token = oauth_token(account, scopes=SCOPES)
    wanted = [each for each in all_operations() if each.name in ("deleteMe", "exportMe")]
    codes = refusals(client, wanted, authorization=f"Bearer {token}")
    assert codes == {"deleteMe": "missing_scope", "exportMe": "missing_scope"}


def test_a_cookie_alone_changes_nothing_and_another_origin_reads_nothing(account):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(account)
    changes = [operation for operation in all_operations() if operation.method != "GET"]
    assert {*refusals(browser, changes).values()} == {"csrf_failed"}
    codes = refusals(browser, all_operations(), origin="https://elsewhere.example")
    assert {*codes.values()} == {"csrf_failed"}


def test_a_suspended_player_is_refused_all_but_the_way_out(client, account):
    account.suspended_until = timezone.now() + timedelta(days=1)
    account.save()
    closed = [operation for operation in all_operations() if not operation.while_suspended]
    assert {*refusals(client, closed, **account.headers).values()} == {"suspended"}
    assert {"me", "exportMe", "deleteMe", "revokeToken"}.isdisjoint(each.name for each in closed)
