import random
import runpy

import pytest

from raspad import Game
from raspad.bots import Strategist
from raspad.bots.search.valuation import fitted_weights
from raspad.bots.simulation import play
from tests.support.files import ROOT

TOOL = runpy.run_path(str(ROOT / "tools" / "fit_valuation.py"))


def test_the_fit_finds_planted_weights_and_keeps_each_sign():
    chance, samples = random.Random(0), []
    for number in range(4_000):
        after = {name: chance.uniform(0, 6) for name in ("held", "free", "open")}
        future = after["held"] + 0.9 * after["free"] + 0.5 * after["open"] + chance.gauss(0, 1)
        samples.append(TOOL["Sample"](number, {}, after, future))
    weights = TOOL["fit"]("plain spring", samples, {})
    assert weights["free"] == pytest.approx(0.9, abs=0.06)  # it was guessed to be 0.6
    assert weights["open"] < 0


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["classic", "dissolution"])
def test_every_feature_that_a_game_shows_has_a_weight(variant):
    game = Game.new(variant)
    play(game, dict.fromkeys(game.variant.players, Strategist()), 6)
    samples = list(TOOL["samples_of"](game, 0))
    assert len({stage for stage, _ in samples}) == 2
    for stage, sample in samples:
        assert {name for name, amount in sample.after.items() if amount} <= fitted_weights()[stage].keys()
