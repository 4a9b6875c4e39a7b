"""When the orders of a game by post are due (§2.1.1)."""

from datetime import UTC, datetime
from typing import NamedTuple, TypedDict

from raspad.model.phase import Phase


class DeadlineData(TypedDict):
    phase: str
    at: str  # ISO 8601, with its offset from UTC
    zone: str


class Deadline(NamedTuple):
    """The deadline of one phase. It says nothing about any other."""

    phase: Phase
    at: datetime  # the GM's local time, with its offset from UTC
    zone: str  # such as Europe/Warsaw

    def to_dict(self) -> DeadlineData:
        return DeadlineData(phase=str(self.phase), at=self.at.isoformat(), zone=self.zone)

    def __str__(self) -> str:
        local = f"{self.at:%A} {self.at.day} {self.at:%B %Y, %H:%M} {self.zone}"
        if self.zone == "UTC":
            return local
        utc = self.at.astimezone(UTC)
        day = "" if utc.date() == self.at.date() else f"{utc:%A} "
        return f"{local} ({day}{utc:%H:%M} UTC)"
