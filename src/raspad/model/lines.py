"""An order as it was read back, and what may be wrong with it."""

from enum import StrEnum
from typing import Any, NamedTuple

import msgspec

from raspad.model.orders import Order
from raspad.model.phase import PhaseKind

EARLIER = 0  # as a line's number: it was on file before this text


class FaultKind(StrEnum):
    ILLEGAL = "illegal"  # it was understood, and the rules forbid it
    UNREADABLE = "unreadable"  # it looks like an order, but has no reading
    AMBIGUOUS = "ambiguous"  # it has several readings


class Fault(NamedTuple):
    """Why a line is illegal, unreadable or ambiguous."""

    reason: str
    rule: str = ""
    place: str = ""  # the place at fault, if one is
    kind: FaultKind = FaultKind.ILLEGAL
    stray: bool = False  # it orders nothing that is this power's to order now
    border: tuple[str, str] | None = None  # the missing border that alone makes the order illegal
    is_empty_text: bool = False  # the text has no order in it, so there is nothing to store or to answer

    def __str__(self) -> str:
        return f"{self.reason} ({self.rule})" if self.rule else self.reason


class Fate(StrEnum):
    """What the reader made of a line."""

    READ = "read"  # as an order or a vote, legal or not
    HEADING = "heading"  # it names a power, a phase, a list or a sender
    COMMENT = "comment"  # its writer marked it as no order
    QUOTATION = "quotation"  # it is old text
    COURTESY = "courtesy"  # a greeting, a sign-off, or talk that is set apart from the orders
    QUESTION = "question"  # its writer must say what it means


class Line(msgspec.Struct, frozen=True, gc=False):
    """One order or vote as it was read. With no `order` it is not kept.

    A game keeps thousands, so it is a struct that the garbage collector need not visit.
    """

    number: int
    text: str  # as typed, or written out if it was given as a value; never read again
    power: str
    order: Order | None
    points: int = 0  # more than 0 makes it a vote
    fault: Fault | None = None
    notes: tuple[str, ...] = ()
    words: str = ""  # the words at fault
    ranked_for: PhaseKind | None = None  # it is one choice in a ranked list, for the retreats or for Winter
    passed_as: Fate | None = None  # why a line with neither order nor fault is harmless
    readings: tuple["Line", ...] = ()  # a question's likely meanings, each with a legal order
    as_written: bool = False  # "Yes, these are my orders" settles the question: its one reading stands, or nothing does
    about: str = ""  # the unit or embassy that a question with no readings tries to order, for this phase
    others_only: bool = False  # it says `All others hold`, and not `All hold`
    builds_only: bool = False  # it says `No builds`, and not `All hold`

    @property
    def fate(self) -> Fate:
        if self.order is None and self.fault and self.fault.kind != FaultKind.ILLEGAL and not self.fault.is_empty_text:
            return Fate.QUESTION
        return self.passed_as or Fate.READ

    def _replace(self, **changes: Any) -> "Line":
        """Return a copy with these changes, as a named tuple's `_replace` does."""
        return msgspec.structs.replace(self, **changes)


class Withdrawn(StrEnum):
    ORDER = "order"  # a unit's or an embassy's order, or a build; in this phase
    VOTE = "vote"
    RETREATS = "retreats"  # a unit's ranked list
    WINTER = "Winter order"  # sent ahead


class Withdrawal(NamedTuple):
    """A line of an amendment that takes something back."""

    number: int
    text: str
    power: str
    what: Withdrawn
    at: str = ""  # the province or space; with none, all of that kind
