"""The public face of the judge."""

import random
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Self, cast

from raspad.advice.briefing import Briefing
from raspad.advice.readback import ReadBack
from raspad.game import record, storage
from raspad.game.edits import apply_edits, border_edits
from raspad.game.favor_setup import favor_setup
from raspad.game.step import Step, backwards
from raspad.game.submission import kept_lines, read_new, standalone
from raspad.judge import choices
from raspad.judge.phases.turn import has_choice, judge
from raspad.judge.phases.year_end import victory
from raspad.judge.situation import Situation
from raspad.model.errors import GameOverError, PositionError, RaspadError
from raspad.model.lines import Line
from raspad.model.orders import Order, Vote
from raspad.model.phase import Phase
from raspad.model.position import Position
from raspad.model.variant import Variant
from raspad.notation.canonical.write import write
from raspad.notation.names import NameReader
from raspad.report.report import Report
from raspad.report.schema import VoteRow
from raspad.report.sections import outcome_words
from raspad.variants import load_variant
from raspad.variants.position_data import read_position
from raspad.variants.shapes import LARGEST

Orders = str | Order | Vote | Iterable[str | Order | Vote]
StrPath = str | PathLike[str]


class Game:
    """A game and its whole history.

    Its fields are only ever replaced, never changed in place, which is why a copy costs so little.
    """

    __slots__ = ("_last", "_lines", "_sit", "_texts")

    def __init__(
        self, variant: Variant, position: Position, last: Step | None = None, texts: Mapping[str, str] | None = None
    ) -> None:
        self._sit = Situation(variant, position.frozen())
        self._last = last
        self._texts: Mapping[str, str] = texts or {}
        self._lines: Mapping[str, Sequence[Line]] = {}  # texts that have been read against this position

    @classmethod
    def new(
        cls,
        variant: StrPath = "dissolution",
        position: Mapping[str, Any] | None = None,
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
        source = variant if isinstance(variant, str) else Path(variant)
        chosen = load_variant(source, rules)
        if chosen.setup.joiner and "toss" not in chosen.house:  # tossed now, so that judging needs no chance
            chosen = load_variant(
                source, {**chosen.house, "toss": random.Random(seed).randrange(len(chosen.setup.sides))}
            )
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
        return str(self._sit.position.phase)

    @property
    def outcome(self) -> Mapping[str, Any] | None:
        return self._sit.position.outcome

    @property
    def submissions(self) -> dict[str, str]:
        """The text that each power has submitted for this phase. Secret."""
        return dict(self._texts)

    @property
    def awaited(self) -> list[str]:
        """The powers that have a choice to make and have submitted nothing."""
        return [p for p in self.variant.players if p not in self._texts and has_choice(self._sit, p)]

    @property
    def history(self) -> list[Step]:
        """Judged phases and the GM's changes, oldest first. Secret, since it holds the votes."""
        return list(backwards(self._last))[::-1]

    def legal_orders(self, power: str) -> dict[str, list[str]]:
        """Each unit's legal orders, with a few short paths for each convoy. In Winter, builds are listed by site."""
        return choices.legal_orders(self._sit, self.variant.player(power))

    def legal_votes(self, power: str) -> dict[str, list[str]]:
        """The orders that this power may vote for, by neutral unit. To vote, put points before one: `2: ...`."""
        return choices.legal_votes(self._sit, self.variant.player(power))

    def convoy_paths(self, origin: str, target: str, limit: int = 10) -> list[tuple[str, ...]]:
        """The shortest chains of units that could carry an army between two provinces."""
        ends = [NameReader(self.variant, name).province() for name in (origin, target)]
        if ends[0] == ends[1] or not self.variant.board.seas.isdisjoint(ends):
            return []
        return self._sit.network.routes(ends[0], ends[1], limit)

    def check(self, orders: Orders, power: str | None = None) -> ReadBack:
        """Read orders back as `submit` would, and store nothing."""
        return self.copy().submit(orders, power)

    def submit(self, orders: Orders, power: str | None = None) -> ReadBack:
        """Take text or typed orders. A power's submission replaces its earlier one; a bad line raises nothing."""
        sit = self._sit
        if sit.position.outcome:
            raise self._over()
        seat = None if power is None else sit.variant.player(power)
        text = orders if isinstance(orders, str) else self._as_text(orders)
        lines, named = read_new(sit, text, seat)
        kept: dict[str, list[Line]] = {}
        for line in lines:
            if line.order is not None:
                kept.setdefault(line.power, []).append(line)
        if not kept or named:
            # A bare heading, or blank text from a seat, says "no orders"; it never wipes out real ones.
            silent = {seat} & (named if text.strip() else {seat}) if seat else named
            faulty = {line.power for line in lines if line.fault}
            kept = {p: [] for p in sorted(silent - faulty - self._texts.keys()) if p not in kept} | kept
        replaced = [p for p in kept if p in self._texts]
        stored = kept if seat else {p: [standalone(sit, line) for line in own] for p, own in kept.items()}
        texts = {p: text if seat else "\n".join(line.text for line in own) for p, own in stored.items()}
        self._texts, self._lines = {**self._texts, **texts}, {**self._lines, **stored}
        return ReadBack(sit, lines, kept, replaced)

    def _as_text(self, orders: Order | Vote | Iterable[str | Order | Vote]) -> str:
        items = orders if isinstance(orders, Iterable) else [orders]
        return "\n".join(write(item, self.position) for item in items)

    def judge(self) -> Report:
        """Judge the phase. Powers that submitted nothing are in civil disorder."""
        sit = self._sit
        variant, before = sit.variant, sit.position
        if before.outcome:
            raise self._over()
        lines = self._lines
        if len(lines) < len(self._texts):
            lines = {p: lines[p] if p in lines else kept_lines(sit, p, text) for p, text in self._texts.items()}
        judged = judge(sit, lines)
        if self._last:
            self._last.workings = None
        step = Step(self._last, variant, before, self._texts, workings=judged)
        self._go(variant, judged.position, step, {})
        return cast(Report, step.report)

    def _go(self, variant: Variant, position: Position, last: Step | None, texts: Mapping[str, str]) -> None:
        self._sit, self._last, self._texts, self._lines = Situation(variant, position.frozen()), last, texts, {}

    def _over(self) -> GameOverError:
        assert self.outcome
        return GameOverError(f"The game is over. {outcome_words(self.variant, self.outcome)}")

    def step(self, phase: str | None = None) -> Step:
        """A judged phase; the last by default."""
        wanted = None if phase is None else Phase.parse(phase)
        judged = [step for step in backwards(self._last) if step.report]
        for step in judged:
            if wanted in (None, step.position.phase):
                return step
        if not judged:
            raise RaspadError("no phase has been judged yet")
        span = f"{judged[-1].position.phase} to {judged[0].position.phase}"
        raise RaspadError(f"{wanted} was not judged; the reports run from {span}, less phases that offered no choice")

    def at(self, phase: str | None) -> Self:
        """A copy of the game as it stood in that phase, with the orders then submitted."""
        if phase is None or Phase.parse(phase) == self.position.phase:
            return self.copy()
        step = self.step(phase)
        return type(self)(step.variant, step.position, step.previous, step.texts)

    def report(self, phase: str | None = None) -> Report:
        """A judged phase's public report, as it was published."""
        return cast(Report, self.step(phase).report)

    def votes(self, phase: str | None = None) -> list[VoteRow]:
        """Every vote of a judged phase, and its fate. Secret."""
        return self.step(phase).votes()

    def briefing(self, power: str) -> Briefing:
        """What one player needs for this phase, fit to send to that player."""
        moves = (step for step in backwards(self._last) if step.report and step.position.phase.kind == "M")
        last = next(moves, None)
        report = last.report.data if last and last.report else None
        return Briefing(self._sit, self.variant.player(power), report, last.votes() if last else ())

    def svg(self, phase: str | None = None, *, favor: bool = False) -> str:
        """The board or the Favor Map: as it stands, or a judged phase with its orders."""
        from raspad.draw.pictures import board_picture, favor_picture

        then = self.at(phase)
        report = self.report(phase).data if then._last is not self._last else None
        return (favor_picture if favor else board_picture)(then._sit, report)

    def png(self, phase: str | None = None, *, favor: bool = False) -> bytes:
        from raspad.draw.svg import to_png

        return to_png(self.svg(phase, favor=favor))

    def replay(self) -> str:
        """A self-contained web page that steps through the game. It is public."""
        from raspad.draw.replay import replay_page

        judged = [(Situation(s.variant, s.position), s.report.data) for s in self.history if s.report]
        return replay_page([*judged, (self._sit, None)])

    def _repr_svg_(self) -> str:
        return self.svg()

    def undo(self) -> Step:
        """Take back the last phase, edit or draw, and return it. The orders submitted before it come back."""
        step = self._last
        if step is None:
            raise RaspadError("there is nothing to undo")
        self._go(step.variant, step.position, step.previous, step.texts if step.report else self._texts)
        return step

    def edit(self, *edits: str) -> str:
        """Correct the position with edits such as `add PO A Poz`, all or none. Returns the note for the history."""
        if self.outcome:
            raise self._over()
        last = next((step.report for step in backwards(self._last) if step.report), None)
        return self._change(*apply_edits(self.variant, self.position, edits, last.data if last else None))

    def end(self, powers: Iterable[str] = ()) -> str:
        """Record a draw. It takes in every survivor, and no exile (§5.3); `powers`, if given, must agree."""
        if self.outcome:
            raise self._over()
        survivors = sorted(self._sit.survivors())
        named = sorted({self.variant.player(power) for power in powers})
        if named and named != survivors:
            raise RaspadError(f"a draw includes every survivor and nobody else: {', '.join(survivors)}")
        if not survivors:
            raise RaspadError("nobody survives to share a draw")
        alone = any(set(survivors) <= set(side) for side in self.variant.sides(self.position.phase))
        outcome = victory(self._sit, survivors) if alone else {"draw": survivors}
        return self._change(self.variant, self.position._replace(outcome=outcome), outcome_words(self.variant, outcome))

    def _change(self, variant: Variant, position: Position, note: str) -> str:
        self._go(variant, position, Step(self._last, self.variant, self.position, self._texts, note=note), self._texts)
        return note

    def without_orders(self) -> Self:
        """A copy in which nobody has submitted for this phase."""
        return type(self)(self.variant, self.position, self._last)

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin._sit, twin._last, twin._texts, twin._lines = self._sit, self._last, self._texts, self._lines
        return twin

    __copy__ = copy

    def to_json(self) -> str:
        """The game file's text. Secret."""
        return record.dumps(record.State(self.variant, self.position, self._last, self._texts))

    @classmethod
    def from_json(cls, text: str, name: str = "the game file") -> Self:
        return cls(*record.loads(text, name))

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
