"""Judges a learner's orders, and picks out the judge's own words for what went wrong."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from raspad.game.game import Game
from raspad.judge.situation import Situation
from raspad.judge.votes.counting import VoteFate
from raspad.lessons.course import Exercise
from raspad.lessons.goals import is_reached, why_missed, words_of
from raspad.lessons.shapes import Goal
from raspad.model.board import province_of
from raspad.model.events import Cause, ResultKind
from raspad.model.lines import Line
from raspad.report.report import Report
from raspad.report.schema import ReportData, Row, VoteRow


class Reason(NamedTuple):
    what: str
    why: str


class Attempt(NamedTuple):
    report: Report
    votes: Sequence[VoteRow]
    goals: dict[str, bool]  # whether each was reached, by its words
    reasons: list[Reason]  # none, if it passed

    @property
    def passed(self) -> bool:
        return all(self.goals.values())


def attempt(exercise: Exercise, text: str) -> Attempt:
    """Judge and mark a learner's orders. Only the outcome counts, so any orders that reach the goals pass."""
    game = exercise.game()
    for power, lines in exercise.script.others.items():
        game.submit("\n".join(lines), power)
    read = game.submit(text, exercise.power).lines
    report = game.judge()
    votes = game.step().votes()
    after = _after_any_retreats(game)
    goals = {
        words_of(goal, exercise): is_reached(goal, exercise.power, report.data, after) for goal in exercise.script.goals
    }
    if all(goals.values()):
        return Attempt(report, votes, goals, [])
    missed = [goal for goal in exercise.script.goals if not goals[words_of(goal, exercise)]]
    faults = [*_unread(read), *_lost_votes(exercise, votes), *_setbacks(exercise, missed, report.data)]
    shortfalls = [
        Reason(words_of(goal, exercise), why_missed(goal, exercise.power, report.data, after)) for goal in missed
    ]
    return Attempt(report, votes, goals, [*(faults or _beside_the_point(exercise, report.data)), *shortfalls])


def _after_any_retreats(game: Game) -> Situation:
    """Skip any retreat phase, disbanding dislodged units, since centres change hands only after it (§2.1.5)."""
    return game.after({}).situation if game.position.phase.is_retreats else game.situation


def _unread(lines: Sequence[Line]) -> Iterator[Reason]:
    for line in lines:
        if line.fault and line.order is None:
            yield Reason(line.text, str(line.fault))


def _lost_votes(exercise: Exercise, votes: Sequence[VoteRow]) -> Iterator[Reason]:
    for vote in votes:
        if vote["power"] == exercise.power and vote["fate"] != VoteFate.WON:
            fate = f"The vote was {vote['fate']}"
            yield Reason(f"{vote['points']}: {vote['order']}", f"{fate}: {vote['why']}" if vote["why"] else fate)


def _setbacks(exercise: Exercise, missed: Sequence[Goal], report: ReportData) -> Iterator[Reason]:
    """Yield the learner's orders that failed, then others that bore on the missed goals' provinces, then any kicks."""
    places = {goal.at for goal in missed if goal.at}
    own = [row for row in _own_rows(exercise, report) if row["result"] != ResultKind.SUCCEEDED or row["dislodged"]]
    others = [row for row in report["orders"] if row["power"] != exercise.power and _bears_on(row, places)]
    for row in [*own, *others]:
        yield Reason(row["order"], row["why"])
    for kick in report["kicks"]:
        if kick["power"] == exercise.power:
            yield Reason(f"Kicked: E {kick['from']}", kick["why"])


def _beside_the_point(exercise: Exercise, report: ReportData) -> list[Reason]:
    """List the learner's orders, when none of them failed and a goal was still missed."""
    return [
        Reason(row["order"], f"{row['why']}, but that does not reach the goal") for row in _own_rows(exercise, report)
    ]


def _own_rows(exercise: Exercise, report: ReportData) -> list[Row]:
    return [row for row in report["orders"] if row["power"] == exercise.power and not _is_idle(row)]


def _is_idle(row: Row) -> bool:
    return (
        row["type"] == "hold" and row["result"] == ResultKind.SUCCEEDED and row.get("cause") in (None, Cause.UNORDERED)
    )


def _bears_on(row: Row, places: set[str]) -> bool:
    aim = province_of(row.get("to") or row.get("origin") or "")
    return aim in places or (row["at"] in places and not _is_idle(row))
