"""A game that only bots are playing does not run for ever."""

import pytest

from raspad.hosting.turns import judging
from tests.support.hosting import LocalSite

POWERS = ["Austria", "England", "France", "Germany", "Italy", "Russia", "Turkey"]


@pytest.mark.slow
def test_a_game_of_bots_pauses_again_after_it_is_resumed(tmp_path, monkeypatch):
    monkeypatch.setattr(judging, "YEARS_BETWEEN_PAUSES", 2)
    site = LocalSite(tmp_path)
    game = site.create(variant="classic", bots=POWERS, settings={"bot_level": "easy"})
    for year in (1903, 1905):
        for _ in range(6):
            site.wait(0)
        assert (game.state["phase"], game.state["paused"]) == (f"S{year}M", True)
        game.gm("resume")
