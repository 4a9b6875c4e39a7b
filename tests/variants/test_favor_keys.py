"""Favor starts, extra DP, move limits and Prejudice as keys: whatever depends on them follows them."""

import re

import pytest

from raspad import Game
from raspad.advice.facts.embassies import embassy_card
from raspad.bots import RandomBot, Searcher, Strategist, order_for
from raspad.lessons.course import lessons_for
from raspad.model.errors import VariantError
from raspad.model.favor_map import Space
from raspad.model.orders import Move
from raspad.variants import load_variant
from raspad.variants.oversights import oversights
from tests.support.files import ROOT
from tests.support.variant_keys import variant_with

WINTER = {"phase": "W1992A"}


def starting_at(power, favor):
    return f"powers.{power}.embassies = []\npowers.{power}.favor = {{ {favor} }}\n"


def test_values_take_the_first_hexes_that_nobody_names():
    variant = variant_with(
        starting_at("EG", "R = 0, N = 2, U = 5, I = 1, B = 3") + starting_at("ET", "N = 2, U = 5, I = 0, B = 0, R = 0")
    )
    assert variant.powers["EG"].embassies == ("N2o", "U5a", "I1r", "B3g", "R0z")
    assert variant.powers["ET"].embassies == ("N2n", "U5b", "I0z", "B0z", "R0z")


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        (starting_at("PO", "N = 1, U = 1, I = 1, B = 1"), "powers.PO.favor.R: is missing"),
        (
            starting_at("PO", "N = 6, U = 0, I = 0, B = 0, R = 0"),
            "powers.PO.favor.N: must be a whole number from 0 to 5, not 6",
        ),
        (starting_at("PO", "N = 0, U = 0, I = 0, B = 0, R = 0, X = 1"), "powers.PO.favor: unknown slice 'X'"),
        (
            starting_at("EG", "N = 1, U = 0, I = 0, B = 0, R = 0"),
            "powers.EG.favor.N: only 6 players can have Favor 1 in one slice",
        ),
        ("powers.PO.favor = { N = 1 }", "powers.PO.favor: give either favor or embassies, not both"),
        ("favor.moves_after_kick = 4", "favor.moves_after_kick: must be at most 3, which is the limit without a kick"),
        ("favor.start = 'randm'", "favor.start: must be 'usual' or 'random', not 'randm'; did you mean random?"),
    ],
)
def test_one_slip_is_one_fault(keys, fault):
    with pytest.raises(VariantError) as refusal:
        variant_with(keys)
    assert refusal.value.faults == (f"variant.toml: {fault}",)


def test_a_random_start_is_drawn_for_each_game_and_kept_in_its_file():
    variant = variant_with("favor.start = 'random'")
    first, again, other = (Game.new(variant, seed=seed) for seed in (1, 1, 2))
    assert first.position == again.position != other.position
    assert first.position.embassies == Game.new(favor="random", seed=1).position.embassies
    assert Game.from_json(first.to_json()).position == first.position
    assert Game.new(variant, other.position).position == other.position


def test_a_warning_and_a_card_give_the_variants_limit():
    game = Game.new(variant_with("favor = { moves = 1, prejudice = false }"), WINTER)
    assert "at most 1 embassy may move (§11.5.4)" in str(game.check(["E U2m - U3g", "E I1s - I2k"], "PO"))
    card = str(embassy_card(game.situation, game.variant.favor_map, "PO", Space("U2m")))
    assert "1 of this power's embassies may move" in card
    assert "Prejudice" not in card


def test_no_move_is_offered_under_a_limit_of_none():
    game = Game.new(variant_with("favor.moves = 0"), WINTER)
    offered = [order for orders in game.legal_orders("PO").values() for order in orders]
    assert offered
    assert not any(" - " in order and " S " not in order for order in map(str, offered))


def test_the_lesson_on_favor_is_offered_only_under_its_own_rules():
    assert "favor" in [lesson.id for lesson in lessons_for(load_variant("dissolution"))]
    assert "favor" not in [lesson.id for lesson in lessons_for(variant_with("favor.moves = 1"))]


@pytest.mark.parametrize("bot", [RandomBot, Strategist, pytest.param(Searcher, marks=pytest.mark.slow)])
@pytest.mark.parametrize("limit", [0, 1])
def test_bots_keep_to_the_limit(bot, limit):
    game = Game.new(variant_with(f"favor.moves = {limit}"), WINTER)
    moves = []
    for power in ("PO", "EG", "UK"):
        lines = order_for(game, power, bot(), seed=1).lines
        assert not any(line.fault for line in lines)
        moves.append(sum(isinstance(line.order, Move) for line in lines))
    assert max(moves) == limit


def test_the_manuals_example():
    manual = (ROOT / "docs" / "variants.md").read_text(encoding="utf-8")
    (keys,) = re.findall(r"## Changing Favor and DP.*?```toml\n(.*?)```", manual, re.DOTALL)
    sit = Game.new(variant_with(f"{keys}embassies = []")).situation
    assert [sit.favor("PO", slice_) for slice_ in "NUIBR"] == [3, 2, 1, 1, 0]
    assert sit.allotment("PO") == 3
    assert oversights(sit.variant) == []


@pytest.mark.slow
def test_the_environment_draws_a_start_for_each_seed_and_has_room_for_extra_dp():
    from raspad.env import parallel_env

    env = parallel_env(variant_with("favor.start = 'random'\npowers.EG.extra_dp = 4"))
    starts = []
    for seed in (1, 2, 1):
        observations, _ = env.reset(seed)
        assert env.observation_space("EG").contains(observations["EG"])
        starts.append(env.game.position)
    assert starts[0] == starts[2] != starts[1]
