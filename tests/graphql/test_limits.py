import pytest

from games.graphql import limits
from games.models import Match
from tests.fixtures.graphql import SCHEMA, ask, everything, post, refusal

pytestmark = pytest.mark.django_db


def aliased(count, field):
    return " ".join(f"a{number}: {field}" for number in range(count))


def doubling_fragments(levels):
    spreads = "".join(
        f"fragment F{n} on Query {{ ...F{n + 1} ...F{n + 1} }}" for n in range(levels)
    )
    return f"{{ ...F0 }} {spreads} fragment F{levels} on Query {{ __typename }}"


TOO_MUCH = {
    "at most 100 aliases": f"{{ {aliased(101, '__typename')} }}",
    "most 100 aliases": "{ cards { ...F } myMatches { __typename } x: cards { ...F } } "
    f"fragment F on CardInfo {{ {aliased(50, 'id')} }}",
    "at most 10 mutations": f"mutation {{ {aliased(11, 'createMatch { match { id } }')} }}",
    "levels of fields": f'{{ __type(name: "Match") {"{ ofType " * 19} {{ name }} {"}" * 19} }}',
    "levels of fragments": f"{'{ ... ' * 22} {{ __typename }} {'}' * 22}",
    "nested too deeply": f"{{ match(id: {'[' * 1400}{']' * 1400}) {{ id }} }}",
    "at most 3000 tokens": f"{{ {'id ' * 3000} }}",
    "repeats `cards`": f"{{ {'cards(theme: DOGS) { id } ' * 40} }}",
    "repeats `...`": doubling_fragments(18),
    "fields and fragment spreads": f"{{ {' '.join(f'f{n} {{ ...F }}' for n in range(80))} }} "
    f"fragment F on Match {{ {' '.join(f'g{n}' for n in range(80))} }}",
    "once for each type": f"""{{ {aliased(90, 'events(match: "1") { nodes { at text } }')} }}""",
    "the most is 100000": f"{{ {aliased(20, 'myMatches(first: 200) { nodes { id } }')} }}",
    "Ask for fewer fields": f"subscription {{ myMatchesChanged {{ snapshot {{ matches {{ "
    f"{aliased(60, 'seats { name cards }')} }} }} }} }}",
    "most is 100000": f"{{ __schema {{ {aliased(3, 'types { name }')} }} }}",
}


@pytest.mark.parametrize("complaint", TOO_MUCH)
def test_too_much_is_refused_before_anything_runs(guest, complaint, django_assert_num_queries):
    # Only the token is looked up.
    with django_assert_num_queries(1):
        answer = post(guest, TOO_MUCH[complaint]).json()
    (error,) = answer.pop("errors")
    assert (answer, error["extensions"]["code"]) == ({}, "too_complex")
    assert complaint in error["message"]


def test_the_limits_themselves_are_allowed(guest):
    assert len(post(guest, f"{{ {aliased(100, 'cards { id name }')} }}").json()["data"]) == 100
    post(guest, f"mutation {{ {aliased(10, 'createMatch { match { id } }')} }}")
    assert Match.objects.count() == 10


def test_the_largest_page_may_have_every_field(guest):
    assert ask(guest, f"{{ myMatches(first: 200) {{ nodes {everything('Match')} }} }}")


def test_the_cost_follows_a_page_size_in_a_variable(guest):
    query = f"query($n: Int) {{ {aliased(20, 'myMatches(first: $n) { nodes { id } }')} }}"
    assert "errors" not in post(guest, query, n=10).json()
    assert refusal(guest, query, n=200)["code"] == "too_complex"


def test_every_page_is_counted_by_its_size():
    paged = [f for f in SCHEMA.query_type.fields.values() if str(f.type).endswith("Connection")]
    assert paged
    assert all(isinstance(field.args["first"].default_value, int) for field in paged)


def test_a_body_over_64_kib_is_refused():
    response = post(None, "{ __typename }" + " " * 66_000)
    assert response.status_code == 413
    assert response.json()["errors"][0]["extensions"] == {"code": "too_large"}


def test_requests_that_run_nothing_are_rate_limited_too(settings, guest):
    settings.KITTENS_RATE_SCALE = 2.5 / limits.REQUESTS.count
    responses = [post(guest, "{ nonsense }") for _ in range(3)]
    assert [each.status_code for each in responses] == [200, 200, 429]
    assert int(responses[-1]["Retry-After"]) > 0


def test_an_operations_own_rate_limit_answers_429(settings):
    create = 'mutation { createGuest(name: "Ada") { token } }'
    settings.KITTENS_RATE_SCALE = 0.1
    response = next(r for _ in range(50) if (r := post(None, create)).status_code != 200)
    (error,) = response.json()["errors"]
    assert response.status_code == 429
    assert "guests" in error["message"]
    assert error["extensions"] == {
        "code": "rate_limited",
        "retryAfter": int(response["Retry-After"]),
    }
