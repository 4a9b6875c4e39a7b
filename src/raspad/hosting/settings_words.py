"""Settings and lengths of time, as the public log words them."""

from raspad.hosting.settings import MINUTES_IN_AN_HOUR, SECONDS_IN_A_MINUTE, MissedOrders, Settings


def duration_in_words(seconds: float) -> str:
    """Such as `36 hours 30 minutes`."""
    all_minutes, odd_seconds = divmod(round(seconds), SECONDS_IN_A_MINUTE)
    hours, minutes = divmod(all_minutes, MINUTES_IN_AN_HOUR)
    counts = {"hour": hours, "minute": minutes, "second": odd_seconds}
    parts = [_counted(count, unit) for unit, count in counts.items() if count]
    return " ".join(parts) or "no time"


def _counted(count: int, unit: str) -> str:
    return f"1 {unit}" if count == 1 else f"{count} {unit}s"


def changes_in_words(old: Settings, new: Settings) -> str:
    """How things now stand, for each setting that differs."""
    return "; ".join(words for name, words in _in_words(new).items() if getattr(old, name) != getattr(new, name))


def _in_words(settings: Settings) -> dict[str, str]:
    stand_in = "a bot" if settings.missed == MissedOrders.BOT else "civil disorder"
    return {
        "movement_minutes": f"the period for moves is {_period(settings.movement_minutes)}",
        "retreat_minutes": f"the period for retreats is {_period(settings.retreat_minutes)}",
        "winter_minutes": f"the period for Winter is {_period(settings.winter_minutes)}",
        "grace_minutes": f"grace is {duration_in_words(settings.grace) if settings.grace else 'off'}",
        "missed": f"missed orders are left to {stand_in}",
        "press": f"press is {_switch(settings.press)}",
        "schedule": "deadlines follow a new schedule" if settings.schedule else "deadlines go by periods",
        "shortest_minutes": f"a scheduled phase lasts at least {duration_in_words(settings.shortest)}",
        "quick_retreats": f"quick retreats are {_switch(settings.quick_retreats)}",
        "early_judging": f"early judging is {_switch(settings.early_judging)}",
        "press_in_retreats": f"press during retreats is {_switch(settings.press_in_retreats)}",
        "press_in_builds": f"press during builds is {_switch(settings.press_in_builds)}",
        "bot_level": f"the bots' level is {settings.bot_level}",
        "suggestions": f"suggested orders are {_switch(settings.suggestions)}",
    }


def _period(minutes: float) -> str:
    return duration_in_words(minutes * SECONDS_IN_A_MINUTE) if minutes else "unlimited"


def _switch(is_on: bool) -> str:
    return "on" if is_on else "off"
