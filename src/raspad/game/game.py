"""The public face of the judge."""

import random
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Self

from msgspec.structs import replace

from raspad.advice.borders import BorderDoubt, border_doubts
from raspad.advice.briefing import Briefing
from raspad.advice.readback import ReadBack
from raspad.game import pictures
from raspad.game.file import record, storage
from raspad.game.forward import Plans, position_after
from raspad.game.gm.corrections import border_edits
from raspad.game.gm.edits import apply_edits
from raspad.game.gm.favor_setup import favor_setup
from raspad.game.gm.roster import with_joiner
from raspad.game.judging import after_judging
from raspad.game.orders import absences, legal
from raspad.game.orders.filing import file_orders, read_back_of
from raspad.game.orders.pending import NOTHING_SENT, pending_of
from raspad.game.orders.submission import Orders, Submission, read_old_text, storable, take_orders
from raspad.game.orders.unseen import refusal_for
from raspad.game.state import GameState
from raspad.game.step import Step, backwards, judged_backwards
from raspad.judge import choices
from raspad.judge.phases.year_end import agreed_outcome, conceded_outcome, draw_members
from raspad.judge.situation import Situation
from raspad.judge.standing import VettedLines
from raspad.judge.vetting import vet_again
from raspad.model.errors import GameOverError, PositionError, RaspadError, TooLargeError, UnseenQuestionsError
from raspad.model.frozen import EMPTY, FrozenDict, thaw
from raspad.model.lines import Line
from raspad.model.orders import Order
from raspad.model.phase import Phase
from raspad.model.position import Outcome, Position
from raspad.model.roster import Player, Roster
from raspad.model.variant import Variant
from raspad.notation.names import NameReader
from raspad.report.report import Report
from raspad.report.schema import VoteRow
from raspad.report.sections import outcome_words
from raspad.variants import build_variant, load_variant
from raspad.variants.position_data import read_position
from raspad.variants.shapes import LARGEST

StrPath = str | PathLike[str]
LONGEST_NOTE = 2_000


class Game:
    """A game and its whole history.

    Its fields are only ever replaced, never changed in place, which is why a copy costs so little.
    """

    __slots__ = ("_loaded", "_saved", "_sit", "_state", "_vetted")

    def __init__(self, variant: Variant, position: Position) -> None:
        self._begin(GameState(variant, position))

    def _begin(self, state: GameState) -> None:
        self._loaded: bytes | None = None  # the digest of the text that it was loaded from
        self._saved: Mapping[Path, bytes] = EMPTY  # and of what it last wrote to each file
        self._go(state)

    def _go(self, state: GameState) -> None:
        self._state = state
        self._sit = Situation(state.variant, state.position)
        self._vetted: VettedLines = EMPTY  # plain submissions that were read back in this very position

    @classmethod
    def from_state(cls, state: GameState) -> Self:
        game = object.__new__(cls)
        game._begin(state)
        return game

    @classmethod
    def trial(cls, variant: Variant, position: Position) -> Self:
        """Start a game for trying orders out. A power with no orders simply holds, and is not in civil disorder."""
        return cls.from_state(GameState(variant, position, is_trial=True))

    @classmethod
    def new(
        cls,
        variant: StrPath | Variant = "dissolution",
        position: Position | Mapping[str, Any] | None = None,
        *,
        rules: Mapping[str, Any] | None = None,
        favor: str | Mapping[str, Sequence[str]] = "default",
        corrections: str | Iterable[str] = "",
        seed: int | None = None,
    ) -> Self:
        """Start a game.

        `rules` are house rules, such as `{"victory": 25, "players": 5}`. `favor` is `default`, `random`, or each
        power's spaces. `corrections` are lines such as `add Inc-Tbz`. `seed` fixes whatever is drawn at random.
        """
        chosen = _with_rules(variant, rules or {})
        if chosen.setup.joiner and "toss" not in chosen.house:  # tossed now, so that judging needs no chance
            toss = random.Random(seed).randrange(len(chosen.setup.sides))
            chosen = _with_rules(chosen, {"toss": toss})
        start = chosen.opening if position is None else read_position(chosen, position)
        if start.phase.year > LARGEST:
            raise PositionError(f"a game cannot start after the year {LARGEST}")
        if favor != "default":
            start = favor_setup(chosen, start, favor, random.Random(seed))
        lines = corrections.splitlines() if isinstance(corrections, str) else corrections
        if corrections and (edits := border_edits(chosen, lines)):
            edited = apply_edits(chosen, start, edits, None)
            setup = Step(None, chosen, start, EMPTY, note=edited.note, is_setup=True)
            return cls.from_state(GameState(edited.variant, edited.position, setup))
        return cls(chosen, start)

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

    def set_roster(self, roster: Mapping[str, Player]) -> None:
        players = {
            self.variant.player(power): Player(name, tuple(handles)) for power, (name, handles) in roster.items()
        }
        self._state = replace(self._state, roster=FrozenDict(players))

    def legal_orders(self, power: str) -> dict[str, list[str]]:
        """Each unit's legal orders, with a few short paths for each convoy. In Winter, builds are listed by site."""
        return legal.legal_orders(self._sit, self.variant.player(power))

    def legal_votes(self, power: str) -> dict[str, list[str]]:
        """The orders that this power may vote for, by neutral unit. To vote, put points before one: `2: ...`."""
        return legal.legal_votes(self._sit, self.variant.player(power))

    def choices(self, power: str, *, relevant: bool = False) -> dict[str, Sequence[Order]]:
        """`legal_orders` as values, made only when asked for. `relevant` leaves out far-fetched convoys."""
        return choices.order_choices(self._sit, self.variant.player(power), relevant=relevant)

    def vote_choices(self, power: str, *, relevant: bool = False) -> dict[str, Sequence[Order]]:
        """`legal_votes` likewise. To vote, wrap one in `Vote`."""
        return choices.vote_choices(self._sit, self.variant.player(power), relevant=relevant)

    def convoy_paths(self, origin: str, target: str, limit: int = 10) -> list[tuple[str, ...]]:
        """The shortest chains of units that could carry an army between two provinces."""
        start, end = (NameReader(self.variant, name).province() for name in (origin, target))
        if start == end or not self.variant.board.seas.isdisjoint((start, end)):
            return []
        return self._sit.network.routes(start, end, limit)

    # Orders

    def check(self, orders: Orders, power: str | None = None, *, amend: bool = False) -> ReadBack:
        """Read orders back as `submit` would, and store nothing."""
        return self.copy().submit(orders, power, amend=amend)

    def submit(self, orders: Orders, power: str | None = None, *, amend: bool = False) -> ReadBack:
        """Take text or order values. A bad line raises nothing.

        A power's submission replaces its earlier one; with `amend`, it changes only what it names.
        """
        self._require_playing()
        sit, state = self._sit, self._state
        seat = None if power is None else state.variant.player(power)
        taken = take_orders(sit, orders, seat, state.filed, self.roster if state.roster else EMPTY, amend)
        first = taken.submissions.get(seat) if seat and not amend else None
        if seat and first and not first.lists and seat not in state.filed and seat not in state.carried:
            # Nothing else is on file to weigh it against, so what was read is what stands.
            self._state = replace(state, filed={**state.filed, seat: first})
            self._vetted = {**self._vetted, seat: first.lines}
            return ReadBack(sit, taken.lines, {seat: first.lines})
        filing = file_orders(sit, taken, state.filed, state.carried, amend=amend, seated=seat is not None)
        for sender, submission in filing.submissions.items():
            self.file(sender, submission)
        return filing.read_back

    @property
    def submissions(self) -> dict[str, str]:
        """The text that each power has submitted in this phase. Secret."""
        return {power: submission.text for power, submission in self._state.filed.items()}

    @property
    def filed(self) -> Mapping[str, Submission]:
        """The same, with the orders that were read back from it. Secret."""
        return FrozenDict(self._state.filed)

    def file(self, power: str, submission: Submission) -> None:
        """Put back a submission that was stored elsewhere. Its text is not read."""
        self._state = replace(self._state, filed={**self._state.filed, power: submission})
        self._vetted = {other: lines for other, lines in self._vetted.items() if other != power}

    def file_old_text(self, power: str, text: str) -> None:
        """Read, this once, a text that an earlier release stored without its orders."""
        self.file(power, read_old_text(self._sit, power, text))

    @property
    def unseen_questions(self) -> dict[str, tuple[Line, ...]]:
        """Each power's lines that an earlier release may have accepted, and that are now in question. Secret.

        The phase is not judged while there are any. Submit that power's orders again, or call `mark_questions_seen`.
        """
        return {power: submission.questions for power, submission in self._state.filed.items() if submission.unseen}

    def mark_questions_seen(self, power: str | None = None) -> None:
        """Let the phase be judged without the lines in `unseen_questions`: one power's, or everyone's."""
        for sender in self.unseen_questions:
            if power is None or sender == self.variant.player(power):
                self.file(sender, replace(self._state.filed[sender], unseen=False))

    def credit_to_bot(self, power: str) -> None:
        """Have the report say that a bot gave this power's orders. Any that the player sent ahead come first."""
        filed = self._state.filed
        if power in filed:
            self._state = replace(self._state, filed={**filed, power: replace(filed[power], by_bot=True)})

    def on_file(self, power: str) -> ReadBack:
        """This power's orders and lists as they were read back, vetted in the position as it now is. Secret."""
        power = self.variant.player(power)
        if power not in self._state.filed and power not in self._state.carried:
            return ReadBack(self._sit, [], {})
        submission = self._state.filed.get(power, NOTHING_SENT)
        pending = pending_of(self._sit, power, submission, self._state.carried.get(power, ()))
        return read_back_of(self._sit, {power: pending}, submission.errors)

    def briefing(self, power: str) -> Briefing:
        """What one player needs for this phase, fit to send to that player."""
        recent = [step.published() for step in self._since_last_movement()]
        return Briefing(
            self._sit,
            self.variant.player(power),
            last_report=recent[0].report if recent else None,
            last_votes=recent[0].votes if recent else (),
            last_choices=[choice for published in recent for choice in published.choices],
            on_file=self.on_file(power),
        )

    # Judging

    def judge(self, note: str = "") -> Report:
        """Judge the phase. Powers that submitted nothing are in civil disorder. A `note` goes in the report."""
        self._require_playing()
        if len(note) > LONGEST_NOTE:
            raise TooLargeError(f"a note may have at most {LONGEST_NOTE:,} characters")
        if questions := self.unseen_questions:
            raise UnseenQuestionsError(refusal_for(self.variant, questions, "call mark_questions_seen()"))
        self._go(after_judging(self._state, self._sit, self._vetted, storable(note).strip()))
        assert self._state.last
        return _report_of(self._state.last)

    def after(self, orders: Plans) -> Self:
        """A new game, a phase on, from these order values alone. An illegal or missing order holds."""
        self._require_playing()
        return self.from_state(
            GameState(self.variant, position_after(self._sit, orders), is_trial=self._state.is_trial)
        )

    def _require_playing(self) -> None:
        if outcome := self._sit.position.outcome:
            raise GameOverError(f"The game is over. {outcome_words(self.variant, outcome)}")

    # The past

    @property
    def history(self) -> list[Step]:
        """Judged phases and the GM's changes, oldest first. Secret, since it holds the votes."""
        return list(backwards(self._state.last))[::-1]

    @property
    def start(self) -> Position:
        """The game's first position."""
        return self.history[0].position if self._state.last else self.position

    def _since_last_movement(self) -> list[Step]:
        """The last movement phase, and any phase judged since; oldest first."""
        steps = []
        for step in judged_backwards(self._state.last):
            steps.append(step)
            if step.position.phase.is_movement:
                break
        return steps[::-1]

    def step(self, phase: str | None = None) -> Step:
        """A judged phase; the last by default."""
        wanted = None if phase is None else Phase.parse(phase)
        for step in judged_backwards(self._state.last):
            if wanted in (None, step.position.phase):
                return step
        judged = [step.position.phase for step in judged_backwards(self._state.last)]
        if not judged:
            raise RaspadError("no phase has been judged yet")
        span = f"{min(judged)} to {max(judged)}"
        raise RaspadError(f"{wanted} was not judged; the reports run from {span}, less phases that offered no choice")

    def at(self, phase: str | None) -> Self:
        """A copy of the game as it stood in that phase, with the orders then submitted."""
        if phase is None or Phase.parse(phase) == self.position.phase:
            return self.copy()
        step = self.step(phase)
        return self.from_state(self._before(step))

    def report(self, phase: str | None = None) -> Report:
        """A judged phase's public report, as it was published."""
        return _report_of(self.step(phase))

    def votes(self, phase: str | None = None) -> list[VoteRow]:
        """Every vote of a judged phase, and its fate. Secret."""
        votes: list[VoteRow] = thaw(self.step(phase).votes())
        return votes

    def border_doubts(self, phase: str | None = None) -> list[BorderDoubt]:
        """For the GM: a judged phase's orders and votes that failed on a border that our board may have wrong."""
        step = self.step(phase)
        sit = Situation(step.variant, step.position)
        lines = [vet_again(sit, line) for submission in step.filed.values() for line in submission.lines]
        return border_doubts(step.variant, lines)

    # Pictures

    def svg(self, phase: str | None = None, *, favor: bool = False) -> str:
        """The board or the Favor Map: as it stands, or a judged phase with its orders."""
        then = self.at(phase)
        report = None if then._state.last is self._state.last else self.report(phase).data
        return pictures.favor_map(then._sit, report, self.start) if favor else pictures.board(then._sit, report)

    def png(self, phase: str | None = None, *, favor: bool = False) -> bytes:
        return pictures.png(self.svg(phase, favor=favor))

    def replay(self, *, votes: bool = False) -> str:
        """A self-contained web page that steps through the game. It is public, unless it has the secret `votes`."""
        return pictures.replay(self.history, self._sit, with_votes=votes)

    def _repr_svg_(self) -> str:
        return self.svg()

    # The GM's changes

    def undo(self) -> Step:
        """Take back the last phase, edit or draw, and return it. The orders submitted before it come back."""
        state, step = self._state, self._state.last
        if step is None:
            raise RaspadError("there is nothing to undo")
        if step.is_setup:
            raise RaspadError(
                "there is nothing to undo: border corrections given at set-up stay, unless an edit changes them"
            )
        if step.is_judged:
            self._go(replace(self._before(step), undone=state.undone | {step.position.phase}))
        else:
            self._go(replace(self._before(step), filed=state.filed))
        return step

    def _before(self, step: Step) -> GameState:
        return replace(
            self._state,
            variant=step.variant,
            position=step.position,
            last=step.previous,
            filed=step.filed,
            carried=step.carried,
        )

    def edit(self, *edits: str) -> str:
        """Correct the position with edits such as `add PO A Poz`, all or none. Returns the note for the history."""
        self._require_playing()
        last = next(judged_backwards(self._state.last), None)
        edited = apply_edits(self.variant, self.position, edits, last.published().report if last else None)
        return self._change(edited.variant, edited.position, edited.note)

    def end(self, powers: Iterable[str] = ()) -> str:
        """Record a draw. The rules say who shares it; `powers`, if given, must agree."""
        self._require_playing()
        members = draw_members(self._sit)
        named = sorted({self.variant.player(power) for power in powers})
        if named and named != members:
            raise RaspadError(f"a draw includes every survivor and nobody else: {', '.join(members)}")
        if not members:
            raise RaspadError("nobody survives to share a draw")
        outcome = agreed_outcome(self._sit)
        return self._change(self.variant, self.position._replace(outcome=outcome), outcome_words(self.variant, outcome))

    def concede(self, power: str) -> str:
        """Record that the other players give the game to this one."""
        self._require_playing()
        winner = self.variant.player(power)
        if winner not in self._sit.survivors():
            raise RaspadError(f"{self.variant.powers[winner].name} is out of the game, so it cannot be conceded to")
        outcome = conceded_outcome(self._sit, winner)
        note = f"The game is conceded. {outcome_words(self.variant, outcome)}"
        return self._change(self.variant, self.position._replace(outcome=outcome), note)

    def _change(self, variant: Variant, position: Position, note: str) -> str:
        state = self._state
        step = Step(state.last, state.variant, state.position, state.filed, state.carried, note=note)
        self._go(replace(state, variant=variant, position=position, last=step))
        return note

    # Copies and files

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin._loaded = self._loaded
        twin._saved = self._saved
        twin._state = self._state
        twin._sit = self._sit
        twin._vetted = self._vetted
        return twin

    __copy__ = copy

    def without_orders(self) -> Self:
        """A copy in which nobody has submitted in this phase. Lists from earlier phases stay."""
        return self.from_state(replace(self._state, filed=EMPTY))

    @property
    def state(self) -> GameState:
        """For a store that keeps a game in parts. Secret."""
        return self._state

    def to_json(self) -> str:
        """The game file's text. Secret."""
        return record.dumps(self._state)

    @classmethod
    def from_json(cls, text: str | bytes, name: str = "the game file") -> Self:
        game = cls.from_state(record.loads(text, name))
        game._loaded = storage.digest(text)
        return game

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_json, (self.to_json(),), (None, {"_loaded": self._loaded, "_saved": self._saved})

    def save(self, path: StrPath, *, overwrite: bool = False) -> None:
        """Write the game file, atomically and under its lock.

        A file that holds another game, or that has changed since this one was loaded or saved, raises `GameFileError`.
        `overwrite` replaces it all the same.
        """
        file, text = Path(path), self.to_json()
        real, written = file.resolve(), storage.digest(text)
        with storage.locked(file):
            if not overwrite:
                storage.require_unchanged(file, self._saved.get(real, self._loaded), written)
            storage.write(file, text)
        self._saved = {**self._saved, real: written}

    @classmethod
    def load(cls, path: StrPath) -> Self:
        return cls.from_json(storage.read(Path(path)), str(path))

    def __repr__(self) -> str:
        return f"<Game {self.variant.name} {self.phase}>"


def _with_rules(variant: StrPath | Variant, rules: Mapping[str, Any]) -> Variant:
    if isinstance(variant, Variant):
        return build_variant(variant.data, {**variant.house, **rules}, variant.corrections)
    return load_variant(variant if isinstance(variant, str) else Path(variant), rules)


def _report_of(step: Step) -> Report:
    report = step.report
    assert report is not None
    return report
