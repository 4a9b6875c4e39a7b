"""When the orders of a game by post are due (§2.1.1), and which local times can be a deadline."""

from datetime import UTC, datetime
from typing import NamedTuple, TypedDict
from zoneinfo import ZoneInfo

from raspad.model.errors import RaspadError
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


def in_zone(when: datetime, zone: ZoneInfo) -> datetime:
    """Read a time on this zone's clocks. Refuse one that they skip or repeat."""
    at = when.replace(tzinfo=zone)
    if at.utcoffset() != at.replace(fold=1).utcoffset():
        raise RaspadError(
            f"the clocks change in {zone} at about {when:%Y-%m-%d %H:%M}, so that time comes twice or not at all; "
            "choose another"
        )
    return at
