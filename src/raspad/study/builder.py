"""Builds a study from a stream of games, and from a second kind of bot's games that check it."""

from collections.abc import Mapping

from raspad.bots.simulation.differences import ALPHA, Figure
from raspad.bots.simulation.facts import GameFacts
from raspad.bots.simulation.results import SimulationResults
from raspad.game import Game
from raspad.model.errors import RaspadError
from raspad.model.frozen import EMPTY
from raspad.study import balance, comparison
from raspad.study.bot_figures import bot_table, has_model
from raspad.study.changes import Start, changes_between, headings
from raspad.study.evidence import Evidence, real_figures, second_opinion, unsettled
from raspad.study.examples import ExamplePicker
from raspad.study.totals import SideTotals
from raspad.study.types import Finding, Side, Study
from raspad.study.wording import counted

METHOD = (
    f"A figure is called real only if it passes Holm's correction for the number of figures, which leaves at most a "
    f"{ALPHA:.0%} risk that any of them is chance. The games that would settle the rest are for an effect of the size "
    "seen so far; a smaller one needs more. The centres named as reasons are those that moved most, with no "
    "allowance for their number. These are figures about bots, not people."
)
MODEL_PLAYED = "A language model played, so these figures describe its play, and not the balance of the board."
NOTHING_TESTED = "No power's results are tested. These are figures about bots, not people."


class _Games:
    """All the games of one kind of bot."""

    def __init__(self, starts: Mapping[str, Start]) -> None:
        self.totals = {key: SideTotals(start) for key, start in starts.items()}
        sides = self.totals.values()
        self.analysis = comparison.Comparison(*sides) if len(sides) == 2 else balance.Balance(*sides)

    @property
    def count(self) -> int:
        return self.totals["a"].games

    def add(self, played: Mapping[str, GameFacts]) -> None:
        for key, totals in self.totals.items():
            totals.add(played[key])
        if isinstance(self.analysis, comparison.Comparison):
            self.analysis.paired.add(played["a"].ending, played["b"].ending)
        else:
            self.analysis.add(played["a"].ending)


class StudyBuilder:
    """Takes games one at a time, in memory that does not grow with their number.

    `starts` has side "a", or sides "a" and "b". The bots are given by name, for the study's sentences.
    """

    def __init__(
        self,
        starts: Mapping[str, Game],
        *,
        seed: int,
        years: int,
        bots: str,
        challenger: str | None = None,
        check_bots: str | None = None,
    ) -> None:
        self._starts = {key: Start(game.variant, game.position) for key, game in sorted(starts.items())}
        self._seed, self._years, self._bots, self._challenger = seed, years, bots, challenger
        self._check_bots = check_bots or "second"
        self._games, self._check = _Games(self._starts), _Games(self._starts)
        self._pickers = {key: ExamplePicker(start.variant) for key, start in self._starts.items()}

    def add(self, played: Mapping[str, GameFacts]) -> None:
        """Add one seed's game on each side."""
        self._games.add(played)
        for key, picker in self._pickers.items():
            partner = played.get("b" if key == "a" else "a")
            picker.add(played[key].ending, partner.ending if partner else None)

    def add_check(self, played: Mapping[str, GameFacts]) -> None:
        """Add one seed's game on each side, as the second kind of bot played it."""
        self._check.add(played)

    def study(self, results: Mapping[str, SimulationResults] = EMPTY) -> Study:
        """Conclude. `results` are the run's, by side, and give each bot's own figures."""
        study = self._of_balance(results)
        if not any(map(has_model, results.values())):
            return study
        bots = results["a"]["bots"]
        models = {role: bot["name"] for role, bot in bots.items() if bot["model_calls"]}
        study = study._replace(
            bots=models.get("field", study.bots),
            challenger=models.get("challenger", study.challenger),
            caution=MODEL_PLAYED,
        )
        if len(results) > 1 or self._check.count:  # a comparison or a second bot asks for the tests
            return study
        return study._replace(headline=_model_headline(results["a"]), findings=(), unsettled=(), method=NOTHING_TESTED)

    def _of_balance(self, results: Mapping[str, SimulationResults]) -> Study:
        games, analysis = self._games.count, self._games.analysis
        if not games:
            raise RaspadError("a study needs at least one game")
        compared = analysis if isinstance(analysis, comparison.Comparison) else None
        evidence = analysis.evidence()
        checks = self._check.analysis.evidence() if self._check.count else {}
        real = real_figures(evidence)
        findings = self._findings(real, evidence, checks)
        if not compared:
            check = self._check.totals["a"] if self._check.count else None
            findings += balance.unentered(self._games.totals["a"], check, self._check_bots)
        changes = changes_between(*self._starts.values()) if compared else ()
        titles = headings(list(self._starts.values()), changes)
        return Study(
            sides=tuple(
                self._side(key, title, results.get(key)) for key, title in zip(self._starts, titles, strict=True)
            ),
            games=games,
            seed=self._seed,
            years=self._years,
            bots=self._bots,
            challenger=self._challenger,
            check_bots=self._check_bots if self._check.count else None,
            check_games=self._check.count,
            headline=_headline(len(real), len(evidence), games, is_comparison=bool(compared)),
            findings=tuple(findings),
            unsettled=unsettled(evidence, games, on_each_side=bool(compared)),
            disagreements=self._found_only_by_check(real, evidence, checks),
            method=f"{comparison.METHOD if compared else balance.METHOD} {METHOD}",
            changes=changes,
            differences=compared.shifts(real) if compared else {},
            center_shifts=compared.center_shifts() if compared else (),
        )

    def _findings(
        self, real: list[Figure], evidence: Mapping[Figure, Evidence], checks: Mapping[Figure, Evidence]
    ) -> list[Finding]:
        """Word the real figures, surest first, with each power's together. A reason is given only once."""
        powers = [figure.power for figure in real]
        findings: list[Finding] = []
        given: set[tuple[str | None, str]] = set()
        for figure in sorted(real, key=lambda figure: powers.index(figure.power)):
            found = evidence[figure]
            reasons, provinces = self._games.analysis.why(figure, found.size)
            why = " ".join(reason for reason in reasons if (figure.power, reason) not in given)
            given.update((figure.power, reason) for reason in reasons)
            finding = Finding(f"{found.claim}.", why, power=figure.power, provinces=provinces)
            if self._check.count:
                check, agrees = second_opinion(found, checks.get(figure), self._check_bots)
                finding = finding._replace(check=check, agrees=agrees)
            findings.append(finding)
        return findings

    def _found_only_by_check(
        self, real: list[Figure], evidence: Mapping[Figure, Evidence], checks: Mapping[Figure, Evidence]
    ) -> tuple[str, ...]:
        sentences = []
        for figure in real_figures(checks):
            if figure not in real:
                opinion, agrees = second_opinion(checks[figure], evidence.get(figure), self._bots)
                if agrees:  # but not after allowing for the number of figures
                    numbers = evidence[figure].numbers
                    opinion = f"The {self._bots} bot's games point the same way, but do not settle it: {numbers}."
                sentences.append(f"Found only with the {self._check_bots} bot: {checks[figure].claim}. {opinion}")
        return tuple(sentences)

    def _side(self, key: str, heading: str, results: SimulationResults | None) -> Side:
        totals = self._games.totals[key]
        mean_vp = {power: sums.mean for power, sums in totals.vp.items()}
        side = totals.side(key, heading, self._pickers[key].examples(mean_vp, totals.wins))
        bots = bot_table(results) if results else None
        return side._replace(bots=bots) if bots and bots.rows else side


def _model_headline(results: SimulationResults) -> str:
    bots, games = results["bots"], counted(results["games"], "game")
    if not (share := results["challenger_share"]):
        return f"{bots['field']['name']} played every power, in {games}."
    interval = "" if share["low"] is None else f" ({share['low']:.2f} to {share['high']:.2f})"
    return (
        f"{bots['challenger']['name']} took a share of {share['mean']:.2f}{interval} in {games} against "
        f"{bots['field']['name']}. An even share is {1 / results['seats']:.2f}."
    )


def _headline(real: int, figures: int, games: int, is_comparison: bool) -> str:
    if is_comparison:
        found = f"{counted(real, 'difference is', 'differences are')} real" if real else "No difference is settled"
        return f"{found}, of {figures} figures compared in {counted(games, 'pair')} of games."
    found = counted(real, "player is", "players are") if real else "No player is"
    return f"{found} clearly above or below an even share, after {counted(games, 'game')}."
