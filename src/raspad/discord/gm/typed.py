"""A GM's command as it was typed, and the action that it means."""

from collections.abc import Mapping
from typing import NamedTuple

from pydantic import ValidationError

from raspad import RaspadError
from raspad.discord.buttons import TOO_OLD
from raspad.hosting import GmView, Settings, gm_actions, read_moment, settings_form

MINUTES_IN_AN_HOUR = 60
NONE = "none"
TICKS = ("on", "off")
SETTINGS = {field.name: field for field in settings_form().fields}


class TypedCommand(NamedTuple):
    """A subcommand of /gm with its options. Its text goes in a message, and is read back from there."""

    name: str
    options: Mapping[str, str]

    @classmethod
    def of(cls, name: str, options: Mapping[str, object]) -> "TypedCommand":
        """Put each option that was given on one line, with no spacing that Discord might trim."""
        lines = {key: " ".join(str(value).split()) for key, value in options.items() if value is not None}
        return cls(name, {key: line for key, line in lines.items() if line})

    @classmethod
    def from_text(cls, text: str) -> "TypedCommand":
        first, *lines = text.split("\n")
        return cls(first.removeprefix("/gm "), {key: value for key, _, value in (at.partition(": ") for at in lines)})

    @property
    def text(self) -> str:
        return "\n".join([f"/gm {self.name}", *(f"{key}: {value}" for key, value in self.options.items())])

    def action(self, game: GmView) -> gm_actions.GmAction:
        state, given = game.state, self.options
        match self.name:
            case "start":
                return gm_actions.Start()
            case "orders" | "preview" as secret:
                return gm_actions.Look(secret)
            case "judge":
                return gm_actions.Judge(state.phase, given.get("note", ""))
            case "undo":
                return gm_actions.Undo(lock=given["lock"] == str(True))
            case "reopen":
                return gm_actions.Reopen()
            case "pause":
                return gm_actions.Pause(_moment(given.get("until", NONE), game))
            case "resume":
                return gm_actions.Resume()
            case "break":
                return gm_actions.Break(_moment(given.get("until", NONE), game))
            case "extend":
                return gm_actions.Extend(float(given["hours"]) * MINUTES_IN_AN_HOUR)
            case "deadline":
                return gm_actions.SetDeadline(_moment(given.get("at", ""), game), state.phase)
            case "edit":
                return gm_actions.Edit(given.get("edits", ""))
            case "replace":
                return _replacement(given)
            case "end":
                return gm_actions.End(given.get("winner"))
            case "reveal":
                return gm_actions.Reveal()
            case "settings":
                changes = _setting(given["setting"], given.get("value", ""), game) if "setting" in given else {}
                return gm_actions.ChangeSettings(changes, restart_clock="restart_clock" in given)
            case "archive":
                return gm_actions.Archive()
            case "restore":
                return gm_actions.Restore()
        raise RaspadError(TOO_OLD)


def _moment(text: str, game: GmView) -> float | None:
    return None if text.casefold() == NONE else read_moment(text, game.state.settings.time_zone)


def _replacement(given: Mapping[str, str]) -> gm_actions.GmAction:
    power = given.get("power", "")
    match given.get("instead"):
        case "bot":
            return gm_actions.HandOver(power, to_bot=True)
        case "offer":
            return gm_actions.Offer(power)
        case "withdraw":
            return gm_actions.WithdrawOffer(power)
    return gm_actions.HandOver(power, name=given.get("member", ""), account=given["account"])


def _setting(name: str, text: str, game: GmView) -> dict[str, object]:
    """Read one setting's new value. A length of time is typed in hours, as on the pages."""
    field = SETTINGS.get(name)
    if field is None:
        raise RaspadError(f"there is no setting called {name[:40]!r}; choose one from the list")
    value: object = text
    if field.control == "schedule":
        value = _schedule(text, game.state.settings.time_zone)
    elif field.control == "hours":
        try:
            value = float(text.replace(",", ".")) * MINUTES_IN_AN_HOUR
        except ValueError:
            raise RaspadError(f"{field.label}: give a number") from None
    elif field.control != "zone":
        value = text.casefold()
    try:
        return {name: getattr(Settings.model_validate({name: value}), name)}
    except ValidationError as error:
        fault = error.errors()[0]
        reason = fault["msg"].removeprefix("Value error, ")
        for limit, words in (("ge", "at least"), ("le", "at most")):
            if field.control == "hours" and limit in fault.get("ctx", ()):
                reason = f"give {words} {fault['ctx'][limit] / MINUTES_IN_AN_HOUR:g}"
        raise RaspadError(f"{field.label}: {reason}") from None


def _schedule(text: str, zone: str) -> dict[str, object] | None:
    """Split a schedule, such as `Mon Thu 19:00 Europe/Warsaw`. The days and the zone may be left out."""
    if text.casefold() in ("off", NONE):
        return None
    words = text.replace(",", " ").split()
    time = next((word for word in words if ":" in word), None)
    days, after = (words[: words.index(time)], words[words.index(time) + 1 :]) if time else ([], [])
    if time is None or len(after) > 1:
        raise RaspadError("write a schedule as in 'Mon Thu 19:00 Europe/Warsaw', or give 'off'")
    schedule: dict[str, object] = {"time": time, "zone": after[0] if after else zone}
    return schedule | {"days": [day[:3].title() for day in days]} if days else schedule
