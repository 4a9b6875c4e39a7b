import os
import pickle
import random
import subprocess
import sys

import pytest

from raspad import Game, RaspadError
from raspad.bots import RandomBot, Searcher, Strategist, View, order_for
from raspad.bots.search.rivals import spread
from raspad.bots.simulation import play
from raspad.judge.votes.budget import pay
from raspad.model.orders import Build, Convoy, Hold, Move, Retreat, Support
from raspad.model.vote import Vote

QUICK = Searcher(effort=40)
CAREFUL = Searcher(effort=300)


def seat(game, power, seed=0):
    return View(power, game.situation, random.Random(seed))


def classic(phase, units, centers, **more):
    return Game.new("classic", {"phase": phase, "units": units, "centers": centers, **more})


def assert_all_counts(game, power, back):
    assert back.kept and not any(line.fault for line in back.lines), back
    assert all(ballot.counted == ballot.line.points for ballot in pay(game.situation, power, back.lines)), back


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variant", "rules"),
    [
        ("dissolution", {}),
        ("dissolution-1", {}),
        ("classic", {}),
        ("classic", {"players": 2}),
        ("classic", {"players": 5}),
        ("armed-neutrals", {}),
    ],
)
def test_every_order_is_legal_and_every_vote_counts(variant, rules):
    game = Game.new(variant, rules=rules, seed=1)
    while len(game.history) < 12 and not game.outcome:
        for number, power in enumerate(game.awaited, start=len(game.history)):
            if number % 4:
                order_for(game, power, Strategist() if number % 2 else RandomBot(), 1)
            else:
                assert_all_counts(game, power, order_for(game, power, QUICK, 1))
        game.judge()


@pytest.mark.slow
def test_a_seed_repeats_in_any_process():
    script = (
        "from raspad import Game; from raspad.bots import Searcher, Strategist\n"
        "from raspad.bots.simulation import play\n"
        "game = Game.new()\n"
        "play(game, dict.fromkeys(game.variant.players, Strategist()) | {'UK': Searcher(80)}, 2, seed=5)\n"
        "print([step.filed['UK'].text for step in game.history if 'UK' in step.filed])"
    )
    runs = [
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed}, text=True)
        for seed in "12"
    ]
    assert runs[0] == runs[1] and "Kyv" in runs[0]


def test_a_saved_game_gets_the_same_plan():
    game = Game.new()
    play(game, dict.fromkeys(game.variant.players, Strategist()), 2)
    twin, bot = Game.from_json(game.to_json()), pickle.loads(pickle.dumps(QUICK))
    assert QUICK.deliberate(seat(game, "PA")) == bot.deliberate(seat(twin, "PA"))


@pytest.mark.parametrize("effort", [0, -3, 2.5, "800"])
def test_an_effort_is_a_count(effort):
    with pytest.raises(RaspadError, match="whole number"):
        Searcher(effort)


@pytest.mark.slow
def test_it_outgrows_the_strategist_in_the_same_seats():
    def vp_with(bot):
        total = 0
        for power in Game.new("classic").variant.players:
            game = Game.new("classic")
            play(game, dict.fromkeys(game.variant.players, Strategist()) | {power: bot}, 4)
            total += game.situation.vp.get(power, 0)
        return total

    assert vp_with(Searcher(200)) > vp_with(Strategist()) + 5


def test_it_cuts_the_support_that_would_stop_its_attack():
    game = classic(
        "F1905M",
        {"France": ["A Bur", "A Ruh", "A Gal"], "Germany": ["A Mun", "A Boh"]},
        {"France": ["Par", "Mar", "Bre"], "Germany": ["Mun", "Vie", "Bud", "War", "Rum", "Bel", "Hol", "Kie"]},
    )
    given = {"Germany": [Hold("Mun"), Support("Boh", "Mun")]}
    plan = CAREFUL.deliberate(seat(game, "France"), given, kept_empty=["Vie", "Bud", "War", "Rum", "Bel", "Hol", "Kie"])
    assert Move("Gal", "Boh") in plan.orders
    assert game.after({"France": plan.orders, **given}).position.units["Mun"].power == "France"


@pytest.mark.parametrize(("leader", "prize"), [("Germany", "Mun"), ("Italy", "Mar")])
def test_it_turns_on_a_runaway_leader(leader, prize):
    far = "StP Mos War Sev Rum Bul Con Ank Smy Gre Ser Bud Vie Nwy".split()
    centers = {"France": ["Bre", "Par", "Bel"], "Germany": ["Mun"], "Italy": ["Mar"]}
    centers[leader] += far
    game = classic("F1905M", {"France": ["A Bur"]}, centers)
    assert CAREFUL.orders(seat(game, "France")) == [Move("Bur", prize)]


def test_it_leans_against_the_power_that_it_is_asked_to():
    game = classic("F1905M", {"France": ["A Bur"]}, {"France": ["Par", "Bel"], "Germany": ["Mun"], "Italy": ["Mar"]})
    for power, prize in (("Germany", "Mun"), ("Italy", "Mar")):
        assert CAREFUL.deliberate(seat(game, "France"), against=power).orders == [Move("Bur", prize)]


def test_a_promised_support_is_used_and_has_a_price():
    game = classic(
        "F1905M",
        {"France": ["A Bur"], "Germany": ["A Mun"], "Italy": ["A Tyr"]},
        {"France": ["Par", "Mar", "Bel"], "Germany": ["Mun"], "Italy": ["Ven"]},
    )
    alone = CAREFUL.deliberate(seat(game, "France"), {"Germany": [Hold("Mun")], "Italy": [Hold("Tyr")]})
    helped = CAREFUL.deliberate(
        seat(game, "France"), {"Germany": [Hold("Mun")], "Italy": [Support("Tyr", "Bur", "Mun")]}
    )
    assert helped.orders == [Move("Bur", "Mun")]
    assert helped.worth > alone.worth + 0.5


def test_it_boards_a_promised_convoy():
    game = classic(
        "F1905M", {"England": ["A Lon"], "Germany": ["F Nth"]}, {"England": ["Lon", "Edi"], "Germany": ["Kie"]}
    )
    given = {"Germany": [Convoy("Nth", "Lon", "Bel")]}
    plan = CAREFUL.deliberate(seat(game, "England"), given)
    assert game.after({"England": plan.orders, **given}).position.centers["Bel"] == "England"


def test_its_own_promises_are_kept_whatever_they_cost():
    game = Game.new()
    promised = [Hold("Gda"), Vote(1, Hold("Pra"))]
    orders = CAREFUL.deliberate(seat(game, "PO"), {"PO": promised}, kept_empty=["Ols", "Blr"]).orders
    assert Hold("Gda") in orders
    assert any(isinstance(order, Vote) and order.order == Hold("Pra") for order in orders)
    assert not any(isinstance(order, Move) and order.target in ("Ols", "Blr", "Pra", "Bra") for order in orders)
    assert_all_counts(game, "PO", game.check(orders, "PO"))


def test_it_retreats_into_a_centre_unless_it_promised_not_to():
    game = classic(
        "F1905R",
        {"Germany": ["A Bur"]},
        {"France": ["Par"], "Germany": ["Mun"]},
        dislodged={"France": {"A Bur": ["Bel", "Gas", "Pic"]}},
    )
    assert QUICK.orders(seat(game, "France")) == [Retreat("Bur", "Bel")]
    (other,) = QUICK.deliberate(seat(game, "France"), kept_empty=["Bel"]).orders
    assert other.to in ("Gas", "Pic")


def test_it_builds_where_it_is_threatened():
    game = classic(
        "W1905A",
        {"France": ["A Bel", "A Hol", "F Nth"], "Italy": ["A Pie"]},
        {"France": ["Par", "Mar", "Bel", "Hol"], "Italy": ["Ven"]},
    )
    (build,) = CAREFUL.orders(seat(game, "France"))
    assert isinstance(build, Build) and build.at == "Mar"


def test_draws_follow_the_shares():
    assert sorted(spread([(0,), (1,), (2,)], [4, 1, 3], 8, random.Random(1))) == [(0,)] * 4 + [(1,)] + [(2,)] * 3


@pytest.mark.parametrize("part", ["A War H", Vote(1, "A Pra H"), Vote(0, Hold("Pra")), None])
def test_a_given_order_is_a_value(part):
    with pytest.raises(RaspadError, match="takes order values"):
        QUICK.deliberate(seat(Game.new(), "PO"), {"PO": [part]})
