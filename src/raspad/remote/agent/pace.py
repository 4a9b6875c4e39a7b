"""Decides what an agent does next for one power: give orders, talk, wait for replies, or say that it is Ready."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from math import ceil, inf
from typing import NamedTuple

from raspad.remote.agent.mailbox import Letter
from raspad.remote.shapes import Press, State

SHARES_OF_ROUNDS = 3  # one seat can prompt a third of the rounds, so that some are left for the others
GATHERINGS_IN_A_WAIT = 60


@dataclass(frozen=True)
class Pace:
    rounds: int  # the most times that the bot is asked to talk in a phase
    wait: float  # seconds for which it holds back Ready for a reply

    @property
    def gathering(self) -> float:
        """The seconds before a round, so that messages that come close together share one."""
        return self.wait / GATHERINGS_IN_A_WAIT


class Task(IntEnum):
    """What a power needs next. In a seat with several powers, the lowest goes first."""

    ORDER = 0
    TALK = 1
    BE_READY = 2
    WAIT = 3


class Next(NamedTuple):
    task: Task
    until: float = inf  # when a wait ends, by the server's clock


class Basis(NamedTuple):
    """What of this phase's press a set of orders took into account."""

    deals: int = 0
    talk: int = 0  # the messages that the bot has sent, read in a round, or had in reply


@dataclass
class PowerTurn:
    """How far one power has come in one turn."""

    pace: Pace
    key: str  # begins the key of each message that it sends, and names the phase and the power
    began: float
    speaks: bool  # for its seat. Any other of the seat's powers has a round only to answer a proposal
    rounds: int = 0
    heard: int = 0  # the id of the last message that the bot has had a round for
    prompted: Counter[str] = field(default_factory=Counter)  # the rounds that each seat has caused
    declined: set[int] = field(default_factory=set)  # the proposals that it has tried to decline for the bot
    basis: Basis | None = None  # None until it has ordered
    unsent: str | None = None  # orders that the server has yet to take

    def message_key(self, number: int) -> str:
        return f"{self.key}/{self.rounds}/{self.heard}/{number}"

    def resume(self, press: Sequence[Press]) -> None:
        """Carry on from the rounds played before a restart or an edit, as the keys of their messages record them."""
        for each in press:
            if found := re.fullmatch(rf"{self.key}/(\d+)/(\d+)/\d+", each.key or ""):
                self.rounds, self.heard = int(found[1]), int(found[2])

    def next(self, state: State, letters: Sequence[Letter], *, may_talk: bool, cutoff: float) -> Next:
        """Decide from this phase's letters. No round begins, and no reply is waited for, after `cutoff`."""
        basis = self.basis_of(state, letters)
        if self.basis is None or self.unsent is not None or basis.deals != self.basis.deals:
            return Next(Task.ORDER)
        if may_talk and state.now < cutoff:
            news = self._news(state, letters)
            if self.rounds < self.pace.rounds and (news or (self.speaks and not self.rounds)):
                due = max(self.began, news[0].press.sent if news else 0) + self.pace.gathering
                return Next(Task.TALK) if state.now >= due else Next(Task.WAIT, min(due, cutoff))
            unanswered = [each for each in _expecting_replies(state, letters) if not _has_reply(state, each, letters)]
            until = max((each.press.sent + self.pace.wait for each in unanswered), default=0.0)
            if state.now < until:
                return Next(Task.WAIT, min(until, cutoff))
        return Next(Task.BE_READY if basis == self.basis else Task.ORDER)

    def begin_round(self, state: State, letters: Sequence[Letter]) -> None:
        self.prompted.update({each.press.sender for each in self._news(state, letters)})
        self.rounds += 1
        self.heard = max((each.press.id for each in letters), default=0)

    def basis_of(self, state: State, letters: Sequence[Letter]) -> Basis:
        deals = sum(bool(each.exchange and each.exchange.accepted) for each in letters)
        known = sum((each.is_own and not each.press.answer) or each.press.id <= self.heard for each in letters)
        replies = sum(_has_reply(state, each, letters) for each in _expecting_replies(state, letters))
        return Basis(deals, known + replies)

    def _news(self, state: State, letters: Sequence[Letter]) -> list[Letter]:
        """List the letters that call for a round."""
        share = ceil(self.pace.rounds / SHARES_OF_ROUNDS)
        return [
            each
            for each in letters
            if not each.is_own and each.press.id > self.heard and self.prompted[each.press.sender] < share
            if each.exchange or (self.speaks and each.message and _reads_words(state, each.press.sender))
        ]


def _reads_words(state: State, power: str) -> bool:
    seat = state.seat_of(power)
    return seat is not None and seat.held_by == "person"


def _expecting_replies(state: State, letters: Sequence[Letter]) -> list[Letter]:
    """List the power's offers, and its private messages to anyone who can write back."""
    return [
        each
        for each in letters
        if each.is_own
        if each.exchange or (each.message and any(_reads_words(state, power) for power in each.message.to))
    ]


def _has_reply(state: State, sent: Letter, letters: Sequence[Letter]) -> bool:
    if sent.exchange:
        return sent.exchange.accepted is not None
    asked = {state.speaker_for(power) for power in sent.press.to or ()}
    return any(
        not each.is_own and each.press.id > sent.press.id and each.press.to and each.press.sender in asked
        for each in letters
    )
