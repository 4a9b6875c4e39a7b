"""A question that the reader puts to the writer of a line."""

from collections.abc import Iterable
from typing import Self

import msgspec
from typing_extensions import TypedDict  # Pydantic takes no other before Python 3.12

from raspad.model.lines import Fate, Line
from raspad.model.position import Position
from raspad.notation.canonical.write import write_line


class QuestionData(TypedDict):
    power: str
    line: int
    text: str
    why: str
    readings: list[str]
    as_written: bool


class Question(msgspec.Struct, frozen=True):
    """A line that is not kept until its writer says what it means. Secret."""

    power: str  # empty if the text does not say whose line it is
    line: int  # 0 if it is not in the text that is on file
    text: str
    why: str
    readings: list[str]  # its likely meanings, in the judge's notation
    as_written: bool  # "Yes, these are my orders" settles it: its one reading stands, or it is passed over

    @classmethod
    def about(cls, line: Line, position: Position) -> Self:
        readings = [write_line(reading, position) for reading in line.readings]
        return cls(line.power, line.number, line.text, str(line.fault), readings, line.as_written)

    def to_dict(self) -> QuestionData:
        return QuestionData(
            power=self.power,
            line=self.line,
            text=self.text,
            why=self.why,
            readings=list(self.readings),
            as_written=self.as_written,
        )


def in_question(lines: Iterable[Line]) -> tuple[Line, ...]:
    return tuple(line for line in lines if line.fate == Fate.QUESTION)
