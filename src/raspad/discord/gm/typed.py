"""A GM's command as it was typed, and the action that it means."""

from collections.abc import Mapping
from typing import NamedTuple

from raspad import RaspadError
from raspad.discord.buttons import TOO_OLD
from raspad.discord.typed_settings import MINUTES_IN_AN_HOUR, read_setting
from raspad.hosting import GmView, gm_actions, read_moment

NONE = "none"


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
                name, zone = given.get("setting"), state.settings.time_zone
                changes = {name: read_setting(name, given.get("value", ""), zone)} if name else {}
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
