"""Converts a report's rows to the format's orders and results."""

from raspad.game.diplomacy_format.codes import classic, label_code, place_code, unit_code
from raspad.model.events import Cause, ResultKind
from raspad.model.position import Position
from raspad.model.units import ARMY
from raspad.report.schema import Row

_RESULTS = {
    ResultKind.BOUNCED: "bounce",
    ResultKind.CUT: "cut",
    ResultKind.VOID: "void",
    ResultKind.ILLEGAL: "void",
    ResultKind.NO_CONVOY: "no convoy",
}


def is_refused(row: Row, position: Position) -> bool:
    """Return whether the format has no place for this order: it is illegal, or a build or disband too many."""
    return row["result"] == ResultKind.ILLEGAL or (position.phase.is_winter and row["result"] == ResultKind.VOID)


def needs_no_check(row: Row) -> bool:
    """Return whether the package must be told not to check this order.

    Otherwise it refuses a convoy that no route needs, and drops a support's coast.
    """
    if row["type"] == "convoy":
        return row["result"] != ResultKind.SUCCEEDED
    return row["type"] == "support" and "/" in row.get("to", "")


def order_code(row: Row, position: Position) -> str | None:
    """Write a row as the format's order. Return None where the format gives no order."""
    if is_refused(row, position) or row["type"] == "waive" or row.get("cause") == Cause.UNORDERED:
        return None
    unit = label_code(row["unit"])
    match row["type"]:
        case "move":
            move = f"{unit} - {place_code(row['to'])}"
            return f"{move} VIA" if _goes_by_convoy(row) else move
        case "support":
            support = f"{unit} S {unit_code(position.units[row['origin']])}"
            return f"{support} - {place_code(row['to'])}" if "to" in row else support
        case "convoy":
            return f"{unit} C A {place_code(row['origin'])} - {place_code(row['to'])}"
        case "retreat":
            return f"{unit} R {place_code(row['to'])}"
        case "build":
            return f"{unit} B"
        case "disband":
            return f"{unit} D"
    return f"{unit} H"


def _goes_by_convoy(row: Row) -> bool:
    if "path" in row or row["result"] == ResultKind.NO_CONVOY:
        return True
    return row["unit"].startswith(ARMY) and row["to"] not in classic().board.steps[ARMY][row["at"]]


def result_codes(row: Row, position: Position) -> list[str]:
    if position.phase.is_winter:
        return [""]
    codes = [_RESULTS[row["result"]]] if row["result"] in _RESULTS else []
    if row.get("cause") in (Cause.UNUSED, Cause.PATH_BROKEN):
        codes = ["no convoy"]
    if row["result"] == ResultKind.VOID and (row["type"] == "hold" or row.get("cause") == Cause.BEATEN):
        codes = []  # the format records only that the unit was dislodged
    if row["dislodged"]:
        codes.append("dislodged")
    if position.phase.is_retreats and (codes or row["type"] == "disband"):
        codes.append("disband")
    return codes
