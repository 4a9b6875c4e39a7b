"""What people put after an order: a pasted result, a remark, or a hedge that takes it back."""

from raspad.notation import vocabulary as v
from raspad.notation.lenient.cursor import TokenCursor
from raspad.notation.lenient.openings import starts_order, starts_plain_order
from raspad.notation.lenient.places import is_place

LONGEST_SCRAP = 4  # tokens

_BEFORE_A_REMARK = ": - ( , . to ="


def starts_result(line: TokenCursor, at: int) -> bool:
    """`: bounced`, `(support cut)`, `- no convoy`."""
    word = line.skip(at, _BEFORE_A_REMARK)
    first, second = line.key(word), line.key(word + 1)
    if first in v.RESULTS:
        return True
    return (first in v.VERBS and second in v.RESULTS) or (first == "no" and second == "convoy")


def starts_remark(line: TokenCursor, at: int) -> bool:
    """`as agreed`, `- sorry`. After a comma or a full stop, it is a clause of its own."""
    return line.key(at) not in (",", ".") and line.key(line.skip(at, _BEFORE_A_REMARK)) in v.REMARKS


def end_of_result(line: TokenCursor, start: int) -> int:
    """Where orders resume in `: bounced, Gda H` or `FAILS Gda H`; but not in `cut by Gda - War`."""
    for at in range(line.skip(start, _BEFORE_A_REMARK) + 1, line.end):
        before = line.key(at - 1)
        if (before in v.SEPARATORS or before in v.RESULTS or before == ")") and starts_order(line, at):
            return at
    return line.end


def starts_reason(line: TokenCursor, at: int) -> bool:
    """`: opens the road north`. What may be more of the order is none: `: Pra`, `: 2 DP`, `: supports War`."""
    if line.key(at) != ":" or not line.key(at + 1).isalpha() or starts_order(line, at + 1):
        return False
    first = line.key(at + 1)
    if is_place(line, at + 1) or first in v.AFTER_UNIT or first in v.VIA:
        return line.end - at > LONGEST_SCRAP
    return True


def next_separated_order(line: TokenCursor, start: int) -> int:
    """The next order that has a separator before it, or else the end of the line."""
    for at in range(start + 1, line.end):
        if line.key(at - 1) in v.SEPARATORS and starts_order(line, at):
            return at
    return line.end


def end_of_remark(line: TokenCursor, start: int) -> int:
    """Where orders resume in `as agreed, Gda H`; a full order needs no separator: `as agreed A Gda H`."""
    for at in range(line.skip(start, _BEFORE_A_REMARK) + 1, line.end):
        if line.key(at - 1) in v.SEPARATORS:
            resumes = starts_order(line, at)
        else:
            resumes = line.key(at + 2) in v.VERBS and starts_plain_order(line, at)
        if resumes:
            return at
    return line.end


def note_hedge(line: TokenCursor, start: int, end: int) -> None:
    """`unless he writes`. The first such word is kept on the cursor, since it puts the whole line in doubt."""
    if line.hedge is None:
        line.hedge = _first_hedge(line, start, end)


def note_hedge_about_a_place(line: TokenCursor, start: int, end: int) -> None:
    """In a remark, `(or maybe Poz)` is a hedge, and `(no hard feelings)` is not."""
    if _first_hedge(line, start, end) is not None and any(is_place(line, at) for at in range(start, end)):
        note_hedge(line, start, end)


def _first_hedge(line: TokenCursor, start: int, end: int) -> int | None:
    return next((at for at, key in enumerate(line.keys[start:end], start) if key in v.HEDGES), None)
