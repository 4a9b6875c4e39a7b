"""The public face of the judge."""

import random
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Self

from raspad.advice.borders import BorderDoubt, border_doubts
from raspad.advice.briefing import Briefing
from raspad.advice.readback import ReadBack
from raspad.game import record, storage
from raspad.game.corrections import border_edits
from raspad.game.edits import apply_edits
from raspad.game.favor_setup import favor_setup
from raspad.game.record import GameState
from raspad.game.step import Step, backwards, judged_backwards
from raspad.game.submission import Orders, Submission, read_old_text, take_orders
from raspad.judge import choices
from raspad.judge.phases.turn import has_choice, judge
from raspad.judge.phases.year_end import agreed_outcome, draw_members
from raspad.judge.situation import Situation
from raspad.judge.standing import VettedLines
from raspad.judge.vetting import vet_again
from raspad.model.errors import GameOverError, PositionError, RaspadError
from raspad.model.frozen import EMPTY, FrozenDict, thaw
from raspad.model.lines import Line
from raspad.model.phase import Phase
from raspad.model.position import Outcome, Position
from raspad.model.variant import Variant
from raspad.notation.names import NameReader
from raspad.report.report import Report
from raspad.report.schema import VoteRow
from raspad.report.sections import outcome_words
from raspad.variants import build_variant, load_variant
from raspad.variants.position_data import read_position
from raspad.variants.shapes import LARGEST

StrPath = str | PathLike[str]


class Game:
    """A game and its whole history.

    Its fields are only ever replaced, never changed in place, which is why a copy costs so little.
    """

    __slots__ = ("_filed", "_last", "_sit", "_vetted")

    def __init__(
        self, variant: Variant, position: Position, last: Step | None = None, texts: Mapping[str, str] | None = None
    ) -> None:
        self._go(GameState(variant, position.frozen(), last, EMPTY))
        for power, text in (texts or {}).items():
            self.file_old_text(power, text)

    def _go(self, state: GameState) -> None:
        self._sit = Situation(state.variant, state.position)
        self._last = state.last
        self._filed = state.filed
        self._vetted: VettedLines = EMPTY  # the submissions that are known to have been vetted in this position

    @property
    def _state(self) -> GameState:
        return GameState(self.variant, self.position, self._last, self._filed)

    @classmethod
    def _from_state(cls, state: GameState) -> Self:
        game = object.__new__(cls)
        game._go(state)
        return game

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
        game = cls(chosen, start)
        lines = corrections.splitlines() if isinstance(corrections, str) else corrections
        if corrections and (edits := border_edits(chosen, lines)):
            game.edit(*edits)
        return game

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
        """The powers that have a choice to make and have submitted nothing."""
        return [power for power in self.variant.players if power not in self._filed and has_choice(self._sit, power)]

    def legal_orders(self, power: str) -> dict[str, list[str]]:
        """Each unit's legal orders, with a few short paths for each convoy. In Winter, builds are listed by site."""
        return choices.legal_orders(self._sit, self.variant.player(power))

    def legal_votes(self, power: str) -> dict[str, list[str]]:
        """The orders that this power may vote for, by neutral unit. To vote, put points before one: `2: ...`."""
        return choices.legal_votes(self._sit, self.variant.player(power))

    def convoy_paths(self, origin: str, target: str, limit: int = 10) -> list[tuple[str, ...]]:
        """The shortest chains of units that could carry an army between two provinces."""
        start, end = (NameReader(self.variant, name).province() for name in (origin, target))
        if start == end or not self.variant.board.seas.isdisjoint((start, end)):
            return []
        return self._sit.network.routes(start, end, limit)

    # Orders

    def check(self, orders: Orders, power: str | None = None) -> ReadBack:
        """Read orders back as `submit` would, and store nothing."""
        return self.copy().submit(orders, power)

    def submit(self, orders: Orders, power: str | None = None) -> ReadBack:
        """Take text or order values. A power's submission replaces its earlier one; a bad line raises nothing."""
        self._require_playing()
        seat = None if power is None else self._sit.variant.player(power)
        taken = take_orders(self._sit, orders, seat, self._filed)
        kept, replaced = {}, []
        for sender, submission in taken.submissions.items():
            kept[sender] = submission.lines
            if sender in self._filed:
                replaced.append(sender)
        self._filed = {**self._filed, **taken.submissions}
        self._vetted = {**self._vetted, **kept}
        return ReadBack(self._sit, taken.lines, kept, replaced)

    @property
    def submissions(self) -> dict[str, str]:
        """The text that each power has submitted for this phase. Secret."""
        return {power: submission.text for power, submission in self._filed.items()}

    @property
    def filed(self) -> Mapping[str, Submission]:
        """The same, with the orders that were read back from it. Secret."""
        return FrozenDict(self._filed)

    def file(self, power: str, submission: Submission) -> None:
        """Put back a submission that was stored elsewhere. Its text is not read."""
        self._filed = {**self._filed, power: submission}
        self._vetted = {other: lines for other, lines in self._vetted.items() if other != power}

    def file_old_text(self, power: str, text: str) -> None:
        """Read, this once, a text that an earlier release stored without its orders."""
        self.file(power, read_old_text(self._sit, power, text))

    def on_file(self, power: str) -> ReadBack:
        """This power's orders as they were read back, vetted in the position as it now is. Secret."""
        power = self.variant.player(power)
        submission = self._filed.get(power)
        if submission is None:
            return ReadBack(self._sit, [], {})
        lines = [vet_again(self._sit, line) for line in submission.lines]
        listed = sorted([*lines, *submission.errors], key=lambda line: line.number)
        return ReadBack(self._sit, listed, {power: [line for line in lines if line.order]})

    def _lines_to_judge(self, power: str) -> Sequence[Line]:
        return self._vetted[power] if power in self._vetted else self.on_file(power).kept[power]

    def briefing(self, power: str) -> Briefing:
        """What one player needs for this phase, fit to send to that player."""
        moved = self._last_movement()
        return Briefing(
            self._sit,
            self.variant.player(power),
            last_report=moved.published().report if moved else None,
            last_votes=moved.votes() if moved else (),
            on_file=self.on_file(power),
        )

    # Judging

    def judge(self) -> Report:
        """Judge the phase. Powers that submitted nothing are in civil disorder."""
        self._require_playing()
        sit = self._sit
        judged = judge(sit, {power: self._lines_to_judge(power) for power in self._filed})
        step = Step(self._last, sit.variant, sit.position, self._filed, result=judged)
        self._go(GameState(sit.variant, judged.position, step, EMPTY))
        return _report_of(step)

    def _require_playing(self) -> None:
        if outcome := self._sit.position.outcome:
            raise GameOverError(f"The game is over. {outcome_words(self.variant, outcome)}")

    # The past

    @property
    def history(self) -> list[Step]:
        """Judged phases and the GM's changes, oldest first. Secret, since it holds the votes."""
        return list(backwards(self._last))[::-1]

    @property
    def start(self) -> Position:
        """The game's first position."""
        return self.history[0].position if self._last else self.position

    def _last_movement(self) -> Step | None:
        return next((step for step in judged_backwards(self._last) if step.position.phase.is_movement), None)

    def step(self, phase: str | None = None) -> Step:
        """A judged phase; the last by default."""
        wanted = None if phase is None else Phase.parse(phase)
        for step in judged_backwards(self._last):
            if wanted in (None, step.position.phase):
                return step
        judged = [step.position.phase for step in judged_backwards(self._last)]
        if not judged:
            raise RaspadError("no phase has been judged yet")
        span = f"{min(judged)} to {max(judged)}"
        raise RaspadError(f"{wanted} was not judged; the reports run from {span}, less phases that offered no choice")

    def at(self, phase: str | None) -> Self:
        """A copy of the game as it stood in that phase, with the orders then submitted."""
        if phase is None or Phase.parse(phase) == self.position.phase:
            return self.copy()
        step = self.step(phase)
        return self._from_state(GameState(step.variant, step.position, step.previous, step.filed))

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

    # Pictures. Their libraries are loaded only when asked for.

    def svg(self, phase: str | None = None, *, favor: bool = False) -> str:
        """The board or the Favor Map: as it stands, or a judged phase with its orders."""
        from raspad.draw.pictures import board_picture, favor_picture

        then = self.at(phase)
        report = None if then._last is self._last else self.report(phase).data
        return favor_picture(then._sit, report, start=self.start) if favor else board_picture(then._sit, report)

    def png(self, phase: str | None = None, *, favor: bool = False) -> bytes:
        from raspad.draw.svg import to_png

        return to_png(self.svg(phase, favor=favor))

    def replay(self) -> str:
        """A self-contained web page that steps through the game. It is public."""
        from raspad.draw.replay import replay_page

        steps = [step for step in self.history if step.is_judged]
        frames = [(Situation(step.variant, step.position), step.published().report) for step in steps]
        return replay_page([*frames, (self._sit, None)])

    def _repr_svg_(self) -> str:
        return self.svg()

    # The GM's changes

    def undo(self) -> Step:
        """Take back the last phase, edit or draw, and return it. The orders submitted before it come back."""
        step = self._last
        if step is None:
            raise RaspadError("there is nothing to undo")
        filed = step.filed if step.is_judged else self._filed
        self._go(GameState(step.variant, step.position, step.previous, filed))
        return step

    def edit(self, *edits: str) -> str:
        """Correct the position with edits such as `add PO A Poz`, all or none. Returns the note for the history."""
        self._require_playing()
        last = next(judged_backwards(self._last), None)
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

    def _change(self, variant: Variant, position: Position, note: str) -> str:
        step = Step(self._last, self.variant, self.position, self._filed, note=note)
        self._go(GameState(variant, position, step, self._filed))
        return note

    # Copies and files

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin._sit = self._sit
        twin._last = self._last
        twin._filed = self._filed
        twin._vetted = self._vetted
        return twin

    __copy__ = copy

    def without_orders(self) -> Self:
        """A copy in which nobody has submitted for this phase."""
        return self._from_state(self._state._replace(filed=EMPTY))

    def abridged(self) -> Self:
        """A small copy, with no orders in and only enough history for a briefing."""
        moved = self._last_movement()
        last = Step(None, moved.variant, moved.position, EMPTY, result=moved.published()) if moved else None
        return self._from_state(GameState(self.variant, self.position, last, EMPTY))

    def to_json(self) -> str:
        """The game file's text. Secret."""
        return record.dumps(self._state)

    @classmethod
    def from_json(cls, text: str | bytes, name: str = "the game file") -> Self:
        return cls._from_state(record.loads(text, name))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_json, (self.to_json(),)

    def save(self, path: StrPath) -> None:
        """Write the game file, atomically and under its lock."""
        with storage.locked(Path(path)):
            storage.write(Path(path), self.to_json())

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
