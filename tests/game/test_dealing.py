import random
from collections import Counter

import pytest

from raspad import RaspadError
from raspad.game.gm.dealing import deal

SEATS = ["PO", "UK", "RO", "YU"]


def deals(wishes, pinned=None, times=200):
    return [deal(SEATS, wishes, pinned or {}, random.Random(seed)) for seed in range(times)]


def test_rivals_for_a_seat_have_even_chances_and_the_loser_gets_a_second_wish():
    dealt = deals({"Ann": ["PO", "UK"], "Bob": ["PO", "RO"]})
    outcomes = Counter((seats["Ann"], seats["Bob"]) for seats in dealt)
    assert outcomes.keys() == {("PO", "RO"), ("UK", "PO")}
    assert min(outcomes.values()) > 75


def test_luck_never_takes_a_seat_that_someone_asked_for():
    dealt = deals({"Ann": ["PO"], "Bob": [], "Cy": ["PO", "UK"]}, pinned={"Di": "PO"})
    assert {(seats["Di"], seats["Cy"]) for seats in dealt} == {("PO", "UK")}
    assert {(seats["Ann"], seats["Bob"]) for seats in dealt} == {("RO", "YU"), ("YU", "RO")}


def test_a_pin_beats_a_wish_and_any_free_seat_can_be_drawn():
    dealt = deals({"Ann": ["PO"], "Bob": []}, pinned={"Ann": "YU"})
    assert {seats["Ann"] for seats in dealt} == {"YU"}
    assert {seats["Bob"] for seats in dealt} == {"PO", "UK", "RO"}


def test_a_seed_gives_the_same_deal_however_people_are_listed():
    assert deals({"Ann": ["PO"], "Bob": ["PO"], "Cy": []}) == deals({"Cy": [], "Bob": ["PO"], "Ann": ["PO"]})


@pytest.mark.parametrize(
    ("wishes", "pinned", "message"),
    [
        ({person: [] for person in "ABCD"}, {"E": "PO"}, "5 people for 4 seats"),
        ({}, {"Ann": "PO", "Bob": "PO"}, "PO is pinned to two people"),
        ({}, {"Ann": "XX"}, "'XX' is not a seat"),
    ],
)
def test_an_impossible_deal_is_refused(wishes, pinned, message):
    with pytest.raises(RaspadError, match=message):
        deal(SEATS, wishes, pinned, random.Random(0))
