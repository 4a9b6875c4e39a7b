"""A game's past: a chain of steps that never change, so that copies of a game can share it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from raspad.game.submission import Submission
from raspad.judge.phases.judged import Judged
from raspad.model.frozen import freeze
from raspad.model.position import Position
from raspad.model.variant import Variant
from raspad.report.ballots import vote_rows
from raspad.report.publish import publish
from raspad.report.report import Report
from raspad.report.schema import ReportData, VoteRow


class Published(NamedTuple):
    report: ReportData
    votes: Sequence[VoteRow]  # secret


class Step:
    """A judged phase, or (with a `note`) a change by the GM. It holds the state from before it, for undo.

    A phase's `result` is the judge's workings until someone asks for its words. It is never judged again.
    """

    __slots__ = ("_result", "filed", "note", "position", "previous", "variant")

    def __init__(
        self,
        previous: "Step | None",
        variant: Variant,
        position: Position,
        filed: Mapping[str, Submission],
        *,
        note: str = "",
        result: Judged | Published | None = None,
    ) -> None:
        self.previous = previous
        self.variant = variant
        self.position = position
        self.filed = filed
        self.note = note
        self._result = result

    @property
    def texts(self) -> dict[str, str]:
        return {power: submission.text for power, submission in self.filed.items()}

    @property
    def is_judged(self) -> bool:
        return self._result is not None

    @property
    def report(self) -> Report | None:
        return Report(self.variant, lambda: self.published().report) if self.is_judged else None

    def votes(self) -> list[VoteRow]:
        """Secret."""
        return [row.copy() for row in self.published().votes] if self.is_judged else []

    def published(self) -> Published:
        result = self._result
        assert result is not None, "a change by the GM has no report"
        if isinstance(result, Judged):
            changes = takewhile(lambda step: not step.is_judged, backwards(self.previous))
            notes = [step.note for step in changes][::-1]
            report = publish(self.variant, self.position, result.position, result.results(), result.events, notes)
            result = self._result = Published(freeze(report), vote_rows(self.position, result.ballots))
        return result

    def __repr__(self) -> str:
        return f"<Step {self.position.phase}: {self.note}>" if self.note else f"<Step {self.position.phase}>"


def backwards(step: Step | None) -> Iterator[Step]:
    while step is not None:
        yield step
        step = step.previous


def judged_backwards(step: Step | None) -> Iterator[Step]:
    return (past for past in backwards(step) if past.is_judged)
