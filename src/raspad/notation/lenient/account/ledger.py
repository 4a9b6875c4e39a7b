"""The lines that have been read, and what is known of each that only the whole text can settle."""

from dataclasses import dataclass, field

from raspad.model.lines import Fate, Fault, FaultKind, Line, Withdrawal

LONGEST_EXCERPT = 60  # the most characters of the writer's that a message repeats


@dataclass
class Ledger:
    """Its sets and dicts hold indexes into `lines`, except where they say otherwise."""

    lines: list[Line]  # shared with the canonical short cut
    withdrawals: list[Withdrawal] = field(default_factory=list)
    quoted: set[int] = field(default_factory=set)  # its writer's own old order, perhaps
    talk: set[int] = field(default_factory=set)  # a question that names nothing in the game
    titles: set[int] = field(default_factory=set)  # a question that may introduce what follows it
    idle: set[int] = field(default_factory=set)  # a unit that is merely listed, in Winter
    ranks: dict[int, int | None] = field(default_factory=dict)  # a list's items, each with any number that it has
    alternatives: set[int] = field(default_factory=set)  # marked by a word such as "else"
    # By the number of a line of the text:
    posts: list[int] = field(default_factory=list)  # where each sender's post starts
    changes: set[int] = field(default_factory=set)  # worded as a change
    gaps: set[int] = field(default_factory=set)  # blank lines and rules

    def take_back(self, number: int) -> None:
        """Forget all that was read from this line of the text on."""
        while self.lines and self.lines[-1].number >= number:
            self.lines.pop()
            index = len(self.lines)
            for marked in (self.quoted, self.talk, self.titles, self.idle, self.alternatives):
                marked.discard(index)
            self.ranks.pop(index, None)


def doubt(reason: str) -> Fault:
    return Fault(reason, kind=FaultKind.AMBIGUOUS)


def questioned(line: Line, reason: str, *, as_written: bool = True) -> Line:
    """Turn a line into a question. Its order, if that is legal, becomes the one reading."""
    readings = (line,) if line.order and not line.fault else line.readings
    as_written = as_written and line.order is not None and not line.fault
    about = line.order.at if line.order and not line.ranked_for and not readings else line.about
    question = Line(line.number, line.text, line.power, None, fault=doubt(reason), about=about)
    return question._replace(readings=readings, as_written=as_written)


def passed_over(line: Line, fate: Fate, note: str = "") -> Line:
    return Line(line.number, line.text, line.power, None, notes=(note or f"a {fate}",), passed_as=fate)
