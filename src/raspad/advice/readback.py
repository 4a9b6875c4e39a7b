"""What a submission was taken to say."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from raspad.advice.warnings import warnings
from raspad.judge.situation import Situation
from raspad.model.lines import Line
from raspad.notation.canonical.spell import spell
from raspad.notation.canonical.write import write_line
from raspad.report.layout import Document, Section
from raspad.report.reasons import fault_words

SHOWN = 120


class ReadBack:
    """`kept` is each power's orders and votes; `lines` also has those that could not be read, and the chat."""

    __slots__ = ("_sit", "kept", "lines", "replaced")

    def __init__(
        self, sit: Situation, lines: Sequence[Line], kept: Mapping[str, Sequence[Line]], replaced: Sequence[str] = ()
    ) -> None:
        self._sit, self.lines, self.kept, self.replaced = sit, lines, kept, replaced

    @property
    def errors(self) -> list[Line]:
        """The lines that were meant as orders and were not kept. An illegal order is kept, and its unit holds."""
        return [line for line in self.lines if line.fault and line.order is None]

    @property
    def ok(self) -> bool:
        return not self.errors

    @property
    def orders(self) -> list[str]:
        """The kept orders and votes, in the judge's notation."""
        return [self.written(line) for lines in self.kept.values() for line in lines]

    @property
    def warnings(self) -> dict[str, list[str]]:
        return {power: warnings(self._sit, power, lines) for power, lines in self.kept.items()}

    def written(self, line: Line) -> str:
        if line.order is None or line.fault:
            return line.text
        return write_line(line, self._sit.position)

    def comment(self, line: Line) -> str:
        """The order in full names, or what is wrong with it."""
        sit = self._sit
        if line.fault:
            fate = "not kept" if line.order is None else "void" if line.points else _FATES[sit.position.phase.kind]
            return f"{line.fault.kind.capitalize()} ({fate}): {fault_words(sit.board, line.fault)}"
        spelt = [spell(line.order, sit.position, sit.board)] if line.order else []
        return "; ".join([*spelt, *line.notes])

    def to_dict(self) -> dict[str, Any]:
        lines = [
            {
                "line": line.number,
                "power": line.power or None,
                "text": line.text,
                "order": self.written(line) if line.order else None,
                "at": line.order.at.partition("/")[0] if line.order else None,
                "points": line.points,
                "status": line.fault.kind if line.fault else "ok" if line.order else "note",
                "message": self.comment(line),
                "words": line.words,
            }
            for line in self.lines
        ]
        return {"phase": str(self._sit.position.phase), "ok": self.ok, "lines": lines, "warnings": self.warnings}

    def document(self) -> Document:
        variant, advice = self._sit.variant, self.warnings
        groups: dict[str, list[Line]] = {power: [] for power in self.kept}
        for line in self.lines:
            groups.setdefault(line.power, []).append(line)
        sections = []
        for power, lines in groups.items():
            title = f"{variant.powers[power].name}, {variant.title(self._sit.position.phase)}" if power else "No power"
            if power in self.replaced:
                title += " (replaces the earlier submission)"
            elif power not in self.kept:
                title += " (nothing is submitted)"
            rows = [row for line in lines for row in self._rows(line)]
            sections.append(Section(title, [*rows, *((f"Warning: {words}",) for words in advice.get(power, ()))]))
        return Document("", sections or [Section("", [("There are no orders here.",)])])

    def _rows(self, line: Line) -> Iterator[tuple[str, ...]]:
        text = self.written(line)
        text = text if len(text) <= SHOWN else text[: SHOWN - 3] + "..."
        yield f"line {line.number}", text, self.comment(line)
        if line.fault and line.words and (at := text.rfind(line.words)) >= 0:
            yield "", " " * at + "^" * len(line.words), ""

    def __str__(self) -> str:
        return str(self.document())

    def __repr__(self) -> str:
        return f"<ReadBack: {len(self.orders)} kept, {len(self.errors)} not>"


_FATES = {"M": "the unit will hold", "R": "the unit will disband", "A": "no effect"}
