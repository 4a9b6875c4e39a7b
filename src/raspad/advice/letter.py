"""Writes one player's private message after a turn: their own results, then their briefing."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, NotRequired, TypedDict

from raspad.advice.briefing import Briefing, BriefingData
from raspad.judge.situation import Situation
from raspad.model.deadline import Deadline, DeadlineData
from raspad.model.frozen import thaw
from raspad.model.phase import Phase
from raspad.model.variant import Variant
from raspad.report.layout import Document, Section
from raspad.report.report import Report
from raspad.report.schema import CaptureRow, KickRow, Row, UnitRow
from raspad.report.sections import name, turn_title


class OwnResults(TypedDict):
    """The rows of a public report that concern one power."""

    phase: str
    orders: list[Row]
    kicks: list[KickRow]
    embassy_retreats: list[KickRow]
    destroyed: list[UnitRow]
    gained: list[CaptureRow]
    lost: list[CaptureRow]
    eliminated: bool


class LetterData(TypedDict):
    power: str
    results: OwnResults | None  # of the last phase
    earlier: NotRequired[list[OwnResults]]  # of the turn's other phases
    deadline: NotRequired[DeadlineData]
    briefing: BriefingData


def takes_part(sit: Situation, power: str) -> bool:
    """Return whether someone plays this power, if only to vote from exile (§5.3)."""
    return sit.is_played(power) and (not sit.is_exile(power) or sit.allotment(power) > 0)


class Letter(NamedTuple):
    """One player's letter. It is made of public reports and one briefing, so it cannot hold another's secret."""

    reports: Sequence[Report]  # of the turn's phases, oldest first; none at the opening
    briefing: Briefing
    deadline: Deadline | None = None

    def to_dict(self) -> LetterData:
        power = self.briefing.power
        results = [thaw(_own_results(report, power)) for report in self.reports]
        data = LetterData(power=power, results=results.pop() if results else None, briefing=self.briefing.to_dict())
        if results:
            data["earlier"] = results
        if self.deadline:
            data["deadline"] = self.deadline.to_dict()
        return data

    def document(self) -> Document:
        title, briefing = self.briefing.document()
        deadline = [Section("Deadline", [(str(self.deadline),)])] if self.deadline else []
        if not self.reports:
            return Document(title, [*deadline, *briefing])
        turn = turn_title(self.reports[0].variant, [Phase.parse(report.data["phase"]) for report in self.reports])
        results = _result_sections(self.reports, self.briefing.power, turn)
        return Document(f"{title}, after {turn}", [*deadline, *results, *briefing])


def results_document(report: Report, power: str) -> Document:
    """Write one player's own results of a phase, with no briefing, as when a later phase has been judged since."""
    turn = report.variant.title(Phase.parse(report.data["phase"]))
    return Document(f"{name(report.variant, power)}, after {turn}", _result_sections([report], power, turn))


def _own_results(report: Report, power: str) -> OwnResults:
    data = report.data
    return OwnResults(
        phase=data["phase"],
        orders=[row for row in data["orders"] if row["power"] == power],
        kicks=[row for row in data["kicks"] if row["power"] == power],
        embassy_retreats=[row for row in data["embassy_retreats"] if row["power"] == power],
        destroyed=[row for row in data["destroyed"] if row["power"] == power],
        gained=[row for row in data["captures"] if row["power"] == power],
        lost=[row for row in data["captures"] if row["previous"] == power],
        eliminated=power in data["eliminated"],
    )


def _result_sections(reports: Sequence[Report], power: str, turn: str) -> list[Section]:
    variant, phases = reports[0].variant, [_own_results(report, power) for report in reports]
    orders = [
        Section(
            f"Your results in {variant.title(Phase.parse(own['phase']))}",
            [(row["order"], row["why"]) for row in own["orders"]],
        )
        for own in phases
        if own["orders"]
    ]
    sections = [
        *(orders or [Section(f"Your results in {turn}", [("You had no orders.",)])]),
        Section("Kicks", [(row["why"],) for own in phases for row in own["kicks"]]),
        Section("Embassy retreats", [(row["why"],) for own in phases for row in own["embassy_retreats"]]),
        Section("Gains and losses", [change for own in phases for change in _gains_and_losses(variant, own)]),
    ]
    return [section for section in sections if section.rows]


def _gains_and_losses(variant: Variant, own: OwnResults) -> Iterator[tuple[str, str]]:
    for row in own["gained"]:
        source = f", from {name(variant, row['previous'])}" if row["previous"] else ""
        yield "Gained", f"{variant.board.name(row['center'])}{source}"
    for row in own["lost"]:
        yield "Lost", f"{variant.board.name(row['center'])}, to {name(variant, row['power'])}"
    for unit in own["destroyed"]:
        yield "Destroyed", f"{unit['unit']}: {unit['why']}"
    if own["eliminated"]:
        yield "Eliminated", "You have no centre left"
