"""A sheet of orders, as the page shows it."""

from collections.abc import Collection, Sequence

from raspad import ReadBack
from raspad.advice.shortfalls import Shortfall, shortfalls
from raspad.advice.warnings import retreats_without_orders, warnings
from raspad.draw.plan import draw_plan
from raspad.game.orders.pending import later_choices
from raspad.game.orders.sheet import Sheet, Slot, SlotKind
from raspad.game.step import Step
from raspad.judge import choices
from raspad.model.board import province_of
from raspad.model.events import ResultKind
from raspad.model.lines import Line
from raspad.model.orders import Waive
from raspad.notation.canonical.write import write
from raspad.web.api import game_views
from raspad.web.api.desk_menus import aim_of, words_of
from raspad.web.api.desk_replies import EntryReply, SheetReply, SlotReply
from raspad.web.api.game_replies import BudgetReply, OverlayReply


def sheet_reply(sheet: Sheet, unkept: Sequence[str] = ()) -> SheetReply:
    """`unkept` are the warnings about the seat's deals."""
    sit, power, pending = sheet.sit, sheet.power, sheet.pending
    lines = pending.to_judge
    short = shortfalls(sit, power, lines)
    plan = draw_plan(sit, power, lines, void=[each.line for each in short if each.is_void])
    on_rows = {each.warning for each in short}
    ahead = later_choices(pending)
    advice = warnings(sit, power, lines, ahead) if lines else retreats_without_orders(sit, lines, ahead)
    return SheetReply(
        phase=str(sit.phase),
        text=sheet.text,
        slots=[_slot(sheet, slot, held, short) for slot, held in sheet.slots.items()],
        warnings=[*unkept, *(words for words in advice if words not in on_rows)],
        dp=_budget(sheet, lines),
        overlay=OverlayReply(board=plan["board"], favor=plan["favor"]),
        conflicts=[],
        refused={},
    )


def _budget(sheet: Sheet, lines: Sequence[Line]) -> BudgetReply:
    budget = game_views.budget(sheet.sit, sheet.power, lines)
    units = choices.votable_units(sheet.sit, sheet.power)
    return {**budget, "room": {unit.province: budget["room"][unit.label] for unit in units}}


def _slot(sheet: Sheet, slot: Slot, lines: Sequence[Line], short: Sequence[Shortfall]) -> SlotReply:
    order = lines[0].order
    is_one_order = slot.kind == SlotKind.ORDER and not sheet.sit.phase.is_winter and not isinstance(order, Waive)
    return SlotReply(
        slot=str(slot),
        kind=slot.kind,
        at=province_of(order.at) if order else "",
        texts=[sheet.written(line) for line in lines],
        entries=[_entry(sheet, line, short) for line in (lines[-1:] if is_one_order else lines)],
    )


def _entry(sheet: Sheet, line: Line, short: Sequence[Shortfall]) -> EntryReply:
    sit, order = sheet.sit, line.order
    entry = EntryReply(text=sheet.written(line), order="", words="", points=0, aim="", trouble="", is_void=False)
    if order:
        entry["order"] = write(order, sit.position)
        entry["points"] = line.points
        entry["aim"] = aim_of(order)
    if order is None or line.fault:
        return {**entry, "trouble": ReadBack(sit, [], {}).comment(line, game_views.remedy), "is_void": True}
    entry["words"] = "; ".join([words_of(sit, order), *line.notes])
    for each in short:
        if each.line == line:
            return {**entry, "trouble": f"This {each.words}", "is_void": each.is_void}
    return entry


def past_orders(step: Step, voters: Collection[str]) -> dict[str, str]:
    """Made from the public report, so that no remark or spare order gets out."""
    published = step.published()
    lines: dict[str, list[str]] = {power: [] for power in step.variant.players}
    for row in published.report["orders"]:
        if row["power"] in lines and row["result"] != ResultKind.ILLEGAL:
            lines[row["power"]].append(row["order"])
    for vote in published.votes:
        if vote["power"] in voters:
            lines[vote["power"]].append(f"{vote['points']}: {vote['order']}")
    return {power: "\n".join(texts) for power, texts in lines.items() if texts}
