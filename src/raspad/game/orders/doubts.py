"""Lists what to ask a player about before their orders are marked ready."""

from collections.abc import Iterator

from raspad.advice.shortfalls import shortfalls
from raspad.advice.warnings import uncarried_moves
from raspad.game.orders.menus import adjustments_due, order_headings
from raspad.game.orders.sheet import Sheet
from raspad.judge.standing import stands_by
from raspad.model.lines import Fate


def doubts(sheet: Sheet) -> list[str]:
    """List the likely slips: a convoy that cannot work, an open question, a missing order, or one that is void."""
    sit, power, lines = sheet.sit, sheet.power, sheet.pending.to_judge
    short = shortfalls(sit, power, lines)
    void = [line for held in sheet.standing.values() for line in held if line.fault and line.fate != Fate.QUESTION]
    void += [each.line for each in short if each.is_void]
    return [
        *uncarried_moves(sit, power, lines),
        *(f"Not answered, so it counts for nothing: {question.text}" for question in sheet.questions),
        *(() if stands_by(lines) else _omissions(sheet)),
        *(f"Void: {sheet.written(line)}" for line in void),
        *(f"{sheet.written(each.line)}. This {each.words}" for each in short if not each.is_void),
    ]


def _omissions(sheet: Sheet) -> Iterator[str]:
    """Name each unit and embassy with no order. Builds and disbands are counted, since not every site needs one."""
    filled = set(map(str, sheet.slots))
    left = adjustments_due(sheet.sit, sheet.power)
    for heading in order_headings(sheet.sit, sheet.power):
        if heading["is_adjustment"]:
            left -= heading["slot"] in filled
        elif heading["slot"] not in filled:
            yield f"No order: {heading['title']}"
    if left > 0:
        yield f"{left} {'build or disband' if left == 1 else 'builds or disbands'} not chosen"
