import json

import pytest
from django.test import Client

from games.models import Match
from tests.fixtures.graphql import refusal

pytestmark = pytest.mark.django_db

CREATE = {"query": "mutation { createMatch { match { id } } }"}


def outcome(response):
    return response.status_code, response.json()["errors"][0]["extensions"]["code"]


@pytest.mark.parametrize(
    ("query", "variables", "complaint"),
    [
        ("{ cards {", {}, "Syntax Error"),
        ("{ cards { colour } }", {}, "Cannot query field 'colour'"),
        ("{ ...F } fragment F on Query { ...F }", {}, "within itself"),
        ("query A { __typename } query B { __typename }", {}, "operation name"),
        ("query($t: Theme) { cards(theme: $t) { id } }", {"t": "dogs"}, "'DOGS'"),
        ("query($t: Theme) { cards(theme: $t) { id } }", {"t": "\ud800"}, "does not exist"),
        ("query($b: Boolean = true) { __typename @skip(if: $b) }", {"b": None}, "must not be null"),
        ('query($id: ID = "1") { match(id: $id) { id } }', {"id": None}, "must not be null"),
        ("mutation($n: String!) { createGuest(name: $n) { token } }", {"n": "\ud800"}, "name: "),
        ("subscription { matchNeedsMe { match { id } } }", {}, "WebSocket"),
        ("subscription { matchNeedsMe @skip(if: true) { __typename } }", {}, "its only field"),
        ("subscription { matchNeedsMe @skip { __typename } }", {}, "Argument 'if'"),
    ],
)
def test_a_faulty_request_is_told_why(query, variables, complaint):
    refused = refusal(None, query, **variables)
    assert refused["code"] == "invalid"
    assert complaint in refused["message"]


@pytest.mark.parametrize("body", [" ", "[]", json.dumps([CREATE]), "[" * 5000, b"\xff", "null"])
def test_a_body_that_is_not_one_request_is_a_400(body):
    assert outcome(Client().post("/graphql", body, "application/json")) == (400, "invalid")


def test_a_bad_token_is_a_401():
    response = Client().get("/graphql?query={cards{id}}", headers={"Authorization": "Bearer no"})
    assert outcome(response) == (401, "unauthorized")


def test_a_cookie_needs_json_by_post_from_this_site_with_the_csrf_token(guest):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(guest)
    browser.get("/graphql", headers={"Accept": "text/html"})
    csrf = {"X-CSRFToken": browser.cookies["csrftoken"].value}

    def send(content_type="application/json", **headers):
        return browser.post("/graphql", json.dumps(CREATE), content_type, headers=headers)

    assert outcome(send()) == (403, "csrf_failed")
    assert outcome(send(**csrf, Origin="https://example.org")) == (403, "csrf_failed")
    assert outcome(send("text/plain", **csrf)) == (415, "unsupported_media_type")
    assert outcome(browser.get("/graphql", CREATE)) == (405, "method_not_allowed")
    assert not Match.objects.exists()
    assert send(**csrf).json()["data"]["createMatch"]["match"]["id"] == str(Match.objects.get().id)
