"""Writes one player's private message after a phase: their own results, then their briefing."""

from typing import NamedTuple, TypedDict

from raspad.advice.briefing import Briefing, BriefingData
from raspad.judge.situation import Situation
from raspad.model.frozen import thaw
from raspad.model.phase import Phase
from raspad.report.layout import Document, Section
from raspad.report.report import Report
from raspad.report.schema import CaptureRow, KickRow, Row, UnitRow
from raspad.report.sections import name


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
    results: OwnResults | None
    briefing: BriefingData


def takes_part(sit: Situation, power: str) -> bool:
    """Return whether someone plays this power, if only to vote from exile (§5.3)."""
    return sit.is_played(power) and (not sit.is_exile(power) or sit.allotment(power) > 0)


class Letter(NamedTuple):
    """One player's letter. It is made of the public report and one briefing, so it cannot hold another's secret."""

    report: Report | None  # none at the opening
    briefing: Briefing

    def to_dict(self) -> LetterData:
        power = self.briefing.power
        results = thaw(_own_results(self.report, power)) if self.report else None
        return LetterData(power=power, results=results, briefing=self.briefing.to_dict())

    def document(self) -> Document:
        briefing = self.briefing.document()
        if self.report is None:
            return briefing
        judged = self.report.variant.title(Phase.parse(self.report.data["phase"]))
        results = _result_sections(self.report, self.briefing.power, judged)
        return Document(f"{briefing.title}, after {judged}", [*results, *briefing.sections])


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


def _result_sections(report: Report, power: str, judged: str) -> list[Section]:
    variant, own = report.variant, _own_results(report, power)
    orders = [(row["order"], row["why"]) for row in own["orders"]]
    changes = []
    for row in own["gained"]:
        source = f", from {name(variant, row['previous'])}" if row["previous"] else ""
        changes.append(("Gained", f"{variant.board.name(row['center'])}{source}"))
    for row in own["lost"]:
        changes.append(("Lost", f"{variant.board.name(row['center'])}, to {name(variant, row['power'])}"))
    for unit in own["destroyed"]:
        changes.append(("Destroyed", f"{unit['unit']}: {unit['why']}"))
    if own["eliminated"]:
        changes.append(("Eliminated", "You have no centre left"))
    sections = [
        Section(f"Your results in {judged}", orders or [("You had no orders in this phase.",)]),
        Section("Kicks", [(row["why"],) for row in own["kicks"]]),
        Section("Embassy retreats", [(row["why"],) for row in own["embassy_retreats"]]),
        Section("Gains and losses", changes),
    ]
    return [section for section in sections if section.rows]
