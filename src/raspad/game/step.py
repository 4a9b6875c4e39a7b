"""A game's past: a chain of steps that never change, so that copies of a game can share it."""

from collections.abc import Iterator, Mapping

from raspad.game.submission import kept_lines
from raspad.judge.phases.judged import Judged
from raspad.judge.phases.turn import judge
from raspad.judge.situation import Situation
from raspad.model.position import Position
from raspad.model.variant import Variant
from raspad.report.ballots import vote_rows
from raspad.report.publish import publish
from raspad.report.report import Report
from raspad.report.schema import ReportData, VoteRow


class Step:
    """A judged phase, or (with a `note`) a change by the GM. It holds the state from before it, for undo."""

    __slots__ = ("_published", "note", "position", "previous", "texts", "variant", "workings")

    def __init__(
        self,
        previous: "Step | None",
        variant: Variant,
        position: Position,
        texts: Mapping[str, str],
        note: str = "",
        published: tuple[ReportData, list[VoteRow]] | None = None,
        workings: Judged | None = None,
    ) -> None:
        self.previous, self.variant, self.position, self.texts, self.note = previous, variant, position, texts, note
        self._published = published
        # Dropped when the next phase is judged: a long game would otherwise slow the garbage collector.
        self.workings = workings

    @property
    def report(self) -> Report | None:
        return None if self.note else Report(self.variant, lambda: self.published()[0])

    def votes(self) -> list[VoteRow]:
        """Secret."""
        return [] if self.note else [row.copy() for row in self.published()[1]]

    def published(self) -> tuple[ReportData, list[VoteRow]]:
        """A step that came from a file is always published. Any other is this process's own work, and can be redone."""
        if self._published is None:
            sit = Situation(self.variant, self.position)
            judged = self.workings or judge(sit, {p: kept_lines(sit, p, text) for p, text in self.texts.items()})
            notes: list[str] = []
            for step in backwards(self.previous):
                if not step.note:
                    break
                notes.insert(0, step.note)
            report = publish(self.variant, self.position, judged.position, judged.results(), judged.events, notes)
            self._published = report, vote_rows(self.position, judged.ballots)
        return self._published

    def __repr__(self) -> str:
        return f"<Step {self.position.phase}{self.note and ': '}{self.note}>"


def backwards(step: Step | None) -> Iterator[Step]:
    while step is not None:
        yield step
        step = step.previous
