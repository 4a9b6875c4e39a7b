"""Checks a study's method, for the table in docs/benchmarks.md. All its games are strategists'.

    python bench/study_method.py null [--pool N] [--years N]
    python bench/study_method.py home [--variant V] [--studies N] [--years N]

`null` counts the studies of two identical sides that report a finding. The same seeds would give both sides the same
games, so each study deals different games to its two sides, from one pool of games of Dissolution.
`home` gives one power an extra home centre, with an army in it, and prints what each of several studies finds.
"""

import argparse
import random
import time

from raspad import Game
from raspad.bots.simulation.differences import ALPHA, PairedDifferences, real_among
from raspad.bots.simulation.run import Run, Setting
from raspad.model.frozen import thaw
from raspad.study import StudyBuilder
from raspad.variants import build_variant, load_variant

PAIRS = 20
NULL_STUDIES = 1000
EXTRA_HOMES = {"classic": ("Italy", "Apu"), "dissolution": ("PO", "Lvi")}


def null_studies(size: int, years: int) -> None:
    pool = [played["a"] for played in Run({"a": Setting("dissolution")}, size, years=years).play()]
    starts = dict.fromkeys("ab", Game.new("dissolution"))
    print(f"{size} games of at most {years} years, of which {sum(bool(game.ending.winner) for game in pool)} were won")
    for pairs, studies in ((PAIRS, NULL_STUDIES), (size // 2, NULL_STUDIES // 5)):
        quiet, uncorrected = [], []
        for seed in range(studies):
            games = random.Random(seed).sample(pool, 2 * pairs)
            paired = PairedDifferences(starts["a"].variant.players)
            for a, b in zip(games[:pairs], games[pairs:], strict=True):
                paired.add(a.ending, b.ending)
            p_values = {figure: paired.p_value(figure) for figure in paired.sums}
            quiet.append(not real_among(p_values))
            uncorrected.append(min(p_values.values()) > ALPHA)
        print(
            f"{pairs} pairs: no finding in {sum(quiet[:20])} of the first 20 studies, and {sum(quiet)} of {studies};",
            f"without Holm's correction, {sum(uncorrected)}",
        )


def home_studies(variant: str, studies: int, years: int) -> None:
    power, province = EXTRA_HOMES[variant]
    data = thaw(load_variant(variant).data)
    data["board"]["provinces"][province]["vp"] = load_variant(variant).rules.vp_per_unit
    data["powers"][power]["homes"].append(province)
    data["powers"][power]["units"].append(f"A {province}")
    for seed in range(studies):
        run = Run({"a": Setting(variant), "b": Setting(build_variant(data))}, PAIRS, seed=seed, years=years)
        builder = StudyBuilder(run.starts, seed=seed, years=years, bots="strategist")
        for played in run.play():
            builder.add(played)
        study = builder.study()
        print(f"Seed {seed}: {study.headline}")
        for finding in (*study.findings, *study.unsettled[:1]):
            print(f"  {finding.text} {finding.why}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("check", choices=["null", "home"])
    parser.add_argument("--pool", type=int, default=100, help="games to deal from; at least 40")
    parser.add_argument("--variant", choices=list(EXTRA_HOMES), default="classic")
    parser.add_argument("--studies", type=int, default=3, help="for `home`")
    parser.add_argument("--years", type=int)
    options = parser.parse_args()
    if options.check == "null":
        null_studies(options.pool, options.years or 8)
    else:
        home_studies(options.variant, options.studies, options.years or 3)
    print(f"{time.process_time():.0f} s of CPU")


if __name__ == "__main__":
    main()
