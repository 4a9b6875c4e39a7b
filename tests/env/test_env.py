import subprocess
import sys

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from pettingzoo.test import parallel_api_test, parallel_seed_test

from raspad import Build, GameOverError, Move, RaspadError, Retreat, Support, Vote
from raspad.env import OrderType, parallel_env
from tests.support.files import ROOT


def nothing(env):
    return np.zeros(env.action_space(env.agents[0]).shape, int)


def give(env, observation, action, at, type_, target, origin=None):
    """Finds an order by its description, as a policy would."""
    row = env.provinces.index(at) if at in env.provinces else len(env.provinces) + env.slices.index(at[0])
    table = observation["orders"][row]
    matches = (table[:, 0] == type_) & (table[:, 2] == env.places.index(target))
    if origin:
        matches &= table[:, 1] == env.places.index(origin)
    (action[row],) = np.flatnonzero(matches)
    return action


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("variant", ["dissolution", "classic"])
def test_pettingzoos_own_tests(variant):
    parallel_api_test(parallel_env(variant, years=1), num_cycles=100)
    parallel_seed_test(lambda: parallel_env(variant, years=1), num_cycles=10)


@pytest.mark.parametrize(
    ("variant", "rules"),
    [("dissolution", {}), ("dissolution-1", {}), ("armed-neutrals", {}), ("classic", {"players": 2})],
)
def test_observations_lie_in_their_spaces_and_masks_offer_only_legal_orders(variant, rules):
    env, chance = parallel_env(variant, years=1, rules=rules), np.random.default_rng(0)
    observations, infos = env.reset(seed=0)
    while env.agents:
        assert not any(info["left_out"] for info in infos.values())
        actions = {}
        for agent in env.agents:
            mask = observations[agent]["action_mask"]
            actions[agent] = np.array([chance.choice(np.flatnonzero(entry)) for entry in mask])
            back = env.game.check(env.orders(agent, actions[agent]), agent)
            assert [line for line in back.lines if line.fault] == []
        observations, rewards, _, _, infos = env.step(actions)
        assert all(env.observation_space(agent).contains(seen) for agent, seen in observations.items())
    assert sum(rewards[seat[0]] for seat in env.game.variant.sides(env.game.position.phase)) == pytest.approx(1)


@pytest.mark.slow
@pytest.mark.parametrize("far", [False, True])
def test_the_masks_offer_every_choice_and_vote_unless_a_row_is_too_narrow(far):
    env = parallel_env(far_convoys=far)
    seen = env.reset()[0]["PO"]
    rows = len(seen["orders"])
    offered = sum(int(entry.sum()) - 1 for entry in seen["action_mask"][:rows])
    lists = [
        *env.game.choices("PO", relevant=not far).values(),
        *env.game.vote_choices("PO", relevant=not far).values(),
    ]
    assert offered == sum(map(len, lists)) == np.count_nonzero(seen["orders"][..., 0])
    assert parallel_env(width=2, far_convoys=far).reset()[1]["PO"]["left_out"] == offered - len(lists)


def test_a_vote_counts_and_nobody_sees_it():
    def after(points, order_type, target, origin):
        env = parallel_env(position={"units": {"PO": ["A War", "A Gda"], "minor": ["A Aus", "A Pra"]}})
        seen = env.reset()[0]["PO"]
        action = give(env, seen, nothing(env), "War", OrderType.MOVE, "Pra")
        give(env, seen, action, "Aus", order_type, target, origin)
        action[len(seen["orders"]) :][:points] = 1 + env.provinces.index("Aus")
        return env.orders("PO", action), env.step({"PO": action}), env.game.position.units["Pra"].power

    orders, two_points, holder = after(2, OrderType.SUPPORT_MOVE, "Pra", "War")
    assert orders == [Move("War", "Pra"), Vote(2, Support("Aus", "War", "Pra"))] and holder == "PO"
    assert data_equivalence(two_points, after(1, OrderType.SUPPORT_MOVE, "Pra", "War")[1])
    assert after(0, OrderType.SUPPORT_MOVE, "Pra", "War")[2] != "PO"


def test_a_retreat_and_a_build():
    position = {
        "phase": "F1901R",
        "units": {"Italy": ["A Tri"]},
        "dislodged": {"Austria": {"A Tri": ["Ser"]}},
    }
    env = parallel_env("classic", position=position)
    seen = env.reset()[0]["Austria"]
    assert seen["board"][env.provinces.index("Tri"), env.board_columns.index("dislodged Austria")] == 1
    action = give(env, seen, nothing(env), "Tri", OrderType.RETREAT, "Ser")
    assert env.orders("Austria", action) == [Retreat("Tri", "Ser")]
    seen = env.step({"Austria": action})[0]["Russia"]
    action = give(env, seen, nothing(env), "StP", OrderType.BUILD_FLEET, "StP/nc")
    assert env.orders("Russia", action) == [Build("F", "StP/nc")]
    board = env.step({"Russia": action})[0]["Italy"]["board"]
    marked = {env.board_columns[column] for column in np.flatnonzero(board[env.provinces.index("StP")])}
    assert {"unit Russia", "unit F", "unit /nc", "owner Russia"} <= marked and "unit /sc" not in marked


def test_an_embassy_moves():
    env = parallel_env(position={"phase": "W1992A", "embassies": {"PO": ["N1q"]}})
    seen = env.reset()[0]["PO"]
    powers = env.step({"PO": give(env, seen, nothing(env), "N1q", OrderType.MOVE, "N2n")})[0]["UK"]["powers"]
    poland = dict(zip(env.power_columns, powers[env.players.index("PO")], strict=True))
    assert (poland["embassy N1q"], poland["embassy N2n"], poland["favor N"]) == (0, 1, pytest.approx(0.4))


def test_agents_leave_when_eliminated_and_when_the_game_is_won():
    position = {"phase": "F1901M", "units": {"Italy": ["A Tri"]}, "centers": {"Austria": ["Tri"], "Italy": ["Rom"]}}
    env = parallel_env("classic", position=position)
    env.reset()
    _, rewards, terminations, _, _ = env.step({})
    assert env.agents == ["Italy"] and terminations["Austria"] and not any(rewards.values())
    env = parallel_env("classic", position=position, rules={"victory": 2})
    env.reset()
    _, rewards, terminations, truncations, _ = env.step({})
    assert rewards["Italy"] == sum(rewards.values()) == 1 and all(terminations.values())
    assert not any(truncations.values())
    with pytest.raises(GameOverError, match="reset"):
        env.step({})


def test_a_masked_out_entry_is_no_order_and_a_misshapen_action_is_refused():
    env = parallel_env("classic")
    env.reset()
    assert env.orders("Italy", nothing(env) + 127) == env.orders("Italy", nothing(env) - 1) == []
    with pytest.raises(RaspadError, match=r"integers of shape \(75,\)"):
        env.step({"Italy": [1, 2]})
    with pytest.raises(RaspadError, match="not an agent"):
        env.step({"Spain": nothing(env)})
    assert env.game.phase == "S1901M"


def test_a_missing_extra_is_named():
    script = "import sys; sys.modules['pettingzoo'] = None; import raspad.env"
    assert (
        "pip install '.[rl]'" in subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    )


@pytest.mark.slow
def test_the_example_learns():
    example = ROOT / "examples" / "train_policy.py"
    said = subprocess.run([sys.executable, example, "2"], capture_output=True, text=True, check=True).stdout
    untrained, trained = (float(line.split()[1]) for line in said.splitlines())
    assert trained > untrained
