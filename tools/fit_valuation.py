"""Fits the searcher's valuation to games that it plays against itself.

    python tools/fit_valuation.py play classic 14 games/      # adds to the games that are there
    python tools/fit_valuation.py play dissolution 52 games/
    python tools/fit_valuation.py fit games/                  # rewrites bots/search/weights.json

A ridge regression predicts a power's VP over the coming years from the features after each phase. It pulls towards
the weights that are there, so give a new feature a guess in weights.json first.

The features before the phase are in the regression too, and their weights are thrown away: so a weight says what a
change is worth, and not merely what strong powers look like. Favor changes too seldom for that. Instead each game
starts with its embassies scattered at random, so that no power owes its Favor to its strength.

Most of what follows a position is luck. So the VP to predict are partly the regression's own predictions for the
later positions, as in TD(λ), and the fit is repeated until they settle.
"""

import argparse
import json
import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

import raspad.bots.search
from raspad import Game
from raspad.bots import Searcher, View
from raspad.bots.search.valuation import Valuation, stage
from raspad.bots.simulation import play
from raspad.bots.strategist.outlook import Outlook
from raspad.judge.situation import Situation

WEIGHTS = Path(raspad.bots.search.__file__).with_name("weights.json")
EFFORT = 100
YEARS = 10
KEPT_PER_YEAR = 0.7  # how much the VP at a year's end count, against those of the year before
TRUST_IN_EVENTS = 0.65  # λ: how much what did follow counts, against what was predicted
ROUNDS = 20
RIDGE = 150  # an old weight counts for as much as this many positions that differ by 1 in its feature
RIDGE_BEFORE = 30
STEP = 0.5  # how far the weights move towards a fit: a search seeks out the positions where a fit is wrong
PINNED = 1e9
FOLDS = 5

CHOSEN = {"rivals"}  # a matter of policy, which is not fitted
SCATTERED = {"favor", "welcome", "prejudice"}
# A search would exploit a wrong sign. Each feature is a gain, unless it is listed here.
LOSSES = {
    *("open", "outnumbered", "covered", "besieged", "pressed", "watched", "exposed", "blocked", "unguarded"),
    *("tied_down", "forbidden", "disputed", "forestalled", "disbands", "rival_units", "neighbours", "menace"),
}
EITHER = {"fleets", "wings"}
LEAST = {"closeness": 0.1, "pull": 0.01}  # nothing else brings a distant unit to the front

Weights = dict[str, dict[str, float]]  # by stage


class Sample(NamedTuple):
    """One phase, as one power saw it."""

    stage: str
    before: Mapping[str, float]
    after: Mapping[str, float]
    scored: int | None = None  # its VP, if the phase ended a year


class Career(NamedTuple):
    """One power's phases in one game, in order."""

    game: int
    samples: Sequence[Sample]
    is_eliminated: bool = False


def new_game(variant: str, number: int) -> Game:
    """Start a game, with any embassies scattered over the whole Favor Map."""
    game = Game.new(variant)
    if not (favor_map := game.variant.favor_map):
        return game
    chance, players = random.Random(number), game.variant.players
    favor = {power: [] for power in players}
    for slice_ in favor_map.slices:
        spaces = sorted(space for space in favor_map.spaces if space.slice == slice_)
        spaces += [space for space in spaces if space.is_perimeter] * (len(players) // 2)
        for power, space in zip(players, chance.sample(spaces, len(players)), strict=True):
            favor[power].append(space)
    return Game.new(variant, game.position.to_dict() | {"embassies": favor})


def play_games(variant: str, count: int, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(count):
        path = folder / f"{variant}-{number}.json"
        if not path.exists():
            game = new_game(variant, number)
            play(game, dict.fromkeys(game.variant.players, Searcher(EFFORT)), YEARS, seed=f"fit/{number}")
            path.write_text(game.to_json(), encoding="utf-8")


def careers_in(game: Game, number: int) -> Iterator[Career]:
    positions = [*(step.position for step in game.history), game.position]
    settled = [Situation(game.variant, position) for position in positions if not position.phase.is_retreats]
    for power in settled[0].survivors():
        samples = [_sample(sit, later, power) for sit, later in pairwise(settled) if not sit.is_exile(power)]
        yield Career(number, samples, settled[-1].is_exile(power))


def _sample(sit: Situation, later: Situation, power: str) -> Sample:
    observer = Valuation(Outlook(View(power, sit, random.Random(0)))).observer
    before = {name: amount for name, amount in observer.features(sit).items() if name not in SCATTERED}
    vp = sit.vp[power]
    before |= {power: 1, "VP squared": vp**2 / 10, "winter": sit.phase.is_winter, "powers": len(sit.vp)}
    ends_a_year = sit.phase.is_movement and stage(sit).endswith("autumn")
    return Sample(stage(sit), before, observer.features(later), later.vp.get(power, 0) if ends_a_year else None)


class Regression:
    """The regression for one stage. `rows` picks its samples out of all."""

    def __init__(self, samples: Sequence[Sample], stage_name: str, old: Mapping[str, float]) -> None:
        self.rows = np.array([sample.stage == stage_name for sample in samples])
        own = [sample for sample in samples if sample.stage == stage_name]
        self.names = [name for name in old if name not in CHOSEN]
        earlier = sorted({name for sample in own for name in sample.before})
        self.x = np.array(
            [
                [*(each.after.get(name, 0) for name in self.names), *(each.before.get(name, 0) for name in earlier), 1]
                for each in own
            ]
        )
        self._old = np.array([old[name] for name in self.names] + [0.0] * (len(earlier) + 1))

    def solve(self, x: np.ndarray, y: np.ndarray, ridge: float = RIDGE) -> np.ndarray:
        penalty = np.full(x.shape[1], float(RIDGE_BEFORE))
        penalty[: len(self.names)], penalty[-1] = ridge, 0
        target, gram = self._old.copy(), x.T @ x
        while True:
            found = target + np.linalg.solve(gram + np.diag(penalty), x.T @ (y - x @ target))
            wrong = [at for at, name in enumerate(self.names) if penalty[at] < PINNED and _is_wrong(name, found[at])]
            if not wrong:
                return found
            target[wrong], penalty[wrong] = [LEAST.get(self.names[at], 0) for at in wrong], PINNED


def _is_wrong(name: str, weight: float) -> bool:
    return name not in EITHER and (weight > 0 if name in LOSSES else weight < LEAST.get(name, 0))


def futures(careers: Sequence[Career], predicted: np.ndarray) -> np.ndarray:
    """Return the VP that followed each sample. It is NaN where the game ended first."""
    found, at = np.empty(len(predicted)), len(predicted)
    for career in reversed(careers):
        future = 0.0 if career.is_eliminated else np.nan
        for sample in reversed(career.samples):
            at -= 1
            found[at] = future
            if np.isnan(future):
                future = predicted[at]
            future += (1 - TRUST_IN_EVENTS) * (predicted[at] - future)
            if sample.scored is not None:
                future += (1 - KEPT_PER_YEAR) * (sample.scored - future)
    return found


def fit(careers: Sequence[Career], old: Weights) -> Weights:
    """Return new weights for the stages that these careers show."""
    samples = [sample for career in careers for sample in career.samples]
    games = np.array([career.game for career in careers for _ in career.samples])
    stages = {name: Regression(samples, name, old[name]) for name in sorted({sample.stage for sample in samples})}
    predicted = np.array([sample.after["held"] for sample in samples], dtype=float)
    for _ in range(ROUNDS):
        y = futures(careers, predicted)
        for each in stages.values():
            known = ~np.isnan(y[each.rows])
            predicted[each.rows] = each.x @ each.solve(each.x[known], y[each.rows][known])
    new = {}
    for name, each in stages.items():
        known = ~np.isnan(y[each.rows])
        print(f"{name}: {known.sum()} samples from {len(set(games[each.rows]))} games")
        new[name] = old[name] | _conclude(each, each.x[known], y[each.rows][known], games[each.rows][known] % FOLDS)
    return new


def _conclude(regression: Regression, x: np.ndarray, y: np.ndarray, folds: np.ndarray) -> dict[str, float]:
    """Return the weights in VP. Print how well they predict other games, and how sure Favor's weights are."""
    names = regression.names
    for label, ridge in (("old", PINNED), ("new", RIDGE)):
        fits = np.array([regression.solve(x[folds != fold], y[folds != fold], ridge) for fold in range(FOLDS)])
        misses = y - (x * fits[folds]).sum(axis=1)
        print(f"  held-out error with the {label} weights: {np.sqrt(np.mean(misses**2)):.3f} VP")
    found = regression.solve(x, y)
    scale = found[names.index("held")]
    errors = np.sqrt(FOLDS - 1) * fits.std(axis=0)  # the jackknife's standard error
    for at, name in enumerate(names):
        if name in SCATTERED:
            print(f"  {name}: {found[at] / scale:.3f}, with a standard error of {errors[at] / scale:.3f}")
    return {name: round(float(weight / scale), 3) + 0.0 for name, weight in zip(names, found, strict=False)}


def fit_all(folder: Path) -> None:
    games = (Game.from_json(path.read_bytes()) for path in sorted(folder.glob("*.json")))
    careers = [career for number, game in enumerate(games) for career in careers_in(game, number)]
    weights = json.loads(WEIGHTS.read_bytes())
    for stage_name, fitted in fit(careers, weights).items():
        old = weights[stage_name]
        weights[stage_name] = {name: round(old[name] + STEP * (fitted[name] - old[name]), 3) for name in old}
    WEIGHTS.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    playing = commands.add_parser("play")
    playing.add_argument("variant")
    playing.add_argument("games", type=int)
    playing.add_argument("folder", type=Path)
    commands.add_parser("fit").add_argument("folder", type=Path)
    arguments = parser.parse_args()
    if arguments.command == "play":
        play_games(arguments.variant, arguments.games, arguments.folder)
    else:
        fit_all(arguments.folder)


if __name__ == "__main__":
    main()
