"""A game's past: a chain of immutable steps, so that copies of a game can share it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from raspad.model.position import Position
from raspad.model.variant import Variant
from raspad.report.report import Report
from raspad.report.schema import VoteRow


@dataclass(slots=True, eq=False, repr=False)
class Step:
    """A judged phase, or (with no report) a change by the GM. It holds the state from before it, for undo."""

    previous: "Step | None"
    variant: Variant
    position: Position
    texts: Mapping[str, str]
    report: Report | None = None
    votes: Callable[[], list[VoteRow]] = list  # secret
    note: str = ""


def backwards(step: Step | None) -> Iterator[Step]:
    while step is not None:
        yield step
        step = step.previous
