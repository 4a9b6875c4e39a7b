"""Puts a forecast into words, for the confirmation that the GM reads before a command."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from raspad.hosting.face.state import StateReply, TableSeatReply
from raspad.hosting.turns.forecasts import Forecast, Judging
from raspad.model.variant import Variant
from raspad.model.words import listed


@dataclass(frozen=True, slots=True)
class Sentence:
    """One sentence. If it has a `time`, that goes in place of `{time}`, in the reader's own time zone."""

    words: str
    time: float | None = None
    is_warning: bool = False


@dataclass(frozen=True, slots=True)
class Confirmation:
    """What the GM is asked before a command."""

    title: Sentence
    yes: str  # the label of the button that agrees
    sentences: list[Sentence]

    def gist(self) -> str:
        """Give what must stay the same for an agreement to hold. A time that is counted from now creeps."""
        return repr([replace(sentence, time=None) for sentence in (self.title, *self.sentences)])


@dataclass(frozen=True, slots=True)
class GmView:
    """The game as its GM sees it before a command."""

    state: StateReply
    variant: Variant
    may_have_unread: bool = False  # the game is on Discord, and the bot has not caught up

    def named(self, powers: Iterable[str]) -> str:
        return listed(self.variant.powers[power].name for power in powers)

    def seat(self, power: str) -> TableSeatReply:
        power = self.variant.player(power)
        return next(seat for seat in self.state.table if power in seat.powers)


def consequences(game: GmView, forecast: Forecast, *, is_judge_now: bool = False) -> Iterator[Sentence]:
    """Say what follows from a command, beyond what it does by itself."""
    if forecast.judging:
        if not is_judge_now:
            yield Sentence(f"{game.state.title} is then judged at once.", is_warning=True)
        if forecast.only_bots_left and any(seat.held_by == "person" for seat in game.state.table):
            yield Sentence("Only bots are left, and they play on by themselves.", is_warning=True)
        if game.may_have_unread:
            yield Sentence("The bot is behind, so orders typed on Discord may be unread.", is_warning=True)
        yield from _who_is_left_out(game, forecast.judging)
    elif forecast.moves_deadline and not forecast.is_over:
        yield _new_deadline(forecast)
    if forecast.no_longer_ready:
        yield Sentence(f"No longer marked ready: {game.named(forecast.no_longer_ready)}.")


def _new_deadline(forecast: Forecast) -> Sentence:
    if forecast.deadline is None:
        return Sentence("This phase then has no deadline.")
    if forecast.paused:
        return Sentence("If you resume at once, the deadline is {time}.", forecast.deadline)
    return Sentence("The deadline becomes {time}.", forecast.deadline)


def _who_is_left_out(game: GmView, judging: Judging) -> Iterator[Sentence]:
    if judging.left_out:
        yield Sentence(f"Left out, with no orders: {game.named(judging.left_out)}.", is_warning=True)
    if judging.left_to_bots:
        yield Sentence(f"A bot orders for: {game.named(judging.left_to_bots)}.", is_warning=True)
    if judging.not_ready:
        yield Sentence(f"Not ready, but their orders count as they stand: {game.named(judging.not_ready)}.")
    if not (judging.left_out or judging.left_to_bots or judging.not_ready):
        yield Sentence("Nobody is left out.")


def closing_words(state: StateReply, deadline: float | None) -> Sentence:
    """Say when a running phase closes: at its deadline or, once that has passed, at the end of the grace."""
    if deadline is None:
        return Sentence("This phase has no deadline.")
    if deadline > state.now:
        return Sentence("The deadline is {time}.", deadline)
    end_of_grace = deadline + state.settings.grace
    if end_of_grace > state.now:
        return Sentence("The deadline has passed. Late players have grace until {time}.", end_of_grace)
    return Sentence("The deadline has passed.")


def what_resuming_gives_back(state: StateReply) -> str:
    """Say what a pause that began now would do to the deadline. Empty if it has none, or is paused already."""
    if state.deadline is None or state.paused:
        return ""
    if state.deadline <= state.now:
        return "The deadline has passed. On resuming, the grace now left is given back."
    if not state.settings.schedule:
        return "On resuming, the time now left is given back."
    return (
        "The deadline stays, unless the pause takes over a quarter of the time now left. "
        "Then it moves to leave that time."
    )
