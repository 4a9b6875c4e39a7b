"""The three lines that greet a power's new player."""

from raspad import Game
from raspad.advice.welcome import welcome


def test_a_power_is_told_its_forces_its_means_and_its_neighbours_nearest_first():
    assert welcome(Game.new().situation, "IR") == [
        "You start with 3 armies and 3 centres, worth 5 of the 27 VP that win.",
        "You have 4 DP a turn for votes. Your Favor is best with India; you have none with the US and Israel.",
        "Your neighbours are Kazakhstan, Pakistan, Saudi Arabia, Egypt and Ukraine.",
    ]


def test_classic_has_no_word_of_votes_or_favor():
    assert welcome(Game.new("classic").situation, "England") == [
        "You start with 1 army, 2 fleets and 3 centres. It takes 18 centres to win.",
        "Your centres: Edinburgh, Liverpool and London.",
        "Your neighbours are France, Germany and Russia.",
    ]


def test_the_numbers_are_those_of_the_house_rules():
    assert "4 of the 20 VP" in welcome(Game.new(rules={"victory": 20}).situation, "PO")[0]


def test_whoever_takes_over_hears_of_the_present_even_if_nothing_is_left():
    position = {"phase": "S1905M", "units": {"Turkey": ["F Con"]}, "centers": {"Turkey": ["Con"], "England": ["Lon"]}}
    sit = Game.new("classic", position).situation
    forces, _, neighbours = welcome(sit, "England")
    assert forces == "You have no units and 1 centre. It takes 18 centres to win."
    assert neighbours == "Your neighbour is Turkey."
    assert welcome(sit, "Italy")[1:] == ["You have nothing to order.", "No deadline waits for you."]


def test_an_exile_hears_what_is_left_to_it():
    position = {"phase": "S1995M", "units": {"PO": ["A War"]}, "centers": {"PO": ["War"]}}
    assert welcome(Game.new(position=position).situation, "RO") == [
        "You have no centres left, so you cannot win, vote on a draw or share in one.",
        "You may still vote with 1 DP each Spring and Autumn.",
        "No deadline waits for you.",
    ]
