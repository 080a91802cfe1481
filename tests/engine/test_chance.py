"""The deal, done again from the words of docs/fairness.md with none of the engine's code."""

import hashlib
import hmac
from collections import Counter
from itertools import count
from pathlib import Path

import pytest

from games.engine.chance import Chance, commitment, new_seed
from games.engine.deal import deal
from games.engine.orders import default_orders
from games.engine.rules import choose_rules

SEED = bytes(range(32)).hex()
SALTS = ["pepper", "", "sél"]


def numbers(seed, salts):
    key = bytes.fromhex(seed)
    for salt in salts:
        key += len(salt.encode("utf-8")).to_bytes(4, "big") + salt.encode("utf-8")
    for counter in count():
        digest = hmac.new(key, counter.to_bytes(8, "big"), hashlib.sha256).digest()
        yield int.from_bytes(digest[:8], "big")


def below(stream, n):
    return next(x for x in stream if x < 2**64 - 2**64 % n) % n


def shuffled(stream, cards):
    for i in range(len(cards) - 1, 0, -1):
        j = below(stream, i + 1)
        cards[i], cards[j] = cards[j], cards[i]
    return cards


def classic_deal(seed, salts):
    stream, seats = numbers(seed, salts), len(salts)
    fours = "attack skip shuffle favor tabby calico siamese sphynx tuxedo"
    pile = shuffled(stream, sorted(fours.split() * 4 + ["see_the_future", "nope"] * 5))
    hands = [sorted([*pile[4 * seat : 4 * seat + 4], "defuse"]) for seat in range(seats)]
    aside = ["defuse"] * (6 - seats) + ["kitten"] * (seats - 1)
    return hands, shuffled(stream, pile[4 * seats :] + aside), below(stream, seats)


@pytest.mark.parametrize("salts", [SALTS, ["", ""], ["🐈" * 40] * 5])
def test_the_specification_gives_the_engines_deal(salts):
    table = deal(choose_rules(), Chance.seeded(SEED, salts), [default_orders()] * len(salts))
    assert (table.hands, table.deck, table.turn) == classic_deal(SEED, salts)


def test_the_worked_example_in_the_docs_is_right():
    page = (Path(__file__).parents[2] / "docs/fairness.md").read_text(encoding="utf-8")
    stream = numbers(SEED, SALTS)
    hands, deck, first = classic_deal(SEED, SALTS)
    quoted = [SEED, commitment(SEED), next(stream), next(stream), " ".join(hands[0])]
    for value in (*quoted, " ".join(deck[:5])):
        assert f"`{value}`" in page
    assert f"| first seat | `{first}` |" in page


def test_a_number_that_would_bias_the_result_is_passed_over():
    chance, stream, limit = Chance.seeded(SEED), numbers(SEED, []), 2**63 + 1
    assert [chance.below(limit) for _ in range(20)] == [below(stream, limit) for _ in range(20)]
    assert chance.counter > 20


def test_every_order_of_a_pile_is_about_as_likely():
    chance, orders = Chance.seeded(SEED), Counter()
    for _ in range(3000):
        chance.shuffle(cards := [1, 2, 3])
        orders[tuple(cards)] += 1
    assert len(orders) == 6
    assert all(440 < seen < 560 for seen in orders.values())


def test_salts_cannot_be_split_or_seated_another_way():
    splits = (["ab", "c"], ["a", "bc"], ["abc", ""], ["", "abc"])
    assert len({Chance.seeded(SEED, salts).below(2**60) for salts in splits}) == 4


def test_a_seed_is_fresh_and_its_commitment_is_the_hash_of_its_bytes():
    seed = new_seed()
    assert seed != new_seed()
    assert commitment(seed) == hashlib.sha256(bytes.fromhex(seed)).hexdigest()
