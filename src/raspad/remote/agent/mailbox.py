"""Keeps a copy of a seat's press, and turns it into the messages and proposals of a bot's view."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from raspad.bots import Exchange, Proposal, SentMessage
from raspad.bots.bargaining.answers import MOST_WEIGHED
from raspad.bots.deals import MEMORY_YEARS
from raspad.bots.messages import MOST_SAID
from raspad.game import Game
from raspad.model.phase import Phase
from raspad.model.vote import Vote
from raspad.remote.client import SeatClient
from raspad.remote.shapes import YES_OR_NO, Press, State


class Letter(NamedTuple):
    """A message of the server's, as it concerns one of the seat's powers."""

    press: Press
    is_own: bool
    message: SentMessage | None  # None for an answer, and for a proposal of the agent's, whose words are not the bot's
    exchange: Exchange | None


class Mailbox:
    def __init__(self, client: SeatClient) -> None:
        self.press: list[Press] = []
        self._client = client
        self._turn: int | None = None
        self._proposals: dict[int, Proposal | None] = {}  # by message

    def catch_up(self, state: State) -> None:
        if state.press.messages < len(self.press):  # the server was restored from a backup
            self.press, self._proposals = [], {}
        while len(self.press) < state.press.messages and (page := self._client.press(after=len(self.press))):
            self.press += page
        if state.turn != self._turn:  # an edit can change what a proposal's lines mean
            self._turn, self._proposals = state.turn, {}

    def letters(self, state: State, game: Game, power: str) -> list[Letter]:
        """List what this power has said and heard, oldest first. What an undo has put in the future is left out."""
        answers = {(each.answer.to, each.sender): each for each in self.press if each.answer}
        letters = []
        for press in self._within_limits(state, game):
            is_own, phase = press.sender in state.powers, Phase.parse(press.phase)
            to = tuple(name for name in press.to or () if name in game.variant.players)
            if press.to is not None and is_own and set(to) <= set(state.powers):
                continue  # a note, or a message to the GM
            if is_own:
                sender, is_party = power, len(to) == 1 and power == lead_power(state)
            else:  # each of a seat's powers reads all its press, but only one answers a proposal
                sender, is_party = press.sender, power == next((name for name in to if name in state.powers), None)
                to = tuple(dict.fromkeys(power if name in state.powers else name for name in to))
            exchange = None
            if is_party and (proposal := self._proposal(game, press)):
                exchange = Exchange(phase, sender, to[0] if is_own else power, proposal)
                if answer := answers.get((press.id, state.speaker_for(exchange.to))):
                    exchange = _answered(exchange, answer)
            has_words = not (press.answer or (is_own and exchange))
            message = SentMessage(phase, sender, to, press.text) if has_words else None
            letters.append(Letter(press, is_own, message, exchange))
        return letters

    def _within_limits(self, state: State, game: Game) -> Iterator[Press]:
        """Yield the players' recent press. Only a sender's first few in a phase are taken, so none can flood a bot."""
        now = game.position.phase
        taken: Counter[tuple[str, str, bool]] = Counter()
        for press in self.press:
            phase = Phase.parse(press.phase)
            if press.sender in game.variant.players and now.year - MEMORY_YEARS <= phase.year and phase <= now:
                is_proposal = press.proposal is not None
                kind = press.phase, press.sender, is_proposal
                taken[kind] += 1
                if press.sender in state.powers or taken[kind] <= (MOST_WEIGHED if is_proposal else MOST_SAID):
                    yield press

    def _proposal(self, game: Game, press: Press) -> Proposal | None:
        if press.id not in self._proposals:
            self._proposals[press.id] = _read_proposal(game, press)
        return self._proposals[press.id]


def lead_power(state: State) -> str:
    """Return the power that makes the seat's offers, since the server puts them all in its name."""
    return state.own_seat.powers[0]


def _answered(exchange: Exchange, answer: Press) -> Exchange:
    assert answer.answer
    yes = answer.answer.yes
    return exchange._replace(accepted=yes, reason=answer.text.removeprefix(YES_OR_NO[yes]).strip())


def _read_proposal(game: Game, press: Press) -> Proposal | None:
    """Read a message's proposal in the position of its phase. Returns None if it has none that still makes sense."""
    if press.proposal is None or not _has_phase(game, press.phase):
        return None
    then = game.at(press.phase)
    trial, variant = Game.trial(then.variant, then.position), then.variant
    powers = [*press.proposal, *filter(None, [press.against])]
    if not (set(powers) <= set(variant.players) and all(at in variant.board.provinces for at in press.empty)):
        return None
    orders = {}
    for power, lines in press.proposal.items():
        kept = trial.check("\n".join(line.order for line in lines), power).kept.get(power, ())
        sound = [(line.points, line.order) for line in kept if line.order and not line.fault]
        if len(sound) != len(lines):
            return None
        orders[power] = [Vote(points, order) if points else order for points, order in sound]
    return Proposal(orders, press.empty, press.against)


def _has_phase(game: Game, phase: str) -> bool:
    return phase == game.phase or any(step.is_judged and str(step.position.phase) == phase for step in game.history)


def of_phase(letters: Sequence[Letter], phase: str) -> list[Letter]:
    return [letter for letter in letters if letter.press.phase == phase]
