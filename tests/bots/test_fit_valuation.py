import random
import runpy

import numpy as np
import pytest

from raspad import Game
from raspad.bots import Strategist
from raspad.bots.search.valuation import fitted_weights
from raspad.bots.simulation import play
from tests.support.files import ROOT

TOOL = runpy.run_path(str(ROOT / "tools" / "fit_valuation.py"))
Career, Sample = TOOL["Career"], TOOL["Sample"]


def test_the_fit_finds_planted_weights_and_keeps_each_sign():
    chance, careers = random.Random(0), []
    for number in range(4_000):
        after = {name: chance.uniform(0, 6) for name in ("held", "free", "open")}
        future = after["held"] + 0.9 * after["free"] + 0.5 * after["open"] + chance.gauss(0, 1)
        careers.append(Career(number, [Sample("spring", {}, after), Sample("autumn", {}, {"held": 0}, future)], True))
    old = {"held": 1, "free": 0.6, "open": -0.5}
    weights = TOOL["fit"](careers, {"spring": old, "autumn": old})["spring"]
    assert weights["free"] == pytest.approx(0.9, abs=0.06)
    assert weights["open"] == 0


def test_a_future_stays_within_its_career_and_is_unknown_where_the_game_stopped():
    year = [Sample("spring", {}, {}), Sample("autumn", {}, {}, scored=5)]
    fallen = [Sample("spring", {}, {}), Sample("autumn", {}, {}, scored=0)]
    futures = TOOL["futures"]([Career(0, fallen, True), Career(0, year * 2)], np.array([0, 0, 5, 5, 5, 5.0]))
    assert list(futures) == pytest.approx([0, 0, 5, 5, 5, np.nan], nan_ok=True)


def test_each_game_scatters_the_embassies_afresh():
    assert len({TOOL["new_game"]("dissolution", number).position.embassies for number in range(3)}) == 3


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["classic", "dissolution"])
def test_every_feature_that_a_game_shows_has_a_weight(variant):
    game = Game.new(variant)
    play(game, dict.fromkeys(game.variant.players, Strategist()), 6)
    samples = [sample for career in TOOL["careers_in"](game, 0) for sample in career.samples]
    assert len({sample.stage for sample in samples}) == 2
    for sample in samples:
        assert {name for name, amount in sample.after.items() if amount} <= fitted_weights()[sample.stage].keys()
