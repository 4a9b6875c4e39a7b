"""Gathers what a GM sends out after a turn: the public post, its maps, and a letter for each player."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from raspad.advice.letter import Letter, takes_part
from raspad.game.game import Game
from raspad.game.gm.replacements import announcements
from raspad.game.present import cleared_of_orders, state_of
from raspad.game.recent import report_of
from raspad.game.step import Step, judged_backwards
from raspad.judge.situation import Situation
from raspad.report.layout import Document, Section
from raspad.report.report import Report
from raspad.report.sections import deadline_sections, later_part, position_document, turn_document, turn_title


class Mailing(NamedTuple):
    game: Game  # as the briefings describe it
    judged: Sequence[Step]  # the phases that it covers, oldest first; none at the opening

    @classmethod
    def of(cls, game: Game, phase: str | None = None) -> Self:
        """Make the mailing for the game as it stands, or as it stood just after `phase`, before any new orders."""
        if phase is not None:
            then = game.copy()
            for _ in _steps_after(game, game.step(phase)):
                then.undo()
            game = cleared_of_orders(then)
        return cls(game, _last_turn(game))

    @property
    def subject(self) -> str:
        phases = [step.position.phase for step in self.judged]
        return turn_title(self.game.variant, phases) if phases else "the opening"

    def _reports(self) -> list[Report]:
        return [report_of(step) for step in self.judged]

    def _later_notes(self) -> list[str]:
        """List the edits, replacements or agreed end that no report has mentioned yet."""
        if not self.judged:
            return []
        game = self.game
        edits = [step.note for step in _steps_after(game, self.judged[-1])]
        return edits + announcements(game.variant, state_of(game).replacements, game.position.phase)

    def post(self) -> Document:
        game = self.game
        if self.judged:
            title, sections = turn_document(self.judged[-1].variant, [report.data for report in self._reports()])
        else:
            title, sections = position_document(game.situation)
        notes = self._later_notes()
        since = [Section("Since then, from the GM", [(note,) for note in notes])] if notes else []
        return Document(title, [*sections, *since, *deadline_sections(game.variant, game.deadline)])

    def post_data(self) -> dict[str, Any]:
        """Return the last report, with the turn's other reports under `earlier`."""
        reports = [report.to_dict() for report in self._reports()]
        data = reports.pop() if reports else dict(self.game.position.to_dict())
        if reports:
            data["earlier"] = reports
        if notes := self._later_notes():
            data["since"] = notes
        if deadline := self.game.deadline:
            data["deadline"] = deadline.to_dict()
        return data

    def maps(self, *, with_position: bool = False) -> dict[str, str]:
        """Draw the maps, as SVG by name: each phase with its orders and, if asked for, the position that results."""
        phases = [step.position.phase for step in self.judged]
        views = {"": phases[0] if phases else None}
        views |= {f"-{later_part(phase).lower()}": phase for phase in phases[1:]}
        if with_position and phases:
            views["-next"] = None
        maps = {}
        for ending, phase in views.items():
            shown = str(phase) if phase else None
            maps[f"board{ending}"] = self.game.svg(shown)
            if self.game.variant.favor_map:
                maps[f"favor{ending}"] = self.game.svg(shown, favor=True)
        return maps

    def letters(self) -> dict[str, Letter]:
        """Write each power's letter. A power that was eliminated in this turn gets a last one."""
        now = self.game.situation
        before = Situation(self.judged[0].variant, self.judged[0].position) if self.judged else now
        readers = [power for power in now.variant.players if takes_part(now, power) or takes_part(before, power)]
        return {power: Letter(self._reports(), self.game.briefing(power), self.game.deadline) for power in readers}


def _last_turn(game: Game) -> list[Step]:
    """List the last judged phase and those that it completes, oldest first.

    Retreats go with their moves. So does a Winter that was played only from lists sent ahead, since a GM may judge it
    without posting in between.
    """
    steps = []
    for step in judged_backwards(state_of(game).last):
        steps.append(step)
        phase = step.position.phase
        if not (phase.is_retreats or (phase.is_winter and step.carried and not step.filed)):
            break
    return steps[::-1]


def _steps_after(game: Game, step: Step) -> list[Step]:
    history = game.history
    return history[history.index(step) + 1 :]
