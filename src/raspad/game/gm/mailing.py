"""Gathers what a GM sends out after a phase: the public post, its maps, and a letter for each player."""

from typing import Any, NamedTuple, Self

from raspad.advice.letter import Letter, takes_part
from raspad.game.game import Game
from raspad.game.present import cleared_of_orders
from raspad.game.step import Step
from raspad.judge.situation import Situation
from raspad.report.layout import Document, Section
from raspad.report.sections import position_document


class Mailing(NamedTuple):
    game: Game  # as the briefings describe it
    judged: Step | None  # none at the opening

    @classmethod
    def of(cls, game: Game, phase: str | None = None) -> Self:
        """Make the mailing for the game as it stands, or as it stood just after `phase`, before any new orders."""
        if phase is None:
            has_begun = any(step.is_judged for step in game.history)
            return cls(game, game.step() if has_begun else None)
        judged = game.step(phase)
        then = game.copy()
        for _ in _steps_after(game, judged):
            then.undo()
        return cls(cleared_of_orders(then), judged)

    @property
    def subject(self) -> str:
        return self.game.variant.title(self.judged.position.phase) if self.judged else "the opening"

    def _later_notes(self) -> list[str]:
        """List the edits, or the agreed end, that the briefings reflect but no report has mentioned yet."""
        return [step.note for step in _steps_after(self.game, self.judged)] if self.judged else []

    def post(self) -> Document:
        if self.judged is None:
            return position_document(self.game.situation)
        document = self.game.report().document()
        if notes := self._later_notes():
            since = Section("Since then, from the GM", [(note,) for note in notes])
            return document._replace(sections=[*document.sections, since])
        return document

    def post_data(self) -> dict[str, Any]:
        if self.judged is None:
            return dict(self.game.position.to_dict())
        data = self.game.report().to_dict()
        if notes := self._later_notes():
            data["since"] = notes
        return data

    def maps(self, *, with_position: bool = False) -> dict[str, str]:
        """Draw the maps, as SVG by name: the phase with its orders and, if asked for, the position that results."""
        phase = str(self.judged.position.phase) if self.judged else None
        views = {"": phase}
        if with_position and self.judged:
            views["-next"] = None
        maps = {}
        for ending, shown in views.items():
            maps[f"board{ending}"] = self.game.svg(shown)
            if self.game.variant.favor_map:
                maps[f"favor{ending}"] = self.game.svg(shown, favor=True)
        return maps

    def letters(self) -> dict[str, Letter]:
        """Write each power's letter. A power that was eliminated in this phase gets a last one."""
        now = self.game.situation
        before = Situation(self.judged.variant, self.judged.position) if self.judged else now
        report = self.game.report() if self.judged else None
        readers = [power for power in now.variant.players if takes_part(now, power) or takes_part(before, power)]
        return {power: Letter(report, self.game.briefing(power)) for power in readers}


def _steps_after(game: Game, step: Step) -> list[Step]:
    history = game.history
    return history[history.index(step) + 1 :]
