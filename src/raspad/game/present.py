"""One phase of a game: its position and the orders that are in, with no history."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import Self, TypeVar

from msgspec.structs import replace

from raspad.advice.questions import Question
from raspad.advice.readback import ReadBack
from raspad.game.gm.replacements import after_change
from raspad.game.gm.roster import with_joiner
from raspad.game.orders import absences, legal
from raspad.game.orders.answering import Answer, Chosen, answered, chosen_as_written, chosen_by
from raspad.game.orders.filing import Mode, file_orders, read_back_of
from raspad.game.orders.pending import NOTHING_SENT, pending_of
from raspad.game.orders.submission import Orders, Submission, Taken, canonical_submission, take_orders
from raspad.game.state import GameState
from raspad.game.step import judged_backwards
from raspad.judge import choices
from raspad.judge.situation import Situation
from raspad.judge.standing import VettedLines
from raspad.model.deadline import Deadline
from raspad.model.errors import GameOverError, RaspadError
from raspad.model.frozen import EMPTY, FrozenDict
from raspad.model.lines import Line
from raspad.model.orders import Order
from raspad.model.position import Outcome, Position
from raspad.model.roster import Player, Roster
from raspad.model.variant import Variant
from raspad.notation.names import NameReader
from raspad.report.sections import outcome_words


class Present:
    """A position, and what each power has submitted in it.

    Its fields are only ever replaced, never changed in place, which is why a copy costs so little.
    """

    __slots__ = ("_loaded", "_saved", "_sit", "_state", "_vetted")

    def _begin(self, state: GameState, sit: Situation | None = None) -> None:
        # Only `Game.save` uses these digests. They are kept here so that subclasses need not override `copy`.
        self._loaded: bytes | None = None  # the digest of the text that it was loaded from
        self._saved: Mapping[Path, bytes] = EMPTY  # the digest of what it last wrote to each file
        self._go(state, sit)

    def _go(self, state: GameState, sit: Situation | None = None) -> None:
        """Take this state. `sit` is its situation, if that is already at hand."""
        self._state = state
        self._sit = sit or Situation(state.variant, state.position)
        self._vetted: VettedLines = EMPTY  # plain submissions that were read back in this very position

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin._loaded = self._loaded
        twin._saved = self._saved
        twin._state = self._state
        twin._sit = self._sit
        twin._vetted = self._vetted
        return twin

    __copy__ = copy

    # How things stand

    @property
    def variant(self) -> Variant:
        return self._sit.variant

    @property
    def position(self) -> Position:
        return self._sit.position

    @property
    def situation(self) -> Situation:
        """The position with the public facts that follow from it: VP, Favor, DP and convoy routes."""
        return self._sit

    @property
    def phase(self) -> str:
        return str(self._sit.phase)

    @property
    def outcome(self) -> Outcome | None:
        return self._sit.position.outcome

    @property
    def awaited(self) -> list[str]:
        """The powers that have a choice to make, and have neither submitted for it nor sent it ahead."""
        return absences.awaited(self._sit, self._state.filed, self._state.carried)

    @property
    def roster(self) -> Roster:
        """Who plays each power, if the GM has said."""
        return with_joiner(self._state.roster, self.variant, self.position.phase)

    def set_roster(self, roster: Mapping[str, Player], *, correction: bool = False) -> None:
        """Record who plays each power, in place of the old roster.

        Once a phase has been judged, a seat that changes hands is a replacement, unless this is a `correction`.
        """
        players = {
            self.variant.player(power): Player(name, tuple(handles)) for power, (name, handles) in roster.items()
        }
        state, new = self._state, FrozenDict(players)
        if not correction and next(judged_backwards(state.last), None):
            seated = with_joiner(new, self.variant, self.position.phase)
            state = replace(state, replacements=after_change(state.replacements, self.roster, seated, self._sit.phase))
        self._state = replace(state, roster=new)

    @property
    def deadline(self) -> Deadline | None:
        """When this phase's orders are due, if the GM has said (§2.1.1)."""
        deadline = self._state.deadline
        return deadline if deadline and deadline.phase == self.position.phase and not self.outcome else None

    def set_deadline(self, at: datetime | None) -> None:
        """Set this phase's deadline, or remove it with None. It is only shown: nothing happens when it passes."""
        self._require_playing()
        if at and at.utcoffset() is None:
            raise RaspadError("a deadline needs a time zone")
        deadline = Deadline(self.position.phase, at, str(at.tzinfo)) if at else None
        self._state = replace(self._state, deadline=deadline)

    def legal_orders(self, power: str) -> dict[str, list[str]]:
        """List each unit's legal orders, with a few short paths for each convoy. Winter's builds go by site."""
        return legal.legal_orders(self._sit, self.variant.player(power))

    def legal_votes(self, power: str) -> dict[str, list[str]]:
        """List the orders that this power may vote for, by neutral unit. To vote, put points before one: `2: ...`."""
        return legal.legal_votes(self._sit, self.variant.player(power))

    def choices(self, power: str, *, relevant: bool = False) -> dict[str, Sequence[Order]]:
        """List the legal orders as values, each made on demand. `relevant` leaves out far-fetched convoys."""
        return choices.order_choices(self._sit, self.variant.player(power), relevant=bool(relevant))

    def vote_choices(self, power: str, *, relevant: bool = False) -> dict[str, Sequence[Order]]:
        """List the legal votes as order values, each made on demand. To vote, wrap one in `Vote`."""
        return choices.vote_choices(self._sit, self.variant.player(power), relevant=bool(relevant))

    def convoy_paths(self, origin: str, target: str, limit: int = 10) -> list[tuple[str, ...]]:
        """Find the shortest chains of units that could carry an army between two provinces."""
        start, end = (NameReader(self.variant, name).province() for name in (origin, target))
        if start == end or not self.variant.board.seas.isdisjoint((start, end)):
            return []
        return self._sit.network.routes(start, end, int(limit))

    # Orders

    def check(self, orders: Orders, power: str | None = None, *, amend: bool = False) -> ReadBack:
        """Read orders back as `submit` would, and store nothing."""
        return self.copy().submit(orders, power, amend=amend)

    def submit(self, orders: Orders, power: str | None = None, *, amend: bool = False) -> ReadBack:
        """Store orders, given as text or values. Returns the read-back, which reports any bad line.

        A power's submission replaces its earlier one. With `amend`, or if it is worded as a change, it changes only
        what it names.
        """
        self._require_playing()
        sit, state = self._sit, self._state
        seat = None if power is None else state.variant.player(power)
        # With no earlier orders or lists to merge with, orders are stored as they were read.
        is_first = not amend and seat not in state.filed and seat not in state.carried
        if seat and is_first and isinstance(orders, str) and (first := canonical_submission(sit, orders, seat)):
            return self._file_first(seat, first, list(first.lines))
        taken = take_orders(sit, orders, seat, state.filed, self.roster if state.roster else EMPTY, amend)
        if seat and is_first and not taken.withdrawals and (first := taken.submissions.get(seat)) and not first.lists:
            return self._file_first(seat, first, taken.lines)
        return self._file(taken, seat, Mode.AMEND if amend else Mode.USUAL)

    def _file_first(self, seat: str, submission: Submission, lines: Sequence[Line]) -> ReadBack:
        self._state = replace(self._state, filed={**self._state.filed, seat: submission})
        self._vetted = {**self._vetted, seat: submission.lines}
        return ReadBack(self._sit, lines, {seat: submission.lines})

    def _file(self, taken: Taken, seat: str | None, mode: Mode) -> ReadBack:
        filing = file_orders(self._sit, taken, self._state.filed, self._state.carried, mode, seated=seat is not None)
        for sender, submission in filing.submissions.items():
            put_on_file(self, sender, submission)
        return filing.read_back

    @property
    def submissions(self) -> dict[str, str]:
        """The text that each power has submitted in this phase. Secret."""
        return {power: submission.text for power, submission in self._state.filed.items()}

    @property
    def questions(self) -> dict[str, list[Question]]:
        """Each power's lines that are in question, until they are answered or its orders are replaced. Secret."""
        return {
            power: [Question.about(line, self.position) for line in submission.questions]
            for power, submission in self._state.filed.items()
            if submission.questions
        }

    def answer(self, power: str, question: Question, reading: int | None) -> ReadBack:
        """Settle a question with the reading at this index, or with None for "this is no order".

        Returns the power's orders on file. A question that is no longer open is refused.
        """
        answer_all(self, self.variant.player(power), [(question, reading)])
        return self.on_file(power)

    def confirm(self, power: str) -> ReadBack:
        """Say "Yes, these are my orders", which settles each of the power's questions that is marked `as_written`."""
        power = self.variant.player(power)
        self._settle(power, chosen_as_written(self._state.filed.get(power, NOTHING_SENT)))
        return self.on_file(power)

    def _settle(self, power: str, chosen: Chosen) -> None:
        self._require_playing()
        if chosen:
            old, carried = self._state.filed[power], self._state.carried.get(power, ())
            put_on_file(self, power, answered(self._sit, power, old, carried, chosen))

    def on_file(self, power: str) -> ReadBack:
        """Read back this power's stored orders and lists, vetted again in the present position. Secret."""
        power = self.variant.player(power)
        if power not in self._state.filed and power not in self._state.carried:
            return ReadBack(self._sit, [], {})
        submission = self._state.filed.get(power, NOTHING_SENT)
        pending = pending_of(self._sit, power, submission, self._state.carried.get(power, ()))
        return read_back_of(self._sit, {power: pending}, submission.errors)

    def _require_playing(self) -> None:
        if outcome := self._sit.position.outcome:
            raise GameOverError(f"The game is over. {outcome_words(self.variant, outcome)}")


# For Raspad's own packages. These are functions so that they are no part of `Game`'s public members.

AnyGame = TypeVar("AnyGame", bound=Present)


def from_state(kind: type[AnyGame], state: GameState, sit: Situation | None = None) -> AnyGame:
    """Make a game of this class. The state must hold as much of the history as the class promises."""
    game = object.__new__(kind)
    game._begin(state, sit)
    return game


def state_of(game: Present) -> GameState:
    """Return all that the game holds, as one value. Secret."""
    return game._state


def file_text(game: Present, orders: Orders, power: str | None, mode: Mode) -> ReadBack:
    """Store orders as `submit` does. `mode` says what becomes of those on file."""
    game._require_playing()
    seat = None if power is None else game.variant.player(power)
    taken = take_orders(game._sit, orders, seat, game._state.filed, game.roster, mode is Mode.AMEND)
    return game._file(taken, seat, mode)


def answer_all(game: Present, power: str, answers: Sequence[Answer]) -> None:
    """Settle several questions at once, so that the readings keep their order, and none displaces another."""
    game._settle(power, chosen_by(game._sit, game._state.filed.get(power, NOTHING_SENT), answers))


def unseen_questions(game: Present) -> dict[str, list[Question]]:
    """Return the questions about lines that an earlier release may have accepted. No phase is judged with one open."""
    powers = [power for power, submission in game._state.filed.items() if submission.unseen]
    return {power: asked for power, asked in game.questions.items() if power in powers} if powers else {}


def mark_questions_seen(game: Present, power: str | None = None) -> None:
    """Make those questions ordinary ones, which stop no judging: one power's, or everyone's."""
    for sender in unseen_questions(game):
        if power in (None, sender):
            put_on_file(game, sender, replace(game._state.filed[sender], unseen=False))


def put_on_file(game: Present, power: str, submission: Submission) -> None:
    """Store a submission that is already read, in place of the power's last. Its text is not read again."""
    game._state = replace(game._state, filed={**game._state.filed, power: submission})
    game._vetted = {other: lines for other, lines in game._vetted.items() if other != power}


def credit_to_bot(game: Present, power: str) -> None:
    """Have the report say that a bot gave this power's orders. Any that the player sent ahead come first."""
    filed = game._state.filed
    if power in filed:
        game._state = replace(game._state, filed={**filed, power: replace(filed[power], by_bot=True)})


def cleared_of_orders(game: AnyGame) -> AnyGame:
    """Return a copy in which nobody has submitted in this phase. Lists from earlier phases stay."""
    return from_state(type(game), replace(game._state, filed=EMPTY))
