"""Counts what bots get wrong: lines that are unreadable or illegal, and calls that fail."""

import traceback
from collections.abc import Mapping
from typing import Any, NamedTuple

from raspad.advice.readback import ReadBack
from raspad.model.errors import RaspadError
from raspad.model.lines import FaultKind

ROLES = ("field", "challenger")
UNREADABLE, ILLEGAL, ERRORS = KINDS = ("unreadable", "illegal", "errors")
LONGEST_QUOTE = 200
_NOUNS = {UNREADABLE: "unreadable line", ILLEGAL: "illegal order", ERRORS: "failed call"}


class Faults(NamedTuple):
    """One bot's faults, by kind."""

    counts: dict[str, int]  # it has every kind
    examples: dict[str, str]  # the first of each kind that occurred

    @classmethod
    def none(cls) -> "Faults":
        return cls(dict.fromkeys(KINDS, 0), {})

    def add(self, kind: str, example: str, count: int = 1) -> None:
        self.counts[kind] += count
        self.examples.setdefault(kind, example)

    def add_game(self, number: int, faults: "Faults") -> None:
        for kind, example in faults.examples.items():
            self.add(kind, f"game {number}, {example}", faults.counts[kind])

    def add_lines(self, where: str, back: ReadBack) -> None:
        """Count a submission's bad lines. Text that has words but no order counts once, even if no line is at fault."""
        bad = [(line.text, line.fault) for line in back.lines if line.fault]
        for text, fault in bad:
            kind = ILLEGAL if fault.kind == FaultKind.ILLEGAL else UNREADABLE
            self.add(kind, f"{where}: '{_short(text)}': {_short(str(fault))}")
        if not bad and not back.ok:
            self.add(UNREADABLE, f"{where}: '{_short(' '.join(line.text for line in back.lines))}': it has no order")

    def add_error(self, where: str, error: BaseException) -> None:
        if isinstance(error, RaspadError):  # its words name the cause, and its place is in Raspad's own code
            self.add(ERRORS, f"{where}: {_short(str(error))}")
            return
        place = traceback.extract_tb(error.__traceback__)[-1]
        words = _short("".join(traceback.format_exception_only(error)))
        self.add(ERRORS, f"{where}: {words} (at line {place.lineno} of {place.filename})")


def fault_sentences(results: Mapping[str, Any]) -> list[str]:
    """Say how many faults of each kind each bot made in a simulation, and quote the first."""
    sentences = []
    for role in ROLES:
        for kind, example in results["fault_examples"][role].items():
            count = results["faults"][role][kind]
            noun = _NOUNS[kind] + ("" if count == 1 else "s")
            sentences.append(f"The {role} had {count:,} {noun}. The first was in {example}")
    return sentences


def _short(text: str) -> str:
    """Put a bot's words on one short line, which any file can hold."""
    line = " ".join(text.split()).encode(errors="replace").decode()
    return line if len(line) <= LONGEST_QUOTE else f"{line[:LONGEST_QUOTE]}..."
