"""Works out where deadlines fall: on a schedule of weekdays and a clock time, or on a grid of whole periods."""

import math
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum
from functools import cache
from typing import Annotated
from zoneinfo import ZoneInfo, available_timezones

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

ONE_DAY = timedelta(days=1)
SECONDS_IN_A_DAY = 24 * 3600
LONGEST_ZONE_NAME = 64
SHORTEST_BY_THE_WALL = 4 * 3600  # a game with shorter periods has no usual hour, and could not spare one
_ROUNDING = 0.001  # seconds; sums of times are not exact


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

    def first_fair_slot(self, now: float, earliest: float) -> float:
        """Find the first slot, not before `earliest`, that leaves at least half the time since the slot before it."""
        slot = self.first_slot(earliest)
        while slot - now < (slot - self._slot_before(slot)) / 2:
            slot = self.first_slot(slot + 1)
        return slot

    def _slot_before(self, slot: float) -> float:
        day = datetime.fromtimestamp(slot, ZoneInfo(self.zone)).date()
        while WEEK[day.weekday()] not in self.days or self._slot_on(day) >= slot:
            day -= ONE_DAY
        return self._slot_on(day)

    def _slot_on(self, day: date) -> float:
        """Find the slot on this day. If the clocks skip or repeat its time, take the later reading."""
        local = datetime.combine(day, time.fromisoformat(self.time), ZoneInfo(self.zone))
        return max(local.timestamp(), local.replace(fold=1).timestamp())


# A *wall time* is what a zone's clocks show, in seconds since they showed 1970. Every day is as long in it.


def _wall_time(moment: float, zone: str) -> float:
    return moment + _offset(datetime.fromtimestamp(moment, ZoneInfo(zone)))


def _moment(wall_time: float, zone: str) -> float:
    """Find when the zone's clocks show this time. If they skip or repeat it, take the later reading."""
    local = datetime.fromtimestamp(wall_time, UTC).replace(tzinfo=ZoneInfo(zone))
    return wall_time - min(_offset(local), _offset(local.replace(fold=1)))


def _offset(local: datetime) -> float:
    return (local.utcoffset() or timedelta()).total_seconds()


def later_by(moment: float, seconds: float, zone: str) -> float:
    """Add a length of time. Its whole days keep the hour across a change of summer time."""
    rest = seconds % SECONDS_IN_A_DAY
    if rest == seconds:
        return moment + seconds
    return _moment(_wall_time(moment, zone) + (seconds - rest), zone) + rest


def time_between(earlier: float, later: float, zone: str) -> float:
    """Measure a length of time as `later_by` adds it."""
    by_the_wall = _wall_time(later, zone) - _wall_time(earlier, zone)
    return by_the_wall if by_the_wall + _ROUNDING >= SECONDS_IN_A_DAY else later - earlier


@dataclass(frozen=True, slots=True)
class Grid:
    """Times that lie whole periods apart. Long periods go by the zone's clocks, so 20:00 stays 20:00 all year."""

    period: float
    zone: str

    @property
    def _keeps_hours(self) -> bool:
        return self.period >= SHORTEST_BY_THE_WALL

    def _reading(self, moment: float) -> float:
        return _wall_time(moment, self.zone) if self._keeps_hours else moment

    def _moment_of(self, reading: float) -> float:
        return _moment(reading, self.zone) if self._keeps_hours else reading

    def moved(self, moment: float, periods: int) -> float:
        return self._moment_of(self._reading(moment) + periods * self.period)

    def next_deadline(self, anchor: float | None, now: float) -> float:
        """Find the deadline after `anchor`, moved by whole periods until it is from half a period to two away."""
        if anchor is None:
            return self.moved(now, periods=1)
        deadline = self._reading(anchor) + self.period
        earliest = self._reading(now + self.period / 2)
        if deadline < earliest:
            return self._moment_of(deadline + _in_whole_periods(earliest - deadline, self.period))
        periods_left = math.floor((deadline - self._reading(now)) / self.period)
        spare_periods = max(0, periods_left - 1)
        return self._moment_of(deadline - spare_periods * self.period)

    def last_usual_hour(self, anchor: float, limit: float) -> float:
        """Find the last time, up to `limit`, that has a time of day at which the grid through `anchor` falls."""
        if not self._keeps_hours:
            return limit
        step = math.gcd(round(self.period), SECONDS_IN_A_DAY)
        start = self._reading(anchor)
        reading = start + step * math.floor((self._reading(limit) - start + _ROUNDING) / step)
        is_skipped = abs(self._reading(self._moment_of(reading)) - reading) > _ROUNDING  # by summer time
        return self._moment_of(reading - self.period if is_skipped else reading)


def _in_whole_periods(seconds: float, period: float) -> float:
    """Round a length of time up to whole periods."""
    return period * math.ceil(seconds / period)
