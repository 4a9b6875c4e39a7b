"""Declares what a GM chooses about how a game is run.

Each setting is one field of `Settings`, with its type, limits, default and `Wording`. The API, the forms, the log and
the About panel all follow from that field.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from raspad.hosting.schedule import Schedule, ZoneName
from raspad.model.phase import PhaseKind

SECONDS_IN_A_MINUTE = 60
MINUTES_IN_AN_HOUR = 60
MINUTES_IN_A_DAY = 24 * MINUTES_IN_AN_HOUR
MINUTES_IN_A_YEAR = 365 * MINUTES_IN_A_DAY
MOST_MISSES = 20

Minutes = Annotated[float, Field(ge=0, le=MINUTES_IN_A_YEAR, allow_inf_nan=False)]


class MissedOrders(StrEnum):
    """What becomes of a power that has sent nothing."""

    DISORDER = "disorder"
    BOT = "bot"


class BotLevel(StrEnum):
    """How well bots play. `easy` is the strategist; the others are the searcher, with more time at `hard`."""

    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


DEFAULT_BOT_LEVEL = BotLevel.HARD  # the strongest that answer a solo player in 2 seconds: see bench/solo.py


class Group(StrEnum):
    """A heading of the settings form, in the form's order."""

    DEADLINES = "Deadlines"
    LATE = "Late players"
    BOTS = "Bots"
    PRESS = "Press"
    ENDING = "Ending"


@dataclass(frozen=True, eq=False)
class Wording:
    """A setting's words, and its place on the form. Its type decides which control it gets."""

    group: Group
    label: str
    log: str  # how it now stands, with `{}` for its value
    log_values: Mapping[Any, str] = field(default_factory=dict)  # words for particular values
    choices: Mapping[Any, str] = field(default_factory=dict)  # a StrEnum's values, as the form offers them
    # It applies if any of these holds. Each says which other settings must be on, and which off.
    when: tuple[Mapping[str, bool], ...] = ({},)
    hint: str = ""  # under its field; under a tick, only while that is off
    from_the_start: bool = False  # a tick that can be switched on only when the game is made


_NO_DEADLINE = {0: "unlimited"}
_BY_PERIODS = ({"schedule": False},)
_ON_A_SCHEDULE = ({"schedule": True},)
_WITH_ABSENCE = ({"absent_after": True},)
_WITH_PRESS = ({"press": True},)


class Settings(BaseModel):
    """How a game is run. A period of 0 minutes is no deadline. With a schedule, deadlines fall on its slots instead."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    schedule: Annotated[
        Schedule | None, Wording(Group.DEADLINES, "At a set time", "deadlines {}", {None: "go by periods"})
    ] = None
    shortest_minutes: Annotated[
        float,
        Field(ge=MINUTES_IN_AN_HOUR, le=MINUTES_IN_A_YEAR),
        Field(description="On a schedule, a phase passes over any slot that would leave it less than this"),
        Wording(Group.DEADLINES, "Shortest phase, hours", "a scheduled phase lasts at least {}", when=_ON_A_SCHEDULE),
    ] = 12 * MINUTES_IN_AN_HOUR
    quick_retreats: Annotated[
        bool,
        Field(description="On a schedule, retreats last `retreat_minutes` instead"),
        Wording(
            Group.DEADLINES, "Retreats do not wait for the next set time", "quick retreats are {}", when=_ON_A_SCHEDULE
        ),
    ] = False
    movement_minutes: Annotated[
        Minutes,
        Wording(Group.DEADLINES, "Movement, hours", "the period for moves is {}", _NO_DEADLINE, when=_BY_PERIODS),
    ] = 2 * MINUTES_IN_A_DAY
    retreat_minutes: Annotated[
        Minutes,
        Wording(
            Group.DEADLINES,
            "Retreats, hours",
            "the period for retreats is {}",
            _NO_DEADLINE,
            when=(*_BY_PERIODS, {"quick_retreats": True}),
        ),
    ] = MINUTES_IN_A_DAY
    winter_minutes: Annotated[
        Minutes,
        Wording(
            Group.DEADLINES,
            "Winter, hours",
            "the period for Winter is {}",
            _NO_DEADLINE,
            when=_BY_PERIODS,
            hint="0 hours means no deadline.",
        ),
    ] = MINUTES_IN_A_DAY
    zone: Annotated[
        ZoneName,
        Field(description="Deadlines keep their hour in this time zone. A schedule has a zone of its own"),
        Wording(
            Group.DEADLINES,
            "Time zone",
            "the game's time zone is {}",
            when=_BY_PERIODS,
            hint="Deadlines keep their hour there when the clocks change.",
        ),
    ] = "UTC"
    early_judging: Annotated[
        bool,
        Field(description="Judge as soon as everyone who is awaited is ready"),
        Wording(Group.DEADLINES, "Judge as soon as everyone is ready", "early judging is {}"),
    ] = True
    grace_minutes: Annotated[Minutes, Wording(Group.LATE, "Grace, hours", "grace is {}", {0: "off"})] = 60
    grace_for_late_only: Annotated[
        bool,
        Wording(
            Group.LATE,
            "In grace, only late players may order",
            "in grace, orders are {}",
            {True: "closed to those who were on time", False: "open to everyone"},
            when=({"grace_minutes": True},),
        ),
    ] = False
    missed: Annotated[
        MissedOrders,
        Wording(
            Group.LATE,
            "If no orders come",
            "missed orders are left to {}",
            {MissedOrders.DISORDER: "civil disorder", MissedOrders.BOT: "a bot"},
            choices={MissedOrders.DISORDER: "Civil disorder", MissedOrders.BOT: "A bot orders"},
        ),
    ] = MissedOrders.DISORDER
    wait_for_silent: Annotated[
        bool,
        Wording(
            Group.LATE,
            "Wait longer for a first turn, or a phase that nobody answers",
            "waiting for silent players is {}",
        ),
    ] = True
    absent_after: Annotated[
        int,
        Field(ge=0, le=MOST_MISSES, description="Missed movement phases in a row that make a seat absent; 0 is never"),
        Wording(
            Group.LATE,
            "Absent after this many missed moves in a row",
            "the number of missed moves in a row that make a player absent is {}",
            {0: "unlimited"},
            hint="Nobody waits for an absent player. 0 means never.",
        ),
    ] = 2
    bot_for_absent: Annotated[
        bool,
        Wording(Group.LATE, "A bot plays for an absent player", "a bot for absent players is {}", when=_WITH_ABSENCE),
    ] = False
    offer_absent_seats: Annotated[
        bool,
        Wording(
            Group.LATE,
            "The invitation offers an absent player's seat",
            "offering absent players' seats is {}",
            when=_WITH_ABSENCE,
        ),
    ] = False
    press: Annotated[bool, Wording(Group.PRESS, "Players may send press", "press is {}")] = True
    press_in_retreats: Annotated[
        bool, Wording(Group.PRESS, "During retreats too", "press during retreats is {}", when=_WITH_PRESS)
    ] = True
    press_in_builds: Annotated[
        bool,
        Field(description="A Winter with a Favor Map is always open to press"),
        Wording(
            Group.PRESS,
            "During builds too",
            "press during builds is {}",
            when=_WITH_PRESS,
            hint="A Winter with a Favor Map stays open to press.",
        ),
    ] = True
    export_press: Annotated[
        bool,
        Field(description="It can be switched on only when the game is made"),
        Wording(
            Group.PRESS,
            "After the game, the GM can export all press",
            "the export of press after the game is {}",
            {False: "off, for good"},
            hint="Players are told of this before they join, so it cannot be switched on later.",
            from_the_start=True,
        ),
    ] = False
    bot_level: Annotated[
        BotLevel,
        Wording(
            Group.BOTS,
            "The bots\N{RIGHT SINGLE QUOTATION MARK} level",
            "the bots' level is {}",
            choices={
                BotLevel.EASY: "Easy: rules of thumb",
                BotLevel.NORMAL: "Normal: they look ahead",
                BotLevel.HARD: "Hard: they think for longer",
            },
        ),
    ] = DEFAULT_BOT_LEVEL
    suggestions: Annotated[
        bool,
        Field(description="Players may ask a bot for orders. A lone player always may"),
        Wording(Group.BOTS, "Players may ask a bot to suggest orders", "suggested orders are {}"),
    ] = False
    reveal_at_end: Annotated[
        bool,
        Wording(Group.ENDING, "Reveal any DP votes when the game ends", "revealing DP votes at the end is {}"),
    ] = False

    def period(self, kind: PhaseKind) -> float:
        """Return the seconds allowed for a phase of this kind."""
        minutes = {
            PhaseKind.MOVEMENT: self.movement_minutes,
            PhaseKind.RETREATS: self.retreat_minutes,
            PhaseKind.ADJUSTMENTS: self.winter_minutes,
        }
        return minutes[kind] * SECONDS_IN_A_MINUTE

    def schedule_for(self, kind: PhaseKind) -> Schedule | None:
        """Return the schedule that times a phase of this kind, or None if its period does."""
        if kind == PhaseKind.RETREATS and self.quick_retreats and self.retreat_minutes:
            return None
        return self.schedule

    def has_press_in_winter(self, *, has_favor_map: bool) -> bool:
        """Whether players may write in Winter. With a Favor Map it is negotiated (§2.2.1); classic's builds are not."""
        return self.press and (self.press_in_builds or has_favor_map)

    @property
    def time_zone(self) -> str:
        """The name of the game's time zone."""
        return self.schedule.zone if self.schedule else self.zone

    @property
    def shortest(self) -> float:
        """The least time that a scheduled phase gets, in seconds."""
        return self.shortest_minutes * SECONDS_IN_A_MINUTE

    @property
    def grace(self) -> float:
        """The extra time that a late player gets, in seconds."""
        return self.grace_minutes * SECONDS_IN_A_MINUTE
