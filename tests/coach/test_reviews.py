import pytest
from django.db import connections

from games.bots.hard.memory import Memory
from games.coach import work
from games.coach.analysis import weighing
from games.coach.analysis.imagining import Position
from games.coach.analysis.review import describe
from games.coach.models import Review
from games.models import Step
from games.operations import coach
from tests.engine.position import position
from tests.fixtures.matches import Table, api
from tests.fixtures.players import make_guest
from tests.fixtures.service import wait_until

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _few_tables(monkeypatch):
    monkeypatch.setattr(weighing, "ROUNDS", ((6, 3), (2, 8)))


def resigned(**settings):
    table = Table(2, **settings)
    table.call(0, "POST", "/resign")
    return table


def status(table, who=0, method="GET"):
    return table.call(who, method, "/review")["status"]


def test_a_player_asks_for_a_review_and_the_worker_writes_it():
    table = Table(1, bots=["hard"]).play_out()
    empty = {"seat": 0, "points": [], "totals": None, "mistakes": []}
    assert table.call(0, "GET", "/review") == {"status": "none", **empty}
    assert table.call(0, "POST", "/review", expect=202) == {"status": "waiting", **empty}
    work.review_next()

    review = table.call(0, "GET", "/review")
    coach.Review(data=review).is_valid(raise_exception=True)
    first, *_, last = review["points"]
    assert review["status"] == "ready"
    assert 0.2 < first["chance"] < 0.8
    assert last["chance"] == (table.view()["seats"][0]["place"] == 1)
    assert sum(review["totals"].values()) == pytest.approx(last["chance"] - first["chance"])
    assert table.call(0, "POST", "/review") == review


def test_each_seat_has_its_own_review_and_resigning_is_a_choice():
    table = resigned()
    assert [status(table, 0, "POST"), status(table, 1)] == ["waiting", "none"]
    status(table, 1, "POST")
    work.review_next()
    assert [status(table, 0), status(table, 1)] == ["ready", "waiting"]
    work.review_next()
    loser, winner = (table.call(who, "GET", "/review")["totals"] for who in (0, 1))
    assert loser["choice"] < 0 == loser["rivals"]
    assert winner["rivals"] > 0 == winner["choice"]


@pytest.mark.parametrize(
    ("before", "played", "better", "text"),
    [
        (
            lambda table: table,
            {"type": "draw"},
            {"type": "play", "cards": ["favor"], "target": 1},
            "You drew a card. In your place, the coach played Favour on Bob.",
        ),
        (
            lambda table: table.play(0, "skip").lay(1, "favor", target=0),
            {"type": "pass"},
            {"type": "nope"},
            "Bob played Favour on you. You passed. In your place, the coach played Nope.",
        ),
        (
            lambda table: table.play(0, "skip").play(1, "favor", target=0),
            {"type": "give", "card": "nope"},
            {"type": "give", "card": "favor"},
            "You gave Nope to Bob. In your place, the coach gave Favour to Bob.",
        ),
        (
            lambda table: table.draw(0),
            {"type": "bury", "position": 1},
            {"type": "bury", "position": 0},
            "You buried the Explosive Dog under one card. "
            "In your place, the coach buried the Explosive Dog on top.",
        ),
    ],
)
def test_a_mistake_is_told_in_the_names_and_theme_of_the_match(before, played, better, text):
    laid = before(position(hands=["defuse favor nope skip", "favor tabby"], deck="kitten tabby"))
    memory = Memory(0, 2, laid.table.rules)
    mistake = describe(
        3, weighing.Disagreement(Position(laid.table, memory, memory), played, better)
    )
    table = resigned(rules={"preset": "party"})
    findings = {"points": [], "totals": None, "mistakes": [mistake]}
    Review.objects.create(match_id=table.id, seat=0, status="ready", findings=findings)
    [told] = table.call(0, "GET", "/review")["mistakes"]
    assert (told["text"], told["played"], told["better"]) == (text, played, better)
    coach.Mistake(data=told).is_valid(raise_exception=True)


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_there_is_no_review_during_a_match_even_for_a_seat_that_is_out(method):
    table = Table(3)
    table.call(0, "POST", "/resign")
    for who in (0, 1):
        assert table.call(who, method, "/review", expect=409)["code"] == "wrong_status"
    assert not Review.objects.exists()


@pytest.mark.parametrize(("visibility", "refusal"), [("private", 404), ("public", 403)])
def test_only_a_player_of_the_match_has_a_review(visibility, refusal):
    path = f"matches/{resigned(visibility=visibility).id}/review"
    for method in ("GET", "POST"):
        api(make_guest(), method, path, expect=refusal)
        api(None, method, path, expect=401)


def test_only_new_reviews_count_against_the_limit(settings):
    first = resigned()
    second = Table(*first.players)
    second.call(0, "POST", "/resign")
    settings.KITTENS_RATE_SCALE = 0.05
    assert status(first, 0, "POST") == status(first, 0, "POST") == "waiting"
    assert second.call(0, "POST", "/review", expect=429)["code"] == "rate_limited"


def test_a_review_that_raises_fails_holds_up_no_other_and_can_be_asked_again():
    broken, sound = resigned(), resigned()
    last = Step.objects.filter(match=broken.id, version=broken.game.version)
    move = last.get().move
    last.update(move={"type": "nope"})
    for table in (broken, sound):
        status(table, 0, "POST")
    for _ in range(work.MOST_ATTEMPTS + 2):
        work.review_next()
    assert [status(broken), status(sound)] == ["failed", "ready"]

    last.update(move=move)
    assert status(broken, 0, "POST") == "waiting"
    work.review_next()
    assert status(broken) == "ready"


def test_a_worker_leaves_the_queue_alone_until_the_one_that_reviews_is_gone():
    table = resigned()
    status(table, 0, "POST")
    other = connections.create_connection("default")
    with other.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [work.LOCK])
    work.review_next()
    assert status(table) == "waiting"
    other.close()
    wait_until(lambda: work.review_next() or status(table) == "ready")


def test_the_statements_are_few(django_assert_num_queries):
    table = resigned()
    with django_assert_num_queries(8):
        status(table, 0, "POST")
    with django_assert_num_queries(3):
        status(table)
