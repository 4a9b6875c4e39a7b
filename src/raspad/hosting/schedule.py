"""Works out where deadlines fall: on a schedule of weekdays and a clock time, or on a grid of whole periods."""

import math
from datetime import date, datetime, time, timedelta
from enum import StrEnum
from functools import cache
from typing import Annotated
from zoneinfo import ZoneInfo, available_timezones

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

ONE_DAY = timedelta(days=1)
LONGEST_ZONE_NAME = 64


class Weekday(StrEnum):
    """A day of the week, in the order of `date.weekday`."""

    MONDAY = "Mon"
    TUESDAY = "Tue"
    WEDNESDAY = "Wed"
    THURSDAY = "Thu"
    FRIDAY = "Fri"
    SATURDAY = "Sat"
    SUNDAY = "Sun"


WEEK = tuple(Weekday)


@cache
def _zone_names() -> frozenset[str]:
    """List the time zones, without `localtime`, which would change if the games moved to another server."""
    return frozenset(available_timezones()) - {"localtime"}


def _known_zone(name: str) -> str:
    if name not in _zone_names():
        raise ValueError("there is no such time zone; give a name such as Europe/Warsaw or UTC")
    return name


def _clock_time(text: str) -> str:
    try:
        return datetime.strptime(text.strip(), "%H:%M").strftime("%H:%M")
    except ValueError:
        raise ValueError("give a time from 00:00 to 23:59, such as 19:00") from None


def _in_week_order(days: tuple[Weekday, ...]) -> tuple[Weekday, ...]:
    return tuple(day for day in WEEK if day in days)


ZoneName = Annotated[str, Field(max_length=LONGEST_ZONE_NAME), AfterValidator(_known_zone)]


class Schedule(BaseModel):
    """Set times for deadlines. Each slot is this clock time, in this zone, on one of these days."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    zone: ZoneName
    time: Annotated[str, AfterValidator(_clock_time)]
    days: Annotated[tuple[Weekday, ...], Field(min_length=1), AfterValidator(_in_week_order)] = WEEK

    def first_slot(self, earliest: float) -> float:
        """Find the first slot that is not before `earliest`."""
        day = datetime.fromtimestamp(earliest, ZoneInfo(self.zone)).date()
        day -= ONE_DAY  # summer time can push yesterday's slot past midnight
        while WEEK[day.weekday()] not in self.days or self._slot_on(day) < earliest:
            day += ONE_DAY
        return self._slot_on(day)

    def _slot_on(self, day: date) -> float:
        """Find the slot on this day. If the clocks skip or repeat its time, take the later reading."""
        local = datetime.combine(day, time.fromisoformat(self.time), ZoneInfo(self.zone))
        return max(local.timestamp(), local.replace(fold=1).timestamp())


def next_on_grid(anchor: float | None, now: float, period: float) -> float | None:
    """Find the deadline after `anchor`, moved by whole periods until it is from half a period to two away.

    So a game that turns at 20:00 goes on turning at 20:00.
    """
    if not period:
        return None
    if anchor is None:
        return now + period
    deadline = anchor + period
    earliest = now + period / 2
    if deadline < earliest:
        return deadline + _in_whole_periods(earliest - deadline, period)
    periods_left = math.floor((deadline - now) / period)
    spare_periods = max(0, periods_left - 1)
    return deadline - spare_periods * period


def _in_whole_periods(seconds: float, period: float) -> float:
    """Round a length of time up to whole periods."""
    return period * math.ceil(seconds / period)
