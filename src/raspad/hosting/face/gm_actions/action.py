"""What all of the GM's actions share: how one is forecast, and when an agreement to it is out of date."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import NamedTuple

from raspad.hosting.face.caller import Caller
from raspad.hosting.face.confirmations import Confirmation, GmView, Sentence, consequences
from raspad.hosting.face.gm import GmCommands
from raspad.hosting.face.replies import EventReply
from raspad.hosting.face.venues import Venues
from raspad.hosting.game.log import EventKind
from raspad.hosting.refusals import StaleError
from raspad.hosting.turns.forecasts import Forecast

Words = str | Sentence  # an empty string is left out


class Agreement(NamedTuple):
    """The moment of the game at which the GM was asked."""

    phase: str
    version: int
    events: int  # the length of the log, since a command such as an extension leaves the version as it was

    @classmethod
    def at(cls, game: GmView) -> "Agreement":
        return cls(game.state.phase, game.state.turn, game.state.log.events)

    def require_current(self, gm: GmCommands) -> None:
        """Refuse if the position or a seat has changed since, or a pause has begun, or the GM has given a command."""
        changes = [event.text for event in gm.events(self.events) if _outdates(event)]
        if changes or gm.version != self.version:
            since = f" Since then: {changes[0]}" if changes else ""
            raise StaleError(f"this was asked in {self.phase}, and is out of date, so nothing was changed.{since}")


def _outdates(event: EventReply) -> bool:
    is_command = event.by_gm and event.kind != EventKind.LOOKED
    return is_command or event.kind in (EventKind.JUDGED, EventKind.SEAT, EventKind.PAUSED)


@dataclass(frozen=True, slots=True)
class WordedForecast(Forecast):
    confirmation: Confirmation


class GmAction(ABC):
    """One command of the GM's, with all its details."""

    @abstractmethod
    def carry_out(self, gm: GmCommands) -> str | None:
        """Give the command, for real or in a rehearsal. Returns its note for the forecast, if it has one."""

    @abstractmethod
    def confirmation(self, game: GmView, forecast: Forecast) -> Confirmation:
        """Word the question to the GM."""

    def forecast(self, caller: Caller, game_id: str) -> WordedForecast:
        """Say what this would cause. Nothing is changed. A command that would be refused is refused here."""
        with caller.as_gm(game_id, write=False) as gm:
            state, variant = gm.state(), gm.variant
        is_behind = caller.host.connection.needs_catching_up and Venues(caller.host).of_game(game_id) is not None
        game = GmView(state, variant, may_have_unread=is_behind)
        forecast = self._rehearse(caller, game_id)
        facts = {field.name: getattr(forecast, field.name) for field in fields(forecast)}
        return WordedForecast(**facts, confirmation=self.confirmation(game, forecast))

    def _rehearse(self, caller: Caller, game_id: str) -> Forecast:
        return caller.forecast(game_id, self.carry_out)

    def perform(self, caller: Caller, game_id: str, agreement: Agreement) -> list[str]:
        """Give the command unless the agreement is out of date. Returns what the log then gained."""
        with caller.as_gm(game_id, write=False) as gm:
            logged = gm.state().log.events
        self._perform(caller, game_id, agreement)
        with caller.as_gm(game_id, write=False) as gm:
            return [event.text for event in gm.events(logged)]

    def _perform(self, caller: Caller, game_id: str, agreement: Agreement) -> None:
        with caller.as_gm(game_id) as gm:
            agreement.require_current(gm)
            self.carry_out(gm)


def asking(title: Words, yes: str, sentences: Iterable[Words]) -> Confirmation:
    return Confirmation(_sentence(title), yes, [_sentence(words) for words in sentences if words])


def asking_with_consequences(
    game: GmView, forecast: Forecast, title: Words, yes: str, *sentences: Words
) -> Confirmation:
    """Word a question that says what the command does by itself, and then what follows from it."""
    if forecast.changes_nothing:
        return asking(title, yes, ["That would change nothing."])
    return asking(title, yes, [*sentences, *consequences(game, forecast)])


def _sentence(words: Words) -> Sentence:
    return words if isinstance(words, Sentence) else Sentence(words)
