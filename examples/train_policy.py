"""Learn an opening for France against random players, by the cross-entropy method. Needs the extra `rl`.

python examples/train_policy.py [GENERATIONS]
"""

import sys

import numpy as np

from raspad.env import OrderType, parallel_env

LEARNER = "France"
POPULATION, ELITE, TRIALS = 16, 4, 20
env = parallel_env("classic", years=2, width=64)
VP, OWNED = env.board_columns.index("vp"), env.board_columns.index(f"owner {LEARNER}")
ROW_OF_PLACE = np.array([env.provinces.index(place.partition("/")[0]) for place in env.places])


def act(weights, observation, chance):
    """Each unit takes its best order. An order's score depends on its type, and on whether it aims at a prize."""
    board, orders = observation["board"], observation["orders"]
    types, targets = orders[..., 0], ROW_OF_PLACE[orders[..., 2]]
    is_prize = (board[:, VP] > 0) & (board[:, OWNED] == 0)
    scores = weights[types, is_prize[targets].astype(int)] + chance.gumbel(size=types.shape)
    return np.where(np.stack(observation["action_mask"]), scores, -np.inf).argmax(axis=1)


def episode(weights, seed):
    """The learner's share. With no weights, every legal order is as likely as any other."""
    chance, untrained = np.random.default_rng(seed), np.zeros_like(weights)
    observations, _ = env.reset(seed=seed)
    share = 0.0
    while LEARNER in env.agents:
        actions = {
            agent: act(weights if agent == LEARNER else untrained, observations[agent], chance) for agent in env.agents
        }
        observations, rewards, *_ = env.step(actions)
        share += rewards[LEARNER]
    return share


def train(generations):
    chance = np.random.default_rng(0)
    mean, spread = np.zeros((len(OrderType), 2)), 4.0
    for generation in range(generations):
        population = chance.normal(mean, spread, (POPULATION, *mean.shape))
        shares = [episode(weights, seed=generation) for weights in population]
        elite = population[np.argsort(shares)[-ELITE:]]
        mean, spread = elite.mean(axis=0), elite.std(axis=0) + 1
    return mean


if __name__ == "__main__":
    trained = train(int(sys.argv[1]) if len(sys.argv) > 1 else 10)
    for name, weights in (("untrained", np.zeros_like(trained)), ("trained", trained)):
        print(f"{name}: {np.mean([episode(weights, seed=1000 + trial) for trial in range(TRIALS)]):.3f}")
