"""Spots when a reconstructed board may be to blame for an illegal order, for that order's writer and for the GM."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from raspad.model.board import Board, province_of
from raspad.model.lines import Fault, Line
from raspad.model.variant import Variant

Remedy = Callable[[str], str]  # given an edit, says how the GM makes it in the interface in use


class BorderDoubt(NamedTuple):
    """A border for the GM to check. It is shown beside public reports, so it holds no voter and no vote."""

    edit: str  # such as `add border Inc Tbz`
    order: str = ""  # the power and its order, which the report shows too; empty for a vote


def plain_remedy(edit: str) -> str:
    return f"the GM can make the edit '{edit}'"


def hint(edit: str, remedy: Remedy) -> str:
    return f"Borders here were judged in reconstructing the board; if the author's map has this one, {remedy(edit)}"


def border_advice(variant: Variant, fault: Fault, remedy: Remedy) -> str | None:
    """Tell an order's writer that the GM removed the border that it lacks, or else that the GM might add it."""
    if fault.border and _was_removed(variant, fault.border):
        a, b = map(variant.board.name, fault.border)
        return f"The GM removed the border between {a} and {b}"
    edit = edit_to_mend(variant, fault)
    return hint(edit, remedy) if edit else None


def _was_removed(variant: Variant, border: tuple[str, str]) -> bool:
    """Return whether the GM's last correction between these two provinces was a removal."""
    for correction in reversed(variant.corrections):
        verb, ends, *_ = correction.split()  # such as `remove Gda-War`
        if {province_of(end) for end in ends.split("-")} == set(border):
            return verb == "remove"
    return False


def edit_to_mend(variant: Variant, fault: Fault) -> str | None:
    """Return the edit that would add the missing border, if the board is uncertain there and the two lie close."""
    board = variant.board
    if fault.border is None or board.judged.isdisjoint(fault.border) or _was_removed(variant, fault.border):
        return None
    a, b = fault.border
    if b in board.neighbours[a]:  # but not for this kind of unit
        return f"add border {a} {b} both"
    if _is_listed_as_doubtful(variant, a, b) or _lie_close(board, a, b):
        return f"add border {a} {b}"
    return None


def _is_listed_as_doubtful(variant: Variant, a: str, b: str) -> bool:
    return not {f"{a}-{b}", f"{b}-{a}"}.isdisjoint(variant.data["board"].get("doubtful", ()))


def _lie_close(board: Board, a: str, b: str) -> bool:
    """Return whether two provinces share two neighbours, not all seas, so that moving one line would make them meet."""
    shared = board.neighbours[a] & board.neighbours[b]
    return len(shared) >= 2 and not shared <= board.seas


def border_doubts(variant: Variant, lines: Iterable[Line]) -> list[BorderDoubt]:
    """List the borders on which these lines failed. Sorting hides who voted, and how many did."""
    doubts = set()
    for line in lines:
        if line.fault and (edit := edit_to_mend(variant, line.fault)):
            doubts.add(BorderDoubt(edit, "" if line.points else f"{line.power} '{line.text}'"))
    return sorted(doubts)
