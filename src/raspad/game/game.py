"""Defines `Game`, the class that programs use to start, play, look back on, draw and save a game."""

import random
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Self

from raspad.advice.borders import BorderDoubt
from raspad.game import pictures
from raspad.game.file import record, storage
from raspad.game.forward import Plans, situation_after
from raspad.game.gm.corrections import border_edits
from raspad.game.gm.edits import apply_edits
from raspad.game.gm.favor_setup import favor_setup
from raspad.game.present import from_state
from raspad.game.recent import RecentGame, report_of
from raspad.game.state import GameState
from raspad.game.step import Step, backwards, judged_backwards, not_judged
from raspad.model.errors import PositionError
from raspad.model.frozen import EMPTY, thaw
from raspad.model.phase import Phase
from raspad.model.position import Position
from raspad.model.rules import FavorStart
from raspad.model.variant import Variant
from raspad.report.report import Report
from raspad.report.schema import VoteRow
from raspad.variants import build_variant, load_variant
from raspad.variants.position_data import read_position
from raspad.variants.shapes import LARGEST

StrPath = str | PathLike[str]


class Game(RecentGame):
    """A game and its whole history. `Present` has its position and orders, and `RecentGame` its judging."""

    __slots__ = ()

    def __init__(self, variant: Variant, position: Position) -> None:
        self._begin(GameState(variant, position))

    @classmethod
    def trial(cls, variant: Variant, position: Position) -> Self:
        """Start a game for trying orders out. A power with no orders simply holds, and is not in civil disorder."""
        return from_state(cls, GameState(variant, position, is_trial=True))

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

        `rules` are house rules, such as `{"victory": 25, "players": 5}`. `favor` is `default` (as the variant says),
        `random`, or each power's spaces. `corrections` are lines such as `add Inc-Tbz`. `seed` fixes whatever is drawn
        at random.
        """
        chosen = _with_rules(variant, rules or {})
        if chosen.setup.joiner and "toss" not in chosen.house:  # tossed now, so that judging needs no chance
            toss = random.Random(seed).randrange(len(chosen.setup.sides))
            chosen = _with_rules(chosen, {"toss": toss})
        start = chosen.opening if position is None else read_position(chosen, position)
        if start.phase.year > LARGEST:
            raise PositionError(f"a game cannot start after the year {LARGEST}")
        if favor == "default" and position is None and chosen.favor.start == FavorStart.RANDOM:
            favor = "random"
        if favor != "default":
            start = favor_setup(chosen, start, favor, random.Random(seed))
        lines = corrections.splitlines() if isinstance(corrections, str) else corrections
        if corrections and (edits := border_edits(chosen, lines)):
            edited = apply_edits(chosen, start, edits, None)
            setup = Step(None, chosen, start, EMPTY, note=edited.note, is_setup=True)
            return from_state(cls, GameState(edited.variant, edited.position, setup))
        return cls(chosen, start)

    def after(self, orders: Plans) -> Self:
        """Judge these orders alone, and return the next phase as a new game. A unit with no legal order holds."""
        self._require_playing()
        later = situation_after(self._sit, orders)
        return from_state(type(self), GameState(later.variant, later.position, is_trial=self._state.is_trial), later)

    # The past

    @property
    def history(self) -> list[Step]:
        """Judged phases and the GM's changes, oldest first. Secret, since it holds the votes."""
        return list(backwards(self._state.last))[::-1]

    @property
    def start(self) -> Position:
        """The game's first position."""
        return self.history[0].position if self._state.last else self.position

    def step(self, phase: str | None = None) -> Step:
        """Return a judged phase, which is the last one by default."""
        wanted = None if phase is None else Phase.parse(phase)
        for step in judged_backwards(self._state.last):
            if wanted in (None, step.position.phase):
                return step
        raise not_judged(wanted, [step.position.phase for step in judged_backwards(self._state.last)])

    def at(self, phase: str | None) -> Self:
        """Return a copy of the game as it stood in that phase, with the orders then submitted."""
        if phase is None or Phase.parse(phase) == self.position.phase:
            return self.copy()
        step = self.step(phase)
        return from_state(type(self), self._before(step))

    def report(self, phase: str | None = None) -> Report:
        """Return a judged phase's public report, as it was published."""
        return report_of(self.step(phase))

    def votes(self, phase: str | None = None) -> list[VoteRow]:
        """List every vote of a judged phase, and what became of it. Secret."""
        votes: list[VoteRow] = thaw(self.step(phase).votes())
        return votes

    def border_doubts(self, phase: str | None = None) -> list[BorderDoubt]:
        """List a judged phase's orders and votes that failed on a border that the board may have wrong. For the GM."""
        return self.step(phase).border_doubts()

    # Pictures

    def svg(self, phase: str | None = None, *, favor: bool = False) -> str:
        """Draw the board or the Favor Map. With a judged `phase`, draw that phase and its orders."""
        then = self.at(phase)
        report = None if then._state.last is self._state.last else self.report(phase).data
        return pictures.MapView(then._sit, report, self.start).svg(favor=favor)

    def png(self, phase: str | None = None, *, favor: bool = False) -> bytes:
        return pictures.png(self.svg(phase, favor=favor))

    def replay(self, *, votes: bool = False) -> str:
        """Make a self-contained web page that steps through the game. With `votes` it is secret."""
        return pictures.replay(self.history, self._sit, with_votes=votes)

    def _repr_svg_(self) -> str:
        return self.svg()

    # Files

    def to_json(self) -> str:
        """Return the game file's text. Secret."""
        return record.dumps(self._state)

    @classmethod
    def from_json(cls, text: str | bytes, name: str = "the game file") -> Self:
        game = from_state(cls, record.loads(text, name))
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
