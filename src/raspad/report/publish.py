"""Turns a phase's results and events into the plain data that is published and stored."""

from collections.abc import Iterable, Sequence

from raspad.judge.situation import Situation
from raspad.model import events as e
from raspad.model.orders import Convoy, Move, Retreat, Support
from raspad.model.position import Position
from raspad.model.units import MINOR
from raspad.model.variant import Variant
from raspad.notation.canonical.write import write
from raspad.report.reasons import rule_of, why, why_destroyed, why_kicked
from raspad.report.schema import CaptureRow, KickRow, ReportData, RetreatRow, Row, UnitRow
from raspad.report.standings import due, standings


def publish(
    variant: Variant,
    before: Position,
    after: Position,
    results: Iterable[e.Result],
    events: Iterable[e.Event],
    notes: Sequence[str],
) -> ReportData:
    sit = Situation(variant, after)
    rank = {side: i for i, side in enumerate((*variant.players, *(p.id for p in variant.nuclear), MINOR))}
    rows = [order_row(variant, result, before) for result in results]
    # Builds keep their written order, which decides which of them count.
    rows.sort(
        key=lambda row: (rank[row["power"]], row["at"].casefold() if before.phase.kind != "A" else _slice(variant, row))
    )
    data = ReportData(
        phase=str(before.phase),
        orders=rows,
        kicks=[],
        destroyed=[],
        retreats=[
            RetreatRow(power=u.power, unit=u.label, options=list(to)) for u, to in sorted(after.dislodged.values())
        ],
        captures=[],
        eliminated=[],
        rebuilt=[],
        embassy_retreats=[],
        notes=list(notes),
        standings=standings(sit),
        next=str(after.phase),
        due=due(sit),
        outcome=after.to_dict()["outcome"] if after.outcome else None,
    )
    for event in events:
        _add(variant, data, event)
    return data


def _slice(variant: Variant, row: Row) -> int:
    return list(variant.by_slice).index(row["at"][0]) if row["unit"].startswith("E ") else -1


def order_row(variant: Variant, result: e.Result, position: Position) -> Row:
    order, blow = result.order, result.blow
    row = Row(
        power=result.power,
        unit=result.unit.label if result.unit else "",
        order=result.given or write(order, position),
        result=result.result,
        dislodged=bool(blow and blow.dislodged),
        disabled=bool(blow and not blow.dislodged),
        why=why(variant.board, result),
        type="hold" if result.fault else type(order).__name__.lower(),
        at=order.at,
    )
    if result.cause:
        row["cause"] = result.cause
    if rule := rule_of(result):
        row["rule"] = rule
    if by := result.by or (blow and blow.by):
        row["by"] = by.label
    if result.strength:
        row["strength"], row["against"] = result.strength, result.against
    if result.fault:
        return row
    if isinstance(order, Support | Convoy):
        row["origin"] = order.origin
    if to := order.target if isinstance(order, Convoy) else isinstance(order, Move | Retreat | Support) and order.to:
        row["to"] = to
    if isinstance(order, Support) and order.owner:
        row["owner"] = order.owner
    if result.path:
        row["path"] = list(result.path)
    return row


def _add(variant: Variant, data: ReportData, event: e.Event) -> None:
    match event:
        case e.Kick(power, origin, to):
            data["kicks"].append({"power": power, "from": origin, "to": to, "why": why_kicked(variant, event)})
        case e.Destroyed(unit):
            data["destroyed"].append(UnitRow(power=unit.side, unit=unit.label, why=why_destroyed(variant, event)))
        case e.Captured(center, power, previous):
            data["captures"].append(CaptureRow(center=center, power=power, previous=previous))
        case e.Eliminated(power):
            data["eliminated"].append(power)
        case e.Rebuilt(unit):
            data["rebuilt"].append(UnitRow(power=unit.side, unit=unit.label, why="its centre was vacant and unclaimed"))
        case e.EmbassyRetreat(power, origin, to):
            words = f"{variant.powers[power].name}'s dislodged embassy retreats from {origin} to {to} (§11.7.3)"
            row: KickRow = {"power": power, "from": origin, "to": to, "why": words}
            data["embassy_retreats"].append(row)
        case e.Joined(power, side):
            data["notes"].append(f"The coin is tossed: {power} joins {', '.join(side)} from next Spring.")
