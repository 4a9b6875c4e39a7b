import random
from itertools import pairwise, product
from string import ascii_lowercase, ascii_uppercase

import pytest

from raspad.bots import Strategist, View
from raspad.bots.strategist.commitments import Commitments
from raspad.bots.strategist.operations import Operations
from raspad.bots.strategist.outlook import Outlook
from raspad.bots.strategist.pull import CENTERS_IN_SIGHT, Pull
from raspad.bots.strategist.reach import MOST_CONVOY_LINKS, Reach
from raspad.judge.situation import Situation
from raspad.model.board import Board, Border, Passage, Province, Terrain
from raspad.model.units import ARMY
from tests.support.dense import crowded_game

POSITIONS = list(product(["dissolution", "classic"], range(3)))


@pytest.mark.parametrize(("variant", "seed"), POSITIONS)
def test_earlier_plans_for_a_position_change_no_later_one(variant, seed):
    game = crowded_game(seed, variant)
    for power, number in product(game.variant.players[:4], range(3)):
        unseen = Situation(game.variant, game.position)
        plans = [Strategist().orders(View(power, sit, random.Random(number))) for sit in (game.situation, unseen)]
        assert plans[0] == plans[1]


@pytest.mark.parametrize(("variant", "seed"), POSITIONS)
def test_operations_are_those_found_by_working_everything_out_again(variant, seed):
    game = crowded_game(seed, variant)
    for power in game.variant.players:
        quick, slow = (Commitments(Outlook(View(power, game.situation, random.Random(seed)))) for _ in range(2))
        Operations(quick).mount()
        operations = Operations(slow)
        while True:
            operations._by_center = {}
            goals = [goal for goal in operations._goals if goal.center not in slow.claimed]
            rated = [(goal.worth_of(each), each) for goal in goals for each in operations._operations(goal.center)]
            worth, best = max(rated, key=lambda pair: pair[0], default=(0, None))
            if worth <= 0:
                break
            slow.add(best.orders)
        assert quick.submission() == slow.submission()


@pytest.mark.parametrize(("variant", "seed"), POSITIONS)
def test_no_short_convoy_is_left_out_of_an_armys_landings(variant, seed):
    game = crowded_game(seed, variant)
    sit, found = game.situation, 0
    for power in game.variant.players:
        reach = Reach(sit, power)
        armies = [at for at, unit in reach.units.items() if unit.kind == ARMY]
        for army, target in product(armies, sit.board.steps[ARMY]):
            path = sit.network.route(army, target, reach.links)
            if path and len(path) <= MOST_CONVOY_LINKS and target != army:
                found += 1
                assert all(target in reach.bears_on[at] for at in (army, *path))
                assert target in reach.landings[army]
    assert found


def test_a_unit_far_behind_the_front_is_still_drawn_to_it():
    road = ["".join(letters) for letters in product(ascii_uppercase, ascii_lowercase)][: 3 * CENTERS_IN_SIGHT]
    board = Board.of(
        [Province(at, at, Terrain.INLAND, vp=1) for at in road],
        [Border(*ends, Passage.ARMY) for ends in pairwise(road)],
    )
    pull = Pull(board, {road[-1]: 1.0})
    assert 0 < pull.on(ARMY, road[0]) < pull.on(ARMY, road[1])
