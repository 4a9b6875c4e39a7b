"""The DP that a read-back says are left for each neutral unit."""

import random

import pytest

from raspad import Game
from raspad.judge.choices import votable_units
from raspad.judge.votes.budget import budget_after
from raspad.web.api.sheets import read_back_reply


@pytest.mark.parametrize("rules", [{}, {"overspend": "forfeit"}])
def test_the_room_on_a_unit_is_what_the_other_votes_leave_whatever_was_asked_before(rules):
    game = Game.new(rules=rules)
    sit = game.situation
    rng = random.Random(0)
    neutrals = sorted(unit.label for unit in sit.units.values() if unit.neutral)
    for _ in range(40):
        power = rng.choice(["PO", "UK"])
        votes = [f"{rng.randint(1, 2)}: {label} H" for label in rng.choices(neutrals, k=rng.randint(0, 3))]
        back = game.check("\n".join(["All hold", *votes]), power)
        expected = {}
        for unit in votable_units(sit, power):
            others = [line for line in back.kept[power] if not (line.points and line.order.at == unit.province)]
            expected[unit.label] = budget_after(sit, power, others).room_for(unit)
        assert read_back_reply(sit, power, back)["dp"]["room"] == expected
