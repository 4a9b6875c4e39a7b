"""A game's past: a chain of steps that never change, so that copies of a game can share it."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

import msgspec

from raspad.advice.borders import BorderDoubt, border_doubts
from raspad.game.orders import absences
from raspad.game.orders.filing import Carried, Filed
from raspad.judge.phases.judged import Judged
from raspad.judge.situation import Situation
from raspad.judge.vetting import vet_again
from raspad.model.errors import RaspadError
from raspad.model.frozen import EMPTY, freeze
from raspad.model.phase import Phase
from raspad.model.position import Position
from raspad.model.variant import Variant
from raspad.report.ballots import vote_rows
from raspad.report.changes import Results, changes, results_of
from raspad.report.publish import publish
from raspad.report.report import Report
from raspad.report.schema import ChoiceRow, ReportData, VoteRow


class Published(NamedTuple):
    report: ReportData
    votes: Sequence[VoteRow]  # secret
    choices: Sequence[ChoiceRow] = ()  # secret


class Workings(msgspec.Struct, frozen=True, gc=False):
    """What the judge worked out for a phase, kept until its report is first asked for."""

    judged: Judged
    choices: Sequence[ChoiceRow]
    note: str  # from the GM, for the report
    judged_again: bool
    earlier: Results | None  # what the report that was taken back said


class Step:
    """A judged phase, or (with a `note`) a change by the GM. It holds the state from before it, for undo.

    A phase is never judged again: its report is made from its workings, and then takes their place.
    """

    __slots__ = ("_result", "carried", "filed", "is_setup", "note", "position", "previous", "variant")

    def __init__(
        self,
        previous: "Step | None",
        variant: Variant,
        position: Position,
        filed: Filed,
        carried: Carried = EMPTY,
        *,
        note: str = "",
        is_setup: bool = False,
        result: Workings | Published | None = None,
    ) -> None:
        self.previous = previous
        self.variant = variant
        self.position = position
        self.filed = filed
        self.carried = carried
        self.note = note
        self.is_setup = is_setup  # the border corrections that the game was started with
        self._result = result

    @property
    def is_judged(self) -> bool:
        return self._result is not None

    @property
    def report(self) -> Report | None:
        return Report(self.variant, lambda: self.published().report) if self.is_judged else None

    def votes(self) -> list[VoteRow]:
        """Return every vote of the phase, and its fate. Secret."""
        return [row.copy() for row in self.published().votes] if self.is_judged else []

    def border_doubts(self) -> list[BorderDoubt]:
        """List the orders and votes that failed on a border that our board may have wrong. Secret."""
        sit = Situation(self.variant, self.position)
        lines = [vet_again(sit, line) for submission in self.filed.values() for line in submission.lines]
        return border_doubts(self.variant, lines)

    def published(self) -> Published:
        result = self._result
        assert result is not None, "a change by the GM has no report"
        if isinstance(result, Workings):
            votes = vote_rows(self.position, result.judged.ballots)
            result = self._result = Published(freeze(self._report_of(result)), votes, result.choices)
        return result

    def _report_of(self, workings: Workings) -> ReportData:
        judged, sit = workings.judged, Situation(self.variant, self.position)
        edits = takewhile(lambda step: not step.is_judged, backwards(self.previous))
        notes = [step.note for step in edits][::-1]
        if workings.note:
            notes.append(workings.note)
        report = publish(self.variant, self.position, judged.position, judged.results(), judged.events, notes)
        if missed := absences.missed(sit, self.filed, self.carried):
            report["missed"] = missed
        if bots := absences.ordered_by_bots(sit, self.filed):
            report["bots"] = bots
        if workings.judged_again:
            report["judged_again"] = True
        if workings.earlier is not None:
            report["changes"] = changes(workings.earlier, results_of(self.variant, report))
        return report

    def __repr__(self) -> str:
        return f"<Step {self.position.phase}: {self.note}>" if self.note else f"<Step {self.position.phase}>"


def backwards(step: Step | None) -> Iterator[Step]:
    while step is not None:
        yield step
        step = step.previous


def judged_backwards(step: Step | None) -> Iterator[Step]:
    return (past for past in backwards(step) if past.is_judged)


def not_judged(wanted: Phase | None, judged: Sequence[Phase]) -> RaspadError:
    """Make the error for a phase that is not among those judged."""
    if not judged:
        return RaspadError("no phase has been judged yet")
    span = f"{min(judged)} to {max(judged)}"
    return RaspadError(f"{wanted} was not judged; the reports run from {span}, less phases that offered no choice")
