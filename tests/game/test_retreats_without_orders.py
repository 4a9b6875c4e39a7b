"""Retreats that are sent ahead with no orders are ignored in civil disorder, and the player is told in time."""

import pytest

from raspad import Game
from tests.support.hosting import LocalSite

RETREAT = "A Ven R Pie"


def warns(warnings):
    return any("civil disorder" in warning for warning in warnings)


@pytest.mark.parametrize(
    ("texts", "is_strict", "is_lost"),
    [
        ([RETREAT], True, True),
        ([RETREAT], False, False),
        ([f"All hold\n{RETREAT}"], True, False),
        (["A Rom H", RETREAT], True, False),
    ],
)
def test_the_read_back_warns_exactly_when_the_unit_would_be_lost(texts, is_strict, is_lost):
    game = Game.new("classic", rules={"strict_disorder": is_strict})
    game.edit("add Austria A Tyr")
    game.submit("A Tyr - Ven\nF Tri S A Tyr - Ven", "Austria")
    read_backs = [game.submit(text, "Italy") for text in texts]
    assert warns(read_backs[-1].warnings["Italy"]) == is_lost
    game.judge()
    assert game.position.phase.is_retreats != is_lost


def test_the_page_warns_until_the_player_is_ready(tmp_path):
    game = LocalSite(tmp_path).create(variant="classic")
    game.order("Italy", RETREAT)
    assert warns(game.call("Italy", "GET", "/orders/Italy/sheet")["warnings"])
    game.call("Italy", "PUT", "/ready/Italy", {"phase": "S1901M", "ready": True})
    assert not warns(game.call("Italy", "GET", "/orders/Italy/sheet")["warnings"])
