"""The read-back: how each line of a submission was understood."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from typing_extensions import TypedDict  # Pydantic takes no other before Python 3.12

from raspad.advice.borders import Remedy, border_advice, plain_remedy
from raspad.advice.questions import Question, QuestionData, in_question
from raspad.advice.shortfalls import void_lines
from raspad.advice.warnings import warnings
from raspad.judge.situation import Situation
from raspad.model.board import province_of
from raspad.model.frozen import EMPTY
from raspad.model.lines import EARLIER, Fate, Fault, Line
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
    fate: str  # a Fate
    message: str
    words: str
    ranked_for: str | None  # the kind of phase, for a choice in a ranked list


class ReadBackData(TypedDict):
    phase: str
    ok: bool
    lines: list[LineData]
    warnings: dict[str, list[str]]
    changes: dict[str, list[str]]
    dropped: dict[str, list[str]]
    questions: list[QuestionData]
    void: list[LineData]


class Change(NamedTuple):
    """What became of the orders on file for one unit, vote or list. An empty side had none."""

    was: str
    now: str
    is_loss: bool  # an order is gone, with none in its place

    def __str__(self) -> str:
        if self.was and self.now:
            return f"changed: {self.now} (was {self.was})"
        return f"added: {self.now}" if self.now else f"withdrawn: {self.was}"


class Effects(NamedTuple):
    """What a text did to the orders that were on file."""

    replaced: Sequence[str] = ()  # powers
    amended: Sequence[str] = ()  # powers
    changes: Mapping[str, Sequence[Change]] = EMPTY  # all that an amendment did, or what a replacement dropped
    held_back: Mapping[str, str] = EMPTY  # why a power's part of the text was not filed
    still_open: Sequence[Line] = ()  # questions about earlier texts


NO_EFFECTS = Effects()


class ReadBack:
    """How a submission was understood.

    `kept` is each power's orders and votes; `lines` also has those that could not be read, and the chat.
    """

    __slots__ = ("_ahead", "_effects", "_sit", "kept", "lines")

    def __init__(
        self,
        sit: Situation,
        lines: Sequence[Line],
        kept: Mapping[str, Sequence[Line]],
        ahead: Mapping[str, Sequence[Line]] = EMPTY,
        effects: Effects = NO_EFFECTS,
    ) -> None:
        self._sit = sit
        self.lines = lines
        self.kept = kept
        self._ahead = ahead  # the choices kept for a later phase
        self._effects = effects

    @property
    def errors(self) -> list[Line]:
        """List the lines that were meant as orders and were not kept. An illegal order is kept, and its unit holds."""
        return [line for line in self.lines if line.fault and line.order is None]

    @property
    def ok(self) -> bool:
        """Whether the text had orders, and all of them were kept. Blank text is a pass, and is fine."""
        return not self.errors and not self.held_back and bool(self.kept or not self.lines)

    @property
    def questions(self) -> list[Question]:
        """List the lines whose writer must say what they mean. After an amendment, earlier ones are among them."""
        lines = (*self._effects.still_open, *in_question(self.lines))
        return [Question.about(line, self._sit.position) for line in lines]

    @property
    def orders(self) -> list[str]:
        """List the orders and votes that stand for this phase, in the judge's notation."""
        orders = []
        for power, lines in self.kept.items():
            void = set(map(id, void_lines(self._sit, power, lines)))  # by identity, since a line may have a twin
            orders += [self.written(line) for line in lines if id(line) not in void]
        return orders

    @property
    def void(self) -> list[Line]:
        """List the lines that were understood, and will count for nothing."""
        void = [line for line in self.errors if line.fate != Fate.QUESTION]
        void += [line for power, lines in self.kept.items() for line in void_lines(self._sit, power, lines)]
        return sorted(void, key=lambda line: line.number)

    @property
    def warnings(self) -> dict[str, list[str]]:
        ahead = self._ahead
        return {power: warnings(self._sit, power, lines, ahead.get(power, ())) for power, lines in self.kept.items()}

    @property
    def ahead(self) -> list[str]:
        """List the choices kept for a later phase, each list in its order of preference."""
        return [self.written(line) for lines in self._ahead.values() for line in lines]

    @property
    def changes(self) -> dict[str, list[str]]:
        """Say what an amendment changed, or what a replacement dropped, by power."""
        return {power: list(map(str, changes)) for power, changes in self._effects.changes.items()}

    @property
    def dropped(self) -> dict[str, list[str]]:
        """List the orders that were on file and are gone, with none in their place, by power."""
        changes = self._effects.changes
        return {power: lost for power in changes if (lost := [each.was for each in changes[power] if each.is_loss])}

    @property
    def replaced(self) -> Sequence[str]:
        """The powers whose earlier submission was replaced."""
        return self._effects.replaced

    @property
    def held_back(self) -> Mapping[str, str]:
        """Why a power's orders were not filed, where `raspad submit` could not tell what they should replace."""
        return self._effects.held_back

    def written(self, line: Line) -> str:
        if line.order is None or line.fault:
            return line.text
        return write_line(line, self._sit.position)

    def comment(self, line: Line, remedy: Remedy = plain_remedy) -> str:
        """Spell out a line's order in full names, or say what is wrong with it."""
        if line.fault:
            return self._complaint(line, line.fault, remedy)
        if line.order is None:
            return "; ".join(line.notes) or f"a {line.fate}"
        return "; ".join([spell(line.order, self._sit.position, self._sit.board), *line.notes])

    def _complaint(self, line: Line, fault: Fault, remedy: Remedy) -> str:
        if line.order is None:
            fate = "in question" if line.fate == Fate.QUESTION else "not kept"
        elif line.ranked_for:
            fate = "passed over"
        elif line.points:
            fate = "void"
        else:
            fate = _IF_ILLEGAL[self._sit.phase.kind]
        words = f"{fault.kind.capitalize()} ({fate}): {fault}"
        if advice := border_advice(self._sit.variant, fault, remedy):
            words += f". {advice}"
        return words

    def to_dict(self, remedy: Remedy = plain_remedy) -> ReadBackData:
        return ReadBackData(
            phase=str(self._sit.phase),
            ok=self.ok,
            lines=[self._line_data(line, remedy) for line in self.lines],
            warnings=self.warnings,
            changes=self.changes,
            dropped=self.dropped,
            questions=[question.to_dict() for question in self.questions],
            void=[self._line_data(line, remedy) for line in self.void],
        )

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
            fate=str(line.fate),
            message=self.comment(line, remedy),
            words=line.words,
            ranked_for=str(line.ranked_for) if line.ranked_for else None,
        )

    def document(self, remedy: Remedy = plain_remedy) -> Document:
        advice, changes = self.warnings, self.changes
        by_power: dict[str, list[Line]] = {power: [] for power in self.kept}
        for line in (*self._effects.still_open, *self.lines):
            by_power.setdefault(line.power, []).append(line)
        sections = []
        for power, lines in by_power.items():
            rows = [row for line in lines for row in self._rows(line, remedy)]
            rows += [(words[0].upper() + words[1:],) for words in changes.get(power, ())]
            rows += [(f"Warning: {words}",) for words in advice.get(power, ())]
            sections.append(Section(self._title(power), rows))
        return Document("", sections or [Section("", [("There are no orders here.",)])])

    def _title(self, power: str) -> str:
        variant = self._sit.variant
        title = f"{variant.powers[power].name}, {variant.title(self._sit.phase)}" if power else "No power"
        if power in self.replaced:
            return f"{title} (replaces the earlier submission)"
        if power in self._effects.amended:
            return f"{title} (amended)" if self._effects.changes[power] else f"{title} (unchanged)"
        if power in self.held_back:
            return f"{title} (held back: the orders on file stand)"
        if not power and not any(line.fault for line in self.lines if not line.power):
            return "Other lines"
        if power not in self.kept:
            return f"{title} (this text changes no order)"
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
        if line.readings:
            yield "", "", f"Does it mean {' or '.join(map(repr, map(self.written, line.readings)))}?"

    def __str__(self) -> str:
        return str(self.document())

    def __repr__(self) -> str:
        return f"<ReadBack: {len(self.orders)} kept, {len(self.errors)} not>"
