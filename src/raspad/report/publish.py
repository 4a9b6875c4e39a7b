"""Turns a phase's results and events into the plain data that is published and stored."""

from collections.abc import Iterable, Sequence
from typing import assert_never

from raspad.judge.situation import Situation
from raspad.model.events import Captured, Destroyed, Eliminated, EmbassyRetreat, Event, Joined, Kick, Rebuilt, Result
from raspad.model.favor_map import Space
from raspad.model.orders import Build, Convoy, Disband, Hold, Move, Retreat, Support, Waive
from raspad.model.position import Position
from raspad.model.units import MINOR
from raspad.model.variant import Variant
from raspad.notation.canonical.write import write
from raspad.report.reasons import rule_of, why, why_destroyed, why_kicked
from raspad.report.schema import CaptureRow, ReportData, RetreatRow, Row, RowType, UnitRow
from raspad.report.standings import due, standings

_ROW_TYPES: dict[type, RowType] = {
    Hold: "hold",
    Move: "move",
    Support: "support",
    Convoy: "convoy",
    Retreat: "retreat",
    Disband: "disband",
    Build: "build",
    Waive: "waive",
}


def publish(
    variant: Variant,
    before: Position,
    after: Position,
    results: Iterable[Result],
    events: Iterable[Event],
    notes: Sequence[str],
) -> ReportData:
    sit = Situation(variant, after)
    dislodged = sorted(after.dislodged.values())
    data = ReportData(
        phase=str(before.phase),
        orders=[order_row(variant, result, before) for result in _in_listed_order(variant, before, results)],
        kicks=[],
        destroyed=[],
        retreats=[RetreatRow(power=unit.power, unit=unit.label, options=list(options)) for unit, options in dislodged],
        captures=[],
        eliminated=[],
        rebuilt=[],
        embassy_retreats=[],
        notes=list(notes),
        standings=standings(sit),
        next=str(after.phase),
        due=due(sit),
        outcome=after.outcome.to_dict() if after.outcome else None,
    )
    for event in events:
        _add(variant, data, event)
    return data


def _in_listed_order(variant: Variant, position: Position, results: Iterable[Result]) -> list[Result]:
    sides = [*variant.players, *(power.id for power in variant.nuclear), MINOR]
    slices = list(variant.by_slice)

    def by_place(result: Result) -> tuple[int, str]:
        return sides.index(result.power), result.order.at.casefold()

    def embassies_last(result: Result) -> tuple[int, int]:
        """Give the sort key: by side, with embassies last.

        Builds keep their written order, which decides which count.
        """
        at = result.order.at
        return sides.index(result.power), slices.index(at.slice) if isinstance(at, Space) else -1

    return sorted(results, key=embassies_last) if position.phase.is_winter else sorted(results, key=by_place)


def order_row(variant: Variant, result: Result, position: Position) -> Row:
    order, blow = result.order, result.blow
    row = Row(
        power=result.power,
        unit=result.unit.label if result.unit else "",
        order=result.given or write(order, position),
        result=result.result,
        dislodged=blow is not None and blow.dislodged,
        disabled=blow is not None and not blow.dislodged,
        why=why(result),
        type="hold" if result.fault else _ROW_TYPES[type(order)],
        at=order.at,
    )
    if result.cause:
        row["cause"] = result.cause
    if rule := rule_of(result):
        row["rule"] = rule
    if culprit := result.by or (blow and blow.by):
        row["by"] = culprit.label
    if result.strength:
        row["strength"], row["against"] = result.strength, result.against
    if not result.fault:
        _add_places(row, result)
    return row


def _add_places(row: Row, result: Result) -> None:
    match result.order:
        case Move(to=to) | Retreat(to=to):
            row["to"] = to
        case Convoy(origin=origin, target=target):
            row["origin"], row["to"] = origin, target
        case Support(origin=origin, to=aim, owner=owner):
            row["origin"] = origin
            if aim:
                row["to"] = aim
            if owner:
                row["owner"] = owner
    if result.path:
        row["path"] = list(result.path)


def _add(variant: Variant, data: ReportData, event: Event) -> None:
    match event:
        case Kick(power, origin, to):
            data["kicks"].append({"power": power, "from": origin, "to": to, "why": why_kicked(variant, event)})
        case Destroyed(unit):
            data["destroyed"].append(UnitRow(power=unit.side, unit=unit.label, why=why_destroyed(variant, event)))
        case Captured(center, power, previous):
            data["captures"].append(CaptureRow(center=center, power=power, previous=previous))
        case Eliminated(power):
            data["eliminated"].append(power)
        case Rebuilt(unit):
            data["rebuilt"].append(UnitRow(power=unit.side, unit=unit.label, why="its centre was vacant and unclaimed"))
        case EmbassyRetreat(power, origin, to):
            words = f"{variant.powers[power].name}'s dislodged embassy retreats from {origin} to {to} (§11.7.3)"
            data["embassy_retreats"].append({"power": power, "from": origin, "to": to, "why": words})
        case Joined(power, side):
            data["notes"].append(f"The coin is tossed: {power} joins {', '.join(side)} from next Spring.")
        case _:
            assert_never(event)
