"""The lines that have been read, and what is known of each that only the whole text can settle."""

from dataclasses import dataclass, field

from raspad.model.lines import Fault, FaultKind, Line

LONGEST_EXCERPT = 60  # the most characters of the writer's that a message repeats


@dataclass
class Ledger:
    """Its sets and dicts hold indexes into `lines`, except where they say otherwise."""

    lines: list[Line]  # shared with the canonical short cut
    quoted: set[int] = field(default_factory=set)
    vouched: set[int] = field(default_factory=set)  # quoted under a known sender's name
    hearsay: set[int] = field(default_factory=set)  # quoted within another player's post
    idle: set[int] = field(default_factory=set)  # a unit that is merely listed, in Winter
    ranks: dict[int, int | None] = field(default_factory=dict)  # a list's items, each with any number that it has
    alternatives: set[int] = field(default_factory=set)  # marked by a word such as "else"
    asides: dict[int, set[str]] = field(default_factory=dict)  # the writer's units that a remark or chat names
    # By the number of a line of the text:
    posts: list[int] = field(default_factory=list)  # where each sender's post starts
    corrections: list[int] = field(default_factory=list)
    interruptions: list[int] = field(default_factory=list)  # text that may say why a unit is ordered again

    def take_back(self, number: int) -> None:
        """Forget all that was read from this line of the text on."""
        while self.lines and self.lines[-1].number >= number:
            self.lines.pop()
            index = len(self.lines)
            for marked in (self.quoted, self.vouched, self.hearsay, self.idle, self.alternatives):
                marked.discard(index)
            self.ranks.pop(index, None)
            self.asides.pop(index, None)


def questioned(line: Line, reason: str) -> Line:
    return Line(line.number, line.text, line.power, None, fault=Fault(reason, kind=FaultKind.AMBIGUOUS))


def passed_over(line: Line, note: str) -> Line:
    return Line(line.number, line.text, line.power, None, notes=(note,))
