"""Puts what is due from a reader into words. The caller says how a time is written."""

from collections.abc import Callable
from datetime import datetime
from zoneinfo import ZoneInfo

from raspad.hosting.notices.due import Due, Role, Task
from raspad.hosting.schedule import WEEK
from raspad.model.words import listed

TimeFormat = Callable[[float], str]

_ONE_AND_MANY = {
    Task.MOVES: ("moves", "moves"),
    Task.VOTES: ("DP votes", "DP votes"),
    Task.RETREAT: ("a retreat", "{} retreats"),
    Task.BUILD: ("a build", "{} builds"),
    Task.DISBAND: ("a disband", "{} disbands"),
    Task.EMBASSY: ("an embassy", "{} embassies"),
}


def in_zone(zone: str, now: float, *, named: bool) -> TimeFormat:
    """Make a format that writes "Thu 18:00". It adds the date if the weekday alone could mean two days."""
    today = datetime.fromtimestamp(now, ZoneInfo(zone)).date()
    name = "UTC" if zone == "UTC" else f"{zone.replace('_', ' ')} time"

    def write(moment: float) -> str:
        local = datetime.fromtimestamp(moment, ZoneInfo(zone))
        date = "" if (local.date() - today).days < len(WEEK) else f" {local.day} {local:%b}"
        words = f"{WEEK[local.weekday()]}{date} {local:%H:%M}"
        return f"{words} {name}" if named else words

    return write


def due_in_words(due: Due, when: TimeFormat) -> str:
    """Say what is due and by when, as in "You have a retreat to order by Thu 18:00."."""
    if due.role == Role.GM:
        return _for_gm(due, when)
    if due.is_locked:
        return "Nothing is due from you while the orders are locked."
    by = _by(due, when)
    if due.role == Role.ABSENT:
        if _has_only_votes(due):
            return f"You are counted absent. To come back, press Ready{by}."
        if due.tasks:
            return f"You are counted absent. To come back, order {_tasks(due)}{by}."
        return "You are counted absent, and can come back at any time. Nothing is due from you."
    if work := _work(due):
        return f"You have {work}{by}."
    if due.may_vote:
        return f"Nothing is due from you. As an exile, you may cast your DP votes{by}."
    return f"Nothing is due from you. {_clock(due, when)}".strip()


def _has_only_votes(due: Due) -> bool:
    """Whether the reader has no unit to order. Votes are secret and count as no answer, so only Ready does."""
    return due.tasks.keys() == {Task.VOTES}


def _work(due: Due) -> str:
    parts = [f"{_tasks(due)} to order"] if due.tasks else []
    if _has_only_votes(due):
        parts.append("Ready to press")
    if due.questions:
        questions = "a question" if due.questions == 1 else f"{due.questions} questions"
        parts.append(f"{questions} about your orders to answer")
    return ", and ".join(parts)


def _tasks(due: Due) -> str:
    return listed([_ONE_AND_MANY[task][number > 1].format(number) for task, number in due.tasks.items()])


def _by(due: Due, when: TimeFormat) -> str:
    """Word the end of a sentence that says what the reader has to do."""
    if due.is_paused:
        return f"; the game is {_paused(due, when)}"
    if due.by is None:
        return " now" if due.is_overdue else ", with no deadline"
    return f" by {when(due.by)}, when grace ends" if due.is_overdue else f" by {when(due.by)}"


def _clock(due: Due, when: TimeFormat) -> str:
    if due.is_paused:
        return f"The game is {_paused(due, when)}."
    if due.by is None:
        return "" if due.is_overdue else f"There is no deadline for {due.phase_title}."
    if due.is_overdue:
        return f"Grace ends {when(due.by)}."
    return f"The deadline for {due.phase_title} is {when(due.by)}."


def _paused(due: Due, when: TimeFormat) -> str:
    ends = ["someone answers"] if due.resumes_on_answer else []
    if due.resumes_at is not None:
        ends.append(when(due.resumes_at))
    return f"paused until {', or until '.join(ends)}" if ends else "paused, with no end set"


def _for_gm(due: Due, when: TimeFormat) -> str:
    if due.is_locked:
        state = "The orders are locked until you reopen them."
    else:
        state = "Orders are missing." if due.orders_missing else "No orders are missing."
    return f"{state} {_clock(due, when)}".strip()
