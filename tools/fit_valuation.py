"""Fits the searcher's valuation to games that it plays against itself.

    python tools/fit_valuation.py play classic 40 games/      # adds to the games that are there
    python tools/fit_valuation.py play dissolution 25 games/
    python tools/fit_valuation.py fit games/                  # rewrites bots/search/weights.json

A ridge regression predicts a power's VP over the next years from the features after each movement phase. The
features before that phase are in the regression too, and their weights are thrown away: so a weight says what a
change is worth, and not merely what strong powers look like. The ridge pulls towards the guesses in `prior`; games
with votes are slow and so are fewer, and their guesses first take on what the plain games have taught.
"""

import argparse
import json
import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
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
EFFORT = 120
YEARS = 11
HORIZON = (0.45, 0.35, 0.2)  # how much its VP count at the end of each coming year
RIDGE = 250  # a guess counts for as much as this many positions that differ by 1 in its feature
RIDGE_BEFORE = 30
LEAST_SHARE = 0.4  # of its guess that a weight keeps: a search would exploit a wrong sign
PINNED = 1e9
FOLDS = 5
CHOSEN = ("rivals",)  # a matter of policy, which is not fitted

STANDING = {"held": 1, "blocked": -0.5, "rivals": -1, "rival_units": -0.08}
PLACING = {"pull": 0.1, "closeness": 0.4, "airlifts": 0.1, "favor": 0.1}
DANGERS = {"open": -0.55, "outnumbered": -0.4, "covered": -0.12, "besieged": -0.4, "pressed": -0.12, "watched": -0.03}
PROSPECTS = {
    "free": 0.6,
    "outnumbering": 0.5,
    "contested": 0.2,
    "minor_besieging": 0.55,
    "minor_watching": 0.3,
    "besieging": 0.5,
    "pressing": 0.18,
    "watching": 0.04,
    "second_choice": 0.05,
}
WITH_VOTES = {"watched": -0.06, "pressed": -0.15, "watching": 0.08, "pressing": 0.22, "backed": 0.15, "exposed": -0.12}
AUTUMN_DISCOUNT = 0.55  # a threat then takes a year to come true


class Sample(NamedTuple):
    game: int
    before: Mapping[str, float]
    after: Mapping[str, float]
    future_vp: float


def prior(stage_name: str) -> dict[str, float]:
    has_votes = stage_name.startswith("votes")
    threats = DANGERS | PROSPECTS | (WITH_VOTES if has_votes else {})
    unit = 0.6 if has_votes else 0.35
    if stage_name.endswith("spring"):
        return STANDING | PLACING | threats | {"taking": 0.85, "invaded": 0.3, "units": unit}
    threats = {name: weight * AUTUMN_DISCOUNT for name, weight in threats.items()}
    return STANDING | PLACING | threats | {"units": unit * 0.6, "builds": unit * 1.3, "disbands": -unit * 1.3}


def play_games(variant: str, count: int, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(count):
        path = folder / f"{variant}-{number}.json"
        if not path.exists():
            game = Game.new(variant)
            play(game, dict.fromkeys(game.variant.players, Searcher(EFFORT)), YEARS, seed=f"fit/{number}")
            path.write_text(game.to_json(), encoding="utf-8")


def samples_of(game: Game, number: int) -> Iterator[tuple[str, Sample]]:
    positions = [*(step.position for step in game.history), game.position]
    settled = [Situation(game.variant, position) for position in positions if not position.phase.is_retreats]
    for index, sit in enumerate(settled[:-1]):
        if not sit.phase.is_movement:
            continue
        springs = [later for later in settled[index + 1 :] if later.phase == later.phase.spring(later.phase.year)]
        if stage(sit).endswith("autumn"):
            springs = springs[1:]  # this year's VP are known already
        if game.outcome:
            springs += [settled[-1]] * len(HORIZON)
        if len(springs) < len(HORIZON):
            return
        for power in sit.survivors():
            observer = Valuation(Outlook(View(power, sit, random.Random(0)))).observer
            future = sum(share * later.vp.get(power, 0) for share, later in zip(HORIZON, springs, strict=False))
            yield stage(sit), Sample(number, observer.features(sit), observer.features(settled[index + 1]), future)


def fit(stage_name: str, samples: Sequence[Sample], lessons: Mapping[str, float]) -> dict[str, float]:
    first_guesses = prior(stage_name)
    guesses = {name: guess + lessons.get(name, 0) for name, guess in first_guesses.items()}
    names = [name for name in guesses if name not in CHOSEN]
    earlier = sorted({name for sample in samples for name in sample.before})
    x = np.array(
        [
            [*(sample.after.get(name, 0) for name in names), *(sample.before.get(name, 0) for name in earlier), 1]
            for sample in samples
        ]
    )
    y = np.array([sample.future_vp for sample in samples])
    floors = np.array([LEAST_SHARE * first_guesses[name] for name in names])
    centre = np.array([guesses[name] for name in names] + [0] * (len(earlier) + 1))

    def solve(rows: np.ndarray, ridge: float) -> np.ndarray:
        penalty = np.array([ridge] * len(names) + [RIDGE_BEFORE] * len(earlier) + [0], dtype=float)
        target = centre.copy()
        while True:
            normal = x[rows].T @ x[rows] + np.diag(penalty)
            found = target + np.linalg.solve(normal, x[rows].T @ (y[rows] - x[rows] @ target))
            too_small = [at for at, floor in enumerate(floors) if found[at] / floor < 1 and penalty[at] < PINNED]
            if not too_small:
                return found
            target[too_small], penalty[too_small] = floors[too_small], PINNED

    def error_on_other_games(ridge: float) -> float:
        folds = np.array([sample.game % FOLDS for sample in samples])
        misses = [y[folds == fold] - x[folds == fold] @ solve(folds != fold, ridge) for fold in range(FOLDS)]
        return float(np.sqrt(np.mean(np.concatenate(misses) ** 2)))

    guessed, fitted = error_on_other_games(PINNED), error_on_other_games(RIDGE)
    print(f"{stage_name}: {len(samples)} samples; held-out error {guessed:.3f} VP guessed, {fitted:.3f} fitted")
    weights = dict(zip(names, solve(np.full(len(samples), True), RIDGE), strict=False))
    scale = weights["held"]  # so that worth is in VP
    return first_guesses | {name: round(float(weight / scale), 3) for name, weight in weights.items()}


def fit_all(folder: Path) -> None:
    by_stage = defaultdict(list)
    for number, path in enumerate(sorted(folder.glob("*.json"))):
        for stage_name, sample in samples_of(Game.from_json(path.read_bytes()), number):
            by_stage[stage_name].append(sample)
    weights = json.loads(WEIGHTS.read_bytes())
    for season in ("spring", "autumn"):
        plain, votes = f"plain {season}", f"votes {season}"
        if plain in by_stage:
            weights[plain] = fit(plain, by_stage[plain], {})
        if votes in by_stage:
            lessons = {name: weights[plain][name] - guess for name, guess in prior(plain).items()}
            weights[votes] = fit(votes, by_stage[votes], lessons)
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
