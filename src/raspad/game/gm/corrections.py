"""Reads a file of border corrections, as a GM writes it for `raspad new`."""

import re
from collections.abc import Iterable

from raspad.game.gm.edits import Editor
from raspad.model.errors import FieldFault, RaspadError
from raspad.model.variant import Variant

MOST_CORRECTIONS = 200
# `add Inc-Tbz`, `- border add Inc Tbz`, `remove border Gda War`
_CORRECTION = re.compile(r"\W*(?:border )?(?P<verb>add|remove)\b(?:[ -]border\b)?(?P<ends>.*)", re.IGNORECASE)


def border_edits(variant: Variant, lines: Iterable[str]) -> list[str]:
    """Convert corrections, one to a line, into edits. Each is tried, so that an error can name its line."""
    edits: list[str] = []
    numbers: list[int] = []
    editor = Editor(variant, variant.opening)
    for number, raw in enumerate(lines, 1):
        uncommented = raw.partition("#")[0]
        line = " ".join(re.sub(r'[,;"]', " ", uncommented).split())
        if not line:
            continue
        try:
            found = _CORRECTION.fullmatch(line)
            if found is None:
                raise RaspadError("write 'add Inc-Tbz' or 'remove Gda-War'")
            if len(edits) == MOST_CORRECTIONS:
                raise RaspadError(f"there may be at most {MOST_CORRECTIONS}; for more, use: raspad variant copy")
            edits.append(f"{found['verb']} border {found['ends']}")
            editor.apply(edits[-1])
            numbers.append(number)
        except RaspadError as error:
            raise _fault_in_line(number, str(error)) from None
    if edits and all(edit.needless for edit in editor.border_edits):
        raise _fault_in_line(numbers[0], editor.border_edits[0].needless)
    return edits


def _fault_in_line(number: int, reason: str) -> RaspadError:
    fault = FieldFault("corrections", reason, line=number)
    return RaspadError(f"line {number} of the corrections: {reason}").with_faults(fault)
