"""Puts the settings into words for the log, the forms and the About panel."""

from datetime import datetime
from typing import Literal
from zoneinfo import ZoneInfo

from pydantic import BaseModel, Field

from raspad.hosting.schedule import WEEK, Schedule
from raspad.hosting.settings import (
    MINUTES_IN_A_DAY,
    MINUTES_IN_AN_HOUR,
    SECONDS_IN_A_MINUTE,
    Group,
    MissedOrders,
    Settings,
    Wording,
)
from raspad.model.words import listed
from raspad.report.standings import count

Control = Literal["tick", "hours", "number", "choice", "zone", "schedule"]

PRESS_CAN_BE_EXPORTED = "After this game, the GM can export all its press, including private messages."
_MOST_DAYS_IN_HOURS = 2  # people say "48 hours", but "3 days"
_CONTROLS: dict[object, Control] = {
    bool: "tick",
    float: "hours",
    int: "number",
    str: "zone",
    Schedule | None: "schedule",
}


def _wordings(settings: type[Settings]) -> dict[str, Wording]:
    return {
        name: next(note for note in field.metadata if isinstance(note, Wording))
        for name, field in settings.model_fields.items()
    }


def switched_on_too_late(old: Settings, new: Settings) -> list[str]:
    """List the labels of the settings that this change switches on, though only a new game may."""
    return [
        wording.label
        for name, wording in _wordings(type(new)).items()
        if wording.from_the_start and getattr(new, name) and not getattr(old, name)
    ]


def duration_in_words(seconds: float) -> str:
    """Write a length of time, such as `36 hours 30 minutes` or `7 days`."""
    days, rest = divmod(round(seconds), MINUTES_IN_A_DAY * SECONDS_IN_A_MINUTE)
    if days > _MOST_DAYS_IN_HOURS and not rest:
        return count(days, "day")
    all_minutes, odd_seconds = divmod(round(seconds), SECONDS_IN_A_MINUTE)
    hours, minutes = divmod(all_minutes, MINUTES_IN_AN_HOUR)
    counts = {"hour": hours, "minute": minutes, "second": odd_seconds}
    return " ".join(count(number, unit) for unit, number in counts.items() if number) or "no time"


def moment_in_words(moment: float, zone: str) -> str:
    """Write a date and time, such as `Thu 6 May 18:00, Europe/Warsaw time`."""
    local = datetime.fromtimestamp(moment, ZoneInfo(zone))
    return f"{local:%a} {local.day} {local:%b %H:%M}, {_zone_in_words(zone)}"


def _zone_in_words(zone: str) -> str:
    return f"{zone.replace('_', ' ')} time"


def _minutes_in_words(minutes: float) -> str:
    return duration_in_words(minutes * SECONDS_IN_A_MINUTE)


# The log


def changes_in_words(old: Settings, new: Settings) -> str:
    """Say how each setting that has changed now stands."""
    changed = [name for name in type(new).model_fields if getattr(old, name) != getattr(new, name)]
    return "; ".join(_setting_in_words(new, name) for name in changed)


def _setting_in_words(settings: Settings, name: str) -> str:
    wording, value = _wordings(type(settings))[name], getattr(settings, name)
    control = _control(type(settings), name)
    if value in wording.log_values:
        value = wording.log_values[value]
    elif control == "tick":
        value = "on" if value else "off"
    elif control == "hours":
        value = _minutes_in_words(value)
    elif control == "schedule":
        value = "follow a new schedule"
    return wording.log.format(value)


# The forms


class SettingField(BaseModel):
    name: str
    control: Control = Field(description="`hours` is typed in hours, and sent in minutes")
    group: str
    label: str
    hint: str
    choices: dict[str, str]
    when: list[dict[str, bool]] = Field(description="Show it if any of these holds: which settings are on or off")
    from_the_start: bool = Field(description="It can be switched on only when the game is made")


class SettingsForm(BaseModel):
    defaults: Settings
    fields: list[SettingField] = Field(description="In the form's order")


def settings_form(settings: type[Settings] = Settings) -> SettingsForm:
    """Describe the form for a game's settings."""
    fields = [
        SettingField(
            name=name,
            control=_control(settings, name),
            group=group,
            label=wording.label,
            hint=wording.hint,
            choices=dict(wording.choices),
            when=[dict(condition) for condition in wording.when],
            from_the_start=wording.from_the_start,
        )
        for group in Group
        for name, wording in _wordings(settings).items()
        if wording.group == group
    ]
    return SettingsForm(defaults=settings(), fields=fields)


def _control(settings: type[Settings], name: str) -> Control:
    return _CONTROLS.get(settings.model_fields[name].annotation, "choice")


# The About panel

# The summaries below cover these settings. Any other is given in the log's words, under its group.
_SUMMARISED = {
    *("schedule", "shortest_minutes", "quick_retreats", "movement_minutes", "retreat_minutes", "winter_minutes"),
    *("early_judging", "grace_minutes", "missed", "press", "press_in_retreats", "press_in_builds"),
    *("bot_level", "suggestions", "zone", "grace_for_late_only", "absent_after", "bot_for_absent"),
    *("offer_absent_seats", "wait_for_silent", "reveal_at_end", "export_press"),
}
_HEADINGS = {Group.LATE: "If late"}


def settings_summary(settings: Settings, *, has_favor_map: bool, has_bots: bool, may_suggest: bool) -> dict[str, str]:
    """Describe the settings to a player, under headings. `has_bots` is true if a bot holds a seat, or yet may."""
    bots_play = has_bots or settings.missed == MissedOrders.BOT
    is_early = settings.early_judging
    rows: dict[str, list[str]] = {
        Group.DEADLINES: [_deadlines(settings)],
        "Ready": ["A turn is judged as soon as everyone is ready." if is_early else "No turn is judged early."],
        _HEADINGS[Group.LATE]: [_lateness(settings)],
        "If absent": [_absence(settings)],
        Group.PRESS: [_press(settings, has_favor_map)],
        Group.BOTS: [f"Their level is {settings.bot_level}."] if bots_play else [],
        Group.ENDING: ["Any DP votes are revealed when the game ends."] if settings.reveal_at_end else [],
    }
    if settings.export_press:
        rows[Group.PRESS].append(PRESS_CAN_BE_EXPORTED)
    if may_suggest:
        rows[Group.BOTS].append("Players may ask for suggested orders.")
    for name, wording in _wordings(type(settings)).items():
        if name not in _SUMMARISED and _applies(wording, settings):
            words = _setting_in_words(settings, name)
            rows.setdefault(_HEADINGS.get(wording.group, wording.group), []).append(f"{words[0].upper()}{words[1:]}.")
    return {str(heading): " ".join(sentences) for heading, sentences in rows.items() if sentences}


def _applies(wording: Wording, settings: Settings) -> bool:
    return any(all(bool(getattr(settings, name)) == on for name, on in each.items()) for each in wording.when)


def _deadlines(settings: Settings) -> str:
    if schedule := settings.schedule:
        days = "Every day" if schedule.days == WEEK else listed(schedule.days)
        words = f"{days} at {schedule.time}, {_zone_in_words(schedule.zone)}."
        words += f" A turn gets at least {duration_in_words(settings.shortest)}"
        if settings.quick_retreats and settings.retreat_minutes:
            words += f", but retreats get {_minutes_in_words(settings.retreat_minutes)}"
        return f"{words}. Moves also get at least half their usual time."
    periods = {
        "Moves": settings.movement_minutes,
        "Retreats": settings.retreat_minutes,
        "Winter": settings.winter_minutes,
    }
    if not any(periods.values()):
        return "None."
    lengths = " ".join(
        f"{phase}: {_minutes_in_words(minutes) if minutes else 'no deadline'}." for phase, minutes in periods.items()
    )
    return f"{lengths} The game keeps {_zone_in_words(settings.zone)}."


def _lateness(settings: Settings) -> str:
    grace = f"{duration_in_words(settings.grace)} of grace" if settings.grace else "no grace"
    then = "a bot orders for them" if settings.missed == MissedOrders.BOT else "their units hold (civil disorder)"
    words = f"A player who has sent nothing gets {grace}. Then {then}."
    if settings.grace and settings.grace_for_late_only:
        words += " Those who were on time cannot change their orders in grace."
    if settings.wait_for_silent:
        words += " But the first turn waits one more period for them, and a phase that nobody answers pauses the game."
    return words


def _absence(settings: Settings) -> str:
    misses = settings.absent_after
    if not misses:
        return "Nobody is counted absent, however many turns they miss."
    missed = "a movement phase" if misses == 1 else f"{misses} movement phases in a row"
    sentences = [f"A player who misses {missed} is absent. Nobody waits for them until they give an order."]
    if settings.bot_for_absent:
        sentences.append("A bot plays for them meanwhile.")
    if settings.offer_absent_seats:
        sentences.append("A newcomer with the game's invitation can take their seat.")
    return " ".join(sentences)


def _press(settings: Settings, has_favor_map: bool) -> str:
    if not settings.press:
        return "Off: players cannot write to each other."
    in_winter = settings.has_press_in_winter(has_favor_map=has_favor_map)
    is_open = {"retreats": settings.press_in_retreats, "builds": in_winter}
    closed = [phase for phase in is_open if not is_open[phase]]
    return f"Open, except during {listed(closed)}." if closed else "Always open."
