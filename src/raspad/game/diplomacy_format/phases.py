"""Lists a game's phases as the format counts them, including some that we skip because they offer no choice."""

from collections.abc import Sequence
from typing import NamedTuple

from raspad.game.diplomacy_format.codes import classic, label_code, unit_code
from raspad.game.diplomacy_format.orders import is_refused, order_code, result_codes
from raspad.game.game import Game
from raspad.model.events import Cause
from raspad.model.frozen import EMPTY, FrozenDict
from raspad.model.phase import Phase
from raspad.model.position import Position
from raspad.model.units import Dislodged, Unit, UnitKind
from raspad.report.schema import ReportData


class FormatPhase(NamedTuple):
    position: Position
    orders: Sequence[tuple[str, str]] | None = None  # each with its power; None while the phase is open
    results: dict[str, list[str]] | None = None


def phases_of(game: Game) -> list[FormatPhase]:
    history = game.history
    afters = [*(step.position for step in history[1:]), game.position]
    phases = []
    lingering: dict[Phase, list[Unit]] = {}
    for step, after in zip(history, afters, strict=False):
        if not step.is_judged:
            continue
        before, report = step.position, step.published().report
        phases.append(_judged(before, report))
        eliminated = _lost_in_a_passed_winter(report)
        units = FrozenDict({**after.units, **{unit.province: unit for unit in eliminated}})
        if trapped := _trapped_by_a_convoy(before, report):
            lingering[before.phase.retreats()] = trapped
            if not after.phase.is_retreats:
                phases.append(FormatPhase(before._replace(phase=before.phase.retreats(), units=units), [], {}))
        if eliminated:
            winter = after._replace(phase=Phase.winter(before.phase.year), units=units)
            phases.append(_disbanding(FormatPhase(winter, [], {}), eliminated, result=""))
    if not (game.outcome and history and history[-1].is_judged):  # an agreed ending cuts a phase short
        phases.append(FormatPhase(game.position._replace(outcome=None), [] if game.outcome else None))
    phases = [_with_dislodged(played, lingering.get(played.position.phase, ())) for played in phases]
    if game.outcome:
        phases.append(FormatPhase(game.position._replace(dislodged=EMPTY)))
    return phases


def _judged(position: Position, report: ReportData) -> FormatPhase:
    orders = [(row["power"], code) for row in report["orders"] if (code := order_code(row, position))]
    made = [row for row in report["orders"] if not (position.phase.is_winter and is_refused(row, position))]
    return FormatPhase(
        position, orders, {label_code(row["unit"]): result_codes(row, position) for row in made if row["unit"]}
    )


def _trapped_by_a_convoy(position: Position, report: ReportData) -> list[Unit]:
    """List the destroyed units that a convoyed army dislodged. The package keeps those until the retreat phase."""
    landings = [row["to"] for row in report["orders"] if row.get("cause") == Cause.DISLODGED and "path" in row]
    destroyed = {(row["power"], row["unit"]) for row in report["destroyed"]}
    return [unit for at in landings if ((unit := position.units[at]).power, unit.label) in destroyed]


def _lost_in_a_passed_winter(report: ReportData) -> list[Unit]:
    """List an eliminated power's units, which the package removes in a Winter that we skip."""
    dislodged = {(row["power"], row["unit"]) for row in report["orders"] if row["dislodged"]}
    lost = []
    for row in report["destroyed"]:
        if (row["power"], row["unit"]) not in dislodged:
            kind, location = row["unit"].split()
            lost.append(classic().unit(row["power"], UnitKind(kind), location))
    return lost


def _with_dislodged(played: FormatPhase, trapped: Sequence[Unit]) -> FormatPhase:
    dislodged = FrozenDict({**played.position.dislodged, **{unit.province: Dislodged(unit, ()) for unit in trapped}})
    played = played._replace(position=played.position._replace(dislodged=dislodged))
    return _disbanding(played, trapped, result="disband")


def _disbanding(played: FormatPhase, units: Sequence[Unit], result: str) -> FormatPhase:
    if played.orders is None or played.results is None:  # it was never judged
        return played
    orders = [*played.orders, *((unit.power, f"{unit_code(unit)} D") for unit in units)]
    return FormatPhase(played.position, orders, played.results | {unit_code(unit): [result] for unit in units})
