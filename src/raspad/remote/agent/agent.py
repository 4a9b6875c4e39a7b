"""Follows a hosted game, asks a bot for orders and talk when they are due, and sends them."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from math import inf
from pathlib import Path
from typing import Any, cast

from raspad.bots import Bot, RunStopped, Talker, View
from raspad.bots.asking import ask
from raspad.bots.deals import invitation, is_time_to_bargain, written_parts
from raspad.bots.journal import metered
from raspad.bots.protocol import submit_as_bot, view_in
from raspad.bots.talks import CheckedTalk, checked
from raspad.game import Game
from raspad.remote.agent import agreeing
from raspad.remote.agent.mailbox import Letter, Mailbox, lead_power, of_phase
from raspad.remote.agent.pace import Basis, Pace, PowerTurn, Task
from raspad.remote.agent.records import PowerMeter, Records
from raspad.remote.client import RefusedError, SeatClient
from raspad.remote.shapes import State

LONGEST_WAIT = 25  # seconds; less than proxies commonly allow
SPARE_TIME = 10  # seconds before a deadline, beyond the bot's time to think
THOUGHTS_BEFORE_A_DEADLINE = 3  # a round of talk, new orders, and one to spare
ALL_HOLD = "All hold"
NOT_ANSWERED = "This program has not taken it up."


class _TakenBack(Exception):
    """The seat's player has said that they play it again."""


class Agent:
    """A bot in a hosted seat. `name` is shown to the table, and `say` is told what the agent does.

    A model may use so many `tokens` in the whole game. Its transcript goes in the folder `keep`.
    """

    def __init__(
        self, client: SeatClient, bot: Bot, name: str, pace: Pace, tokens: int, keep: Path, say: Callable[[str], None]
    ) -> None:
        self._client, self._bot, self._name, self._pace, self._say = client, bot, name, pace, say
        self._tokens, self._keep = tokens, keep
        self._mailbox = Mailbox(client)
        self._turns: dict[str, PowerTurn] = {}
        self._turn: int | None = None
        self._events: int | None = None  # how long the log was when it last looked at the endings
        self._is_declared = False
        self._thinking_times: deque[float] = deque([0.0], maxlen=10)
        self._last_notice = ""

    def play(self) -> str:
        """Play until the game ends or its player takes the seat back, and return which in words."""
        change = self._client.change()  # a wrong link or address is refused at once
        self._client.patience, self._client.on_trouble = inf, self._say
        while not change.state.outcome:
            try:
                wait = self.step(change.state)
            except _TakenBack:  # no error, or a supervisor would start the agent again and retake the seat
                return "The seat's player has taken it back, so the agent has stopped."
            change = self._client.change(change.mark, min(wait, LONGEST_WAIT))
        return change.state.outcome.words

    def step(self, state: State) -> float:
        """Do the next thing that is due in this state. Returns the seconds to wait, unless the state changes first."""
        if state.lobby or state.archived:
            self._notice("Waiting for the game to start." if state.lobby else "Waiting, since the game is archived.")
            return inf
        self._declare(state)
        game = self._client.game(state)
        if game.phase != state.phase or game.outcome:  # the state has just changed
            return inf
        if state.turn != self._turn:
            self._turn, self._turns, self._events = state.turn, {}, None
        with self._reporting_refusals(state):
            self._agree(state, game)
        with self._reporting_refusals(state):
            return self._play_turn(state, game)
        return inf

    def _declare(self, state: State) -> None:
        if not self._is_declared:
            number = state.table.index(state.own_seat) + 1
            self._records = Records(self._keep / f"{self._client.game_id}-seat{number}.jsonl", self._tokens)
            self._client.declare_program(self._name)
            self._is_declared = state.own_seat.by_program = True
            self._say(f"Playing {', '.join(state.powers)}. The table is told that {self._name} is a program.")
        elif not state.own_seat.by_program:
            raise _TakenBack

    def _agree(self, state: State, game: Game) -> None:
        agreeing.follow_breaks(self._client, state)
        if state.log.events != self._events:  # a proposal to end the game is logged
            self._events = state.log.events
            if vote := agreeing.vote_on_endings(self._client, state, game.situation):
                self._say(f"{state.phase}: {vote}")

    def _play_turn(self, state: State, game: Game) -> float:
        if state.orders_locked:
            self._notice(f"{state.phase}: waiting for the GM to reopen the orders")
            return inf
        self._mailbox.catch_up(state)
        powers = [power for power, own in state.powers.items() if own.awaited and power not in state.closed_in_grace]
        may_talk = isinstance(self._bot, Talker) and not state.press_closed and is_time_to_bargain(game.situation)
        letters = {power: self._mailbox.letters(state, game, power) for power in powers}
        due = {
            power: self._turn_of(state, power).next(
                state, of_phase(letters[power], state.phase), may_talk=may_talk, cutoff=self._cutoff(state)
            )
            for power in powers
        }
        for power in powers:  # so that the phase is not judged while the bot thinks again
            if state.powers[power].ready and due[power].task != Task.BE_READY:
                self._client.set_ready(power, state.phase, False)
                return 0
        for power in sorted(powers, key=due.__getitem__):
            match due[power].task:
                case Task.ORDER:
                    self._order(state, game, power, letters[power])
                case Task.TALK:
                    self._talk(state, game, power, letters[power])
                case Task.BE_READY if self._decline_one(state, power, letters[power]):
                    pass
                case Task.BE_READY if not state.powers[power].ready:
                    self._client.set_ready(power, state.phase, True)
                    self._say(f"{state.phase}: {power} is Ready{self._tokens_in_words()}")
                case _:
                    continue
            return 0
        return min((each.until - state.now for each in due.values()), default=inf)

    def _turn_of(self, state: State, power: str) -> PowerTurn:
        if power not in self._turns:
            key = f"agent/{state.phase}/{state.own_seat.powers.index(power)}"
            speaker = next(each for each in state.own_seat.powers if state.powers[each].awaited)
            turn = self._turns[power] = PowerTurn(self._pace, key, state.now, speaks=power == speaker)
            turn.resume(self._mailbox.press)
            if state.powers[power].ready:  # an earlier process has ordered, and an edit would have cleared Ready
                turn.basis = Basis()
        return self._turns[power]

    def _cutoff(self, state: State) -> float:
        """Return when talk must end, if orders that follow it are to be in by the deadline."""
        if state.deadline is None or state.pause:
            return inf
        thinking = THOUGHTS_BEFORE_A_DEADLINE * max(self._thinking_times) * len(state.powers)
        return state.deadline - thinking - SPARE_TIME

    # Orders

    def _order(self, state: State, game: Game, power: str, letters: Sequence[Letter]) -> None:
        turn = self._turns[power]
        if turn.unsent is None:
            view = self._view(state, game, power, letters)
            has_orders = state.powers[power].submitted
            with self._thinking(state, power, "its orders on file stand" if has_orders else "it holds"):
                back = submit_as_bot(game, power, ask(self._bot.orders, view))
                for line in back.lines:
                    if line.fault:
                        self._say(f"{state.phase}: {power}'s order {line.text[:80]!r} is {line.fault.kind}")
            turn.basis = turn.basis_of(state, of_phase(letters, state.phase))
            turn.unsent = game.submissions.get(power) or (None if has_orders else ALL_HOLD)
        if turn.unsent is not None:
            if not self._client.send_orders(power, state.phase, turn.unsent).saved:
                self._client.send_orders(power, state.phase, ALL_HOLD)
            turn.unsent = None
            self._say(f"{state.phase}: ordered for {power}")

    # Talk

    def _talk(self, state: State, game: Game, power: str, letters: Sequence[Letter]) -> None:
        turn = self._turns[power]
        turn.begin_round(state, of_phase(letters, state.phase))
        view = self._view(state, game, power, letters, turn.rounds)
        talk = CheckedTalk([], [], [], [])
        with self._thinking(state, power, "it says nothing"):
            talk = checked(view, ask(cast(Talker, self._bot).talk, view))
        for error in talk.errors:
            self._say(f"{state.phase}: {error}")
        for number, (words, message) in enumerate(_as_press(state, view, talk, letters)):
            with self._reporting_refusals(state):
                self._client.send_press(turn.message_key(number), phase=state.phase, **message)
                self._say(f"{state.phase}: {power} {words}")

    def _decline_one(self, state: State, power: str, letters: Sequence[Letter]) -> bool:
        """Decline a proposal that the bot has not answered, so that nobody waits on it. Returns whether it tried."""
        tried = self._turns[power].declined
        for each in [] if state.press_closed else of_phase(letters, state.phase):
            if each.exchange and each.exchange.accepted is None and not each.is_own and each.press.id not in tried:
                tried.add(each.press.id)
                with self._reporting_refusals(state):
                    words, message = _as_answer(state, each, False, NOT_ANSWERED)
                    self._client.send_press(f"agent/declining/{each.press.id}", phase=state.phase, **message)
                    self._say(f"{state.phase}: {power} {words}, which its bot left unanswered")
                return True
        return False

    # Asking the bot

    def _view(self, state: State, game: Game, power: str, letters: Sequence[Letter], round: int = 0) -> View:
        """Build the view for a round of talk, or with round 0 for orders. It has no seed, so none can foresee it."""
        present = [seat for seat in state.table if seat.held_by != "nobody" and not seat.absent]
        talkers = [seat.powers[0] for seat in present if seat != state.own_seat and seat.powers[0] in game.awaited]
        may_offer = 0 < round < max(2, self._pace.rounds) and power == lead_power(state)
        last_turn = self._client.last_turn(game, power)
        return view_in(
            game.situation,
            power,
            None,
            [each.exchange for each in letters if each.exchange],
            talkers if may_offer else (),
            lambda phases: game.history,
            messages=[each.message for each in letters if each.message],
            journal=self._records.journal(power),
            talkers=talkers if round else (),
            round=round,
            rounds=self._pace.rounds if round else 0,
            last_turn=lambda: last_turn,
        )

    @contextmanager
    def _thinking(self, state: State, power: str, otherwise: str) -> Iterator[None]:
        """Time the bot and meter its calls. An error of its own is reported, with what happens `otherwise`.

        If the seat was taken back meanwhile, the agent stops here, and does not replace its player's orders.
        """
        began = time.monotonic()
        try:
            with metered({self._records.journal(power): PowerMeter(self._records, power)}):
                yield
            self._records.keep_notes(power, state.phase)
        except RunStopped:
            self._declare(self._client.state())
            self._leave(state)
            raise
        except (Exception, SystemExit) as error:
            self._say(f"{state.phase}: {power}'s bot failed, so {otherwise}: {type(error).__name__}: {error!s:.300}")
        self._thinking_times.append(time.monotonic() - began)
        self._declare(self._client.state())

    def _leave(self, state: State) -> None:
        """Mark the orders on file as Ready, so that the table does not wait for an agent that has stopped."""
        for power, own in state.powers.items():
            if own.submitted:
                with suppress(RefusedError):
                    self._client.set_ready(power, state.phase, True)

    # Saying what happens

    @contextmanager
    def _reporting_refusals(self, state: State) -> Iterator[None]:
        try:
            yield
        except RefusedError as refusal:
            self._notice(f"{state.phase}: the server refused: {refusal}")

    def _notice(self, words: str) -> None:
        """Say something that may stay true for long, once."""
        if words != self._last_notice:
            self._last_notice = words
            self._say(words)

    def _tokens_in_words(self) -> str:
        return f" ({self._records.used:,} of {self._tokens:,} tokens used)" if self._records.used else ""


def _as_answer(state: State, asked: Letter, yes: bool, reason: str) -> tuple[str, dict[str, Any]]:
    words = f"{'accepted' if yes else 'declined'} a proposal from {asked.press.sender}"
    return words, asked.press.answered(list(state.powers), yes, reason)


def _as_press(
    state: State, view: View, talk: CheckedTalk, letters: Sequence[Letter]
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield each thing that a bot said: a few words for the log, and the fields of its request."""
    waiting = [each for each in letters if each.exchange]
    for exchange, yes, reason in talk.answers:
        asked = next(each for each in waiting if each.exchange == exchange)
        waiting.remove(asked)  # the same proposal may have been made twice
        yield _as_answer(state, asked, yes, reason)
    for message in talk.messages:
        yield f"wrote to {', '.join(message.to) or 'everyone'}", {"text": message.text, "to": list(message.to) or None}
    for partner, proposal in talk.offers:
        parts = {power: text for power, text in written_parts(view.situation, proposal).items() if text}
        terms = {"proposal": parts, "empty": proposal.empty, "against": proposal.against}
        yield f"made {partner} a proposal", {"text": invitation(view.situation, proposal), "to": [partner], **terms}
