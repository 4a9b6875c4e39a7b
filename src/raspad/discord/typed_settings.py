"""Reads a setting's value as a GM types it, for `/new` and `/gm settings`. Lengths of time are in hours."""

from pydantic import ValidationError

from raspad import RaspadError
from raspad.hosting import Settings, settings_form

MINUTES_IN_AN_HOUR = 60
TICKS = ("on", "off")
SETTINGS = {field.name: field for field in settings_form().fields}
_DAYS = ("Mondays", "Tuesdays", "Wednesdays", "Thursdays", "Fridays", "Saturdays", "Sundays")


def read_setting(name: str, text: str, zone: str | None) -> object:
    """Give the checked value of the setting with this name. `zone` serves for a schedule that names none."""
    field = SETTINGS.get(name)
    if field is None:
        raise RaspadError(f"there is no setting called {name[:40]!r}; choose one from the list")
    value: object = text.strip()
    if field.control == "schedule":
        value = _schedule(text.strip(), zone)
    elif field.control == "hours":
        try:
            value = float(text.replace(",", ".")) * MINUTES_IN_AN_HOUR
        except ValueError:
            raise RaspadError(f"{field.label}: give a number") from None
    elif field.control != "zone":
        value = text.strip().casefold()
    try:
        return getattr(Settings.model_validate({name: value}), name)
    except ValidationError as error:
        fault = error.errors()[0]
        reason = fault["msg"].removeprefix("Value error, ")
        for limit, words in (("ge", "at least"), ("le", "at most")):
            if field.control == "hours" and limit in fault.get("ctx", ()):  # Pydantic would give it in minutes
                reason = f"give {words} {fault['ctx'][limit] / MINUTES_IN_AN_HOUR:g}"
        raise RaspadError(f"{field.label}: {reason}") from None


def _schedule(text: str, zone: str | None) -> dict[str, object] | None:
    """Split a schedule, such as `Mon Thu 19:00 Europe/Warsaw`. With no days it is daily."""
    if text.casefold() in ("off", "none"):
        return None
    words = [word for word in text.replace(",", " ").split() if word.casefold() not in ("and", "at")]
    time = next((word for word in words if ":" in word), None)
    days, after = (words[: words.index(time)], words[words.index(time) + 1 :]) if time else ([], [])
    if time is None or len(after) > 1:
        raise RaspadError("write a schedule as in 'Mon Thu 19:00 Europe/Warsaw', or give 'off'")
    if not after and zone is None:
        raise RaspadError("a schedule needs a time zone, as in 'Mon Thu 19:00 Europe/Warsaw'")
    schedule: dict[str, object] = {"time": time, "zone": after[0] if after else zone}
    return schedule | {"days": list(map(_day, days))} if days else schedule


def _day(word: str) -> str:
    """Shorten a day's name. Anything else, such as `Mon-Fri`, is passed on for `Settings` to refuse."""
    return word.title()[:3] if any(day.startswith(word.title()) for day in _DAYS) else word
