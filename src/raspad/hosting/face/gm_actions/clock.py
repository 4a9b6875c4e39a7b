"""The GM's actions on the clock and the settings."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from raspad.hosting.face.confirmations import Confirmation, GmView, Sentence, closing_words, what_resuming_gives_back
from raspad.hosting.face.gm import GmCommands
from raspad.hosting.face.gm_actions.action import GmAction, Words, asking_with_consequences
from raspad.hosting.settings import SECONDS_IN_A_MINUTE
from raspad.hosting.settings_words import duration_in_words
from raspad.hosting.stage import PauseReason
from raspad.hosting.turns.forecasts import Forecast

_CLOCK_STOPS = "The clock stops, and nothing is judged unless you ask. Players can still change their orders."
_RESUMES_BY_ITSELF = "The game then resumes by itself."


@dataclass(frozen=True)
class Pause(GmAction):
    until: float | None = None

    def carry_out(self, gm: GmCommands) -> None:
        gm.pause(self.until)

    def confirmation(self, game: GmView, forecast: Forecast) -> Confirmation:
        title: Words
        if self.until is not None:
            title, effect = Sentence("Pause until {time}?", self.until), _RESUMES_BY_ITSELF
        elif game.state.paused:
            title, effect = "Stay paused until you resume?", "The game no longer resumes by itself."
        else:
            title, effect = "Pause the game?", _CLOCK_STOPS
        return asking_with_consequences(game, forecast, title, "Pause", effect, what_resuming_gives_back(game.state))


@dataclass(frozen=True)
class Resume(GmAction):
    def carry_out(self, gm: GmCommands) -> None:
        gm.resume()

    def confirmation(self, game: GmView, forecast: Forecast) -> Confirmation:
        closes = "" if forecast.judging else closing_words(game.state, forecast.deadline)
        locked = "The orders stay locked until you reopen them." if game.state.orders_locked else ""
        return asking_with_consequences(game, forecast, "Resume the game?", "Resume", closes, locked)


@dataclass(frozen=True)
class Break(GmAction):
    until: float | None  # None ends the break, or else turns down every request for one

    def carry_out(self, gm: GmCommands) -> None:
        gm.decide_on_break(self.until)

    def confirmation(self, game: GmView, forecast: Forecast) -> Confirmation:
        state = game.state
        if self.until is not None:
            title = Sentence("Grant a break until {time}?", self.until)
            effects = _CLOCK_STOPS, _RESUMES_BY_ITSELF, what_resuming_gives_back(state)
            return asking_with_consequences(game, forecast, title, "Grant it", *effects)
        if state.pause and state.pause.reason == PauseReason.BREAK:
            closes = "" if forecast.judging else closing_words(state, forecast.deadline)
            return asking_with_consequences(game, forecast, "End the break?", "End it", closes)
        return asking_with_consequences(game, forecast, "Turn down every request for a break?", "Turn them down")


@dataclass(frozen=True)
class Extend(GmAction):
    minutes: float
    phase: str | None = None

    def carry_out(self, gm: GmCommands) -> None:
        gm.extend(self.minutes, self.phase)

    def confirmation(self, game: GmView, forecast: Forecast) -> Confirmation:
        title = f"Extend by {duration_in_words(self.minutes * SECONDS_IN_A_MINUTE)}?"
        return asking_with_consequences(game, forecast, title, "Extend")


@dataclass(frozen=True)
class SetDeadline(GmAction):
    deadline: float | None
    phase: str

    def carry_out(self, gm: GmCommands) -> None:
        gm.set_deadline(self.deadline, self.phase)

    def confirmation(self, game: GmView, forecast: Forecast) -> Confirmation:
        is_removal = self.deadline is None
        title, yes = ("Remove this deadline?", "Remove it") if is_removal else ("Move the deadline?", "Move it")
        same = "" if forecast.moves_deadline else "That is the deadline already."
        return asking_with_consequences(game, forecast, title, yes, same)


@dataclass(frozen=True)
class ChangeSettings(GmAction):
    changes: Mapping[str, Any]  # values that `Settings` has checked
    version: int | None = None
    restart_clock: bool = False

    def carry_out(self, gm: GmCommands) -> str:
        return gm.change_settings(self.changes, version=self.version, restart_clock=self.restart_clock)

    def confirmation(self, game: GmView, forecast: Forecast) -> Confirmation:
        note = forecast.note or ""
        changes = note and f"{note[0].upper()}{note[1:]}."
        stays = forecast.deadline is not None and not forecast.moves_deadline and not forecast.judging
        deadline = Sentence("The present deadline stays: {time}.", forecast.deadline) if stays else ""
        return asking_with_consequences(game, forecast, "Save the settings?", "Save", changes, deadline)
