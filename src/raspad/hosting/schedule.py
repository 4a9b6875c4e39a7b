"""Works out where deadlines fall: on a schedule of weekdays and a clock time, or a period on, at the game's hour."""

import math
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum
from functools import cache
from typing import Annotated
from zoneinfo import ZoneInfo, available_timezones

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from raspad import RaspadError
from raspad.model.deadline import in_zone

ONE_DAY = timedelta(days=1)
SECONDS_IN_A_DAY = 24 * 3600
LONGEST_ZONE_NAME = 64
SHORTEST_BY_THE_WALL = 4 * 3600  # a shorter period keeps to no hour, and could not spare one to summer time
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


def read_moment(text: str, zone: str) -> float:
    """Read a date and time on this zone's clocks, such as `2027-05-06 19:00`. A date alone means its start."""
    for pattern in ("%Y-%m-%d %H:%M", "%Y-%m-%d"):
        try:
            when = datetime.strptime(text.strip(), pattern)
        except ValueError:
            continue
        return in_zone(when, ZoneInfo(zone)).timestamp()
    raise RaspadError(f"{text[:40]!r} is not a date; write the year, month and day, as in 2027-05-06 19:00")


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


def a_period_on(now: float, period: float, anchor: float | None, zone: str) -> float:
    """Find the deadline about one period from now that has the anchor's time of day. It leaves at least half a period.

    If the period is not whole days, other hours will do too: with 36 hours and an anchor at 20:00, so does 08:00.
    """
    if period < SHORTEST_BY_THE_WALL:
        return now + period
    if anchor is None:
        return later_by(now, period, zone)
    step = math.gcd(round(period), SECONDS_IN_A_DAY)
    start = _wall_time(anchor, zone)
    nearest = start + step * math.floor((_wall_time(now, zone) + period - start) / step + 1 / 2)
    deadline = _moment(nearest, zone)
    is_too_soon = deadline + _ROUNDING < now + period / 2  # summer time took an hour of it
    return _moment(nearest + step, zone) if is_too_soon else deadline
