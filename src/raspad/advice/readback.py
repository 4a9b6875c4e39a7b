"""The read-back: how each line of a submission was understood."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from typing_extensions import TypedDict  # Pydantic takes no other before Python 3.12

from raspad.advice.borders import Remedy, edit_to_mend, hint, plain_remedy
from raspad.advice.warnings import warnings
from raspad.judge.situation import Situation
from raspad.model.board import province_of
from raspad.model.frozen import EMPTY
from raspad.model.lines import EARLIER, Fault, Line
from raspad.model.phase import PhaseKind
from raspad.notation.canonical.spell import spell
from raspad.notation.canonical.write import write_line
from raspad.report.layout import Document, Section

LONGEST_SHOWN = 120
_IF_ILLEGAL = {
    PhaseKind.MOVEMENT: "the unit will hold",
    PhaseKind.RETREATS: "the unit will disband",
    PhaseKind.ADJUSTMENTS: "no effect",
}


class LineData(TypedDict):
    line: int
    power: str | None
    text: str
    order: str | None
    at: str | None
    points: int
    status: Literal["ok", "note"] | str  # or a FaultKind
    message: str
    words: str
    ranked_for: str | None  # the kind of phase, for a choice in a ranked list


class ReadBackData(TypedDict):
    phase: str
    ok: bool
    lines: list[LineData]
    warnings: dict[str, list[str]]
    changes: dict[str, list[str]]


class ListsShown(NamedTuple):
    """What a read-back shows of ranked lists and amendments, by power."""

    ahead: Mapping[str, Sequence[Line]] = EMPTY  # the choices kept for a later phase
    changes: Mapping[str, Sequence[str]] = EMPTY  # what an amendment did, in words


_NO_LISTS = ListsShown()


class ReadBack:
    """How a submission was understood.

    `kept` is each power's orders and votes; `lines` also has those that could not be read, and the chat.
    """

    __slots__ = ("_lists", "_sit", "kept", "lines", "replaced")

    def __init__(
        self,
        sit: Situation,
        lines: Sequence[Line],
        kept: Mapping[str, Sequence[Line]],
        replaced: Sequence[str] = (),
        lists: ListsShown = _NO_LISTS,
    ) -> None:
        self._sit = sit
        self.lines = lines
        self.kept = kept
        self.replaced = replaced
        self._lists = lists

    @property
    def errors(self) -> list[Line]:
        """List the lines that were meant as orders and were not kept. An illegal order is kept, and its unit holds."""
        return [line for line in self.lines if line.fault and line.order is None]

    @property
    def ok(self) -> bool:
        return not self.errors

    @property
    def orders(self) -> list[str]:
        """List the orders and votes that stand for this phase, in the judge's notation."""
        return [self.written(line) for lines in self.kept.values() for line in lines]

    @property
    def warnings(self) -> dict[str, list[str]]:
        ahead = self._lists.ahead
        return {power: warnings(self._sit, power, lines, ahead.get(power, ())) for power, lines in self.kept.items()}

    @property
    def ahead(self) -> list[str]:
        """List the choices kept for a later phase, each list in its order of preference."""
        return [self.written(line) for lines in self._lists.ahead.values() for line in lines]

    @property
    def changes(self) -> dict[str, list[str]]:
        """Say what an amendment changed, by power."""
        return {power: list(words) for power, words in self._lists.changes.items()}

    def written(self, line: Line) -> str:
        if line.order is None or line.fault:
            return line.text
        return write_line(line, self._sit.position)

    def comment(self, line: Line, remedy: Remedy = plain_remedy) -> str:
        """Spell out a line's order in full names, or say what is wrong with it."""
        if line.fault:
            return self._complaint(line, line.fault, remedy)
        if line.order is None:
            return "; ".join(line.notes)
        return "; ".join([spell(line.order, self._sit.position, self._sit.board), *line.notes])

    def _complaint(self, line: Line, fault: Fault, remedy: Remedy) -> str:
        if line.order is None:
            fate = "not kept"
        elif line.ranked_for:
            fate = "passed over"
        elif line.points:
            fate = "void"
        else:
            fate = _IF_ILLEGAL[self._sit.phase.kind]
        words = f"{fault.kind.capitalize()} ({fate}): {fault}"
        if edit := edit_to_mend(self._sit.variant, fault):
            words += f". {hint(edit, remedy)}"
        return words

    def to_dict(self, remedy: Remedy = plain_remedy) -> ReadBackData:
        lines = [self._line_data(line, remedy) for line in self.lines]
        phase = str(self._sit.phase)
        return ReadBackData(phase=phase, ok=self.ok, lines=lines, warnings=self.warnings, changes=self.changes)

    def _line_data(self, line: Line, remedy: Remedy) -> LineData:
        status = "ok" if line.order else "note"
        return LineData(
            line=line.number,
            power=line.power or None,
            text=line.text,
            order=self.written(line) if line.order else None,
            at=str(province_of(line.order.at)) if line.order else None,
            points=line.points,
            status=str(line.fault.kind) if line.fault else status,
            message=self.comment(line, remedy),
            words=line.words,
            ranked_for=str(line.ranked_for) if line.ranked_for else None,
        )

    def document(self, remedy: Remedy = plain_remedy) -> Document:
        advice = self.warnings
        by_power: dict[str, list[Line]] = {power: [] for power in self.kept}
        for line in self.lines:
            by_power.setdefault(line.power, []).append(line)
        sections = []
        for power, lines in by_power.items():
            rows = [row for line in lines for row in self._rows(line, remedy)]
            rows += [(words[0].upper() + words[1:],) for words in self._lists.changes.get(power, ())]
            rows += [(f"Warning: {words}",) for words in advice.get(power, ())]
            sections.append(Section(self._title(power), rows))
        return Document("", sections or [Section("", [("There are no orders here.",)])])

    def _title(self, power: str) -> str:
        variant = self._sit.variant
        title = f"{variant.powers[power].name}, {variant.title(self._sit.phase)}" if power else "No power"
        if power in self.replaced:
            return f"{title} (replaces the earlier submission)"
        if power in self._lists.changes:
            return f"{title} (amended)" if self._lists.changes[power] else f"{title} (unchanged)"
        if power not in self.kept:
            return f"{title} (nothing is submitted)"
        return title

    def _rows(self, line: Line, remedy: Remedy) -> Iterator[tuple[str, ...]]:
        text = self.written(line)
        if len(text) > LONGEST_SHOWN:
            text = text[: LONGEST_SHOWN - 3] + "..."
        where = "on file" if line.number == EARLIER else f"line {line.number}"
        yield where, text, self.comment(line, remedy)
        if line.fault and line.words and line.words in text:
            underline = " " * text.rindex(line.words) + "^" * len(line.words)
            yield "", underline, ""

    def __str__(self) -> str:
        return str(self.document())

    def __repr__(self) -> str:
        return f"<ReadBack: {len(self.orders)} kept, {len(self.errors)} not>"
