"""Where a clause ends. A draft counts only if what comes after it is something that may follow an order."""

from typing import NamedTuple

from raspad.notation import vocabulary as v
from raspad.notation.lenient import remarks
from raspad.notation.lenient.cursor import TokenCursor
from raspad.notation.lenient.drafts import Draft, Verb
from raspad.notation.lenient.openings import starts_order, starts_plain_order
from raspad.notation.lenient.places import is_place


class ClauseEnd(NamedTuple):
    resume: int  # where the next clause starts
    pasted: bool = False  # a result was passed over, so the order is copied from a report


def clause_end(line: TokenCursor, at: int, draft: Draft) -> ClauseEnd | None:
    """None if the order cannot end at this token."""
    if line.key(at) == "(":
        return _after_brackets(line, at, draft)
    if remarks.starts_result(line, at):
        return ClauseEnd(remarks.end_of_result(line, at), pasted=True)
    is_remark = remarks.starts_remark(line, at) or remarks.starts_reason(line, at)
    if is_remark and (line.key(at) != ":" or _may_have_reason(line, draft)):
        end = remarks.end_of_remark(line, at)
        is_reason = line.key(at) == ":" and line.key(at + 1) not in v.HEDGES  # `: Austria might attack Venice`
        if not is_reason:
            remarks.note_hedge_about_a_place(line, at, end)
        return ClauseEnd(end)
    if at >= line.end or line.key(at) in v.SEPARATORS or _runs_into_next_order(line, at, draft):
        return ClauseEnd(at)
    return None


def _may_have_reason(line: TokenCursor, draft: Draft) -> bool:
    """Not `A War: ...`, whose order is still to come; nor `Vienna to Berlin: ...`, which is how press begins."""
    if draft.unit is None or draft.verb == Verb.NONE:
        return False
    return not (draft.verb == Verb.MOVE and draft.unit.kind is None and line.key(draft.unit.end) == "to")


def _after_brackets(line: TokenCursor, opening: int, draft: Draft) -> ClauseEnd | None:
    """`A War - Pra (bounced)`, `A War - Pra (as agreed)`."""
    end = _end_of_brackets(line, opening)
    is_result = remarks.starts_result(line, opening)
    if not is_result:
        if _may_be_part_of_an_order(line, opening + 1, end):
            return None
        remarks.note_hedge_about_a_place(line, opening, end)
    if line.key(end) == "(":  # `(bounced) (dislodged)`
        after = ClauseEnd(remarks.next_separated_order(line, end))
    elif found := clause_end(line, end, draft):
        after = found
    else:
        return None
    if after.resume == end and starts_plain_order(line, end):  # `A Gda (helps) A War`: the brackets held the verb
        return None
    return ClauseEnd(after.resume, pasted=is_result or after.pasted)


def _end_of_brackets(line: TokenCursor, opening: int) -> int:
    """Brackets that are never closed run to the end of the line."""
    return next((at + 1 for at in range(opening, line.end) if line.key(at) == ")"), line.end)


def _may_be_part_of_an_order(line: TokenCursor, first: int, end: int) -> bool:
    """`(War - Pra)`, or a lone place: `(Pra)`."""
    is_one_word = end == first + 2
    return starts_order(line, first) or (is_one_word and is_place(line, first))


def _runs_into_next_order(line: TokenCursor, at: int, draft: Draft) -> bool:
    """`War - Pra Gda H`. Orders may run on with nothing between them, but not after a guess."""
    if draft.places and not draft.places[-1].is_exact:
        return False
    if draft.verb in (Verb.MOVE, Verb.HOLD):
        return starts_order(line, at)
    return starts_plain_order(line, at)
