"""Judges a phase, applies the GM's changes, and undoes either. None of these needs the whole history."""

from collections.abc import Iterable

from msgspec.structs import replace

from raspad.advice.briefing import Briefing
from raspad.game.gm.edits import apply_edits
from raspad.game.judging import after_judging
from raspad.game.orders.answering import refusal_to_judge
from raspad.game.present import Present, unseen_questions
from raspad.game.state import GameState
from raspad.game.step import Step, judged_backwards
from raspad.judge.phases.year_end import agreed_outcome, conceded_outcome, draw_members
from raspad.model.errors import RaspadError, TooLargeError, UnseenQuestionsError
from raspad.model.frozen import FrozenDict
from raspad.model.position import Position
from raspad.model.variant import Variant
from raspad.report.changes import results_of
from raspad.report.report import Report
from raspad.report.sections import outcome_words
from raspad.textfile import storable

LONGEST_NOTE = 2_000


class RecentGame(Present):
    """A game whose history goes back at least to its last movement phase."""

    __slots__ = ()

    def briefing(self, power: str) -> Briefing:
        """Gather what one player needs for this phase. It holds no other player's secrets."""
        recent = [step.published() for step in self._since_last_movement()]
        return Briefing(
            self._sit,
            self.variant.player(power),
            last_report=recent[0].report if recent else None,
            last_votes=recent[0].votes if recent else (),
            last_choices=[choice for published in recent for choice in published.choices],
            on_file=self.on_file(power),
        )

    def _since_last_movement(self) -> list[Step]:
        """List the last movement phase and any phase judged since, oldest first."""
        steps = []
        for step in judged_backwards(self._state.last):
            steps.append(step)
            if step.position.phase.is_movement:
                break
        return steps[::-1]

    def judge(self, note: str = "") -> Report:
        """Judge the phase. Powers that submitted nothing are in civil disorder. A `note` goes in the report."""
        self._require_playing()
        if len(note) > LONGEST_NOTE:
            raise TooLargeError(f"a note may have at most {LONGEST_NOTE:,} characters")
        if questions := unseen_questions(self):
            way_on = "An earlier Raspad stored them. Call answer() for each, or submit those powers' orders again."
            raise UnseenQuestionsError(refusal_to_judge(self.variant, questions, way_on))
        self._go(after_judging(self._state, self._sit, self._vetted, storable(note).strip()))
        assert self._state.last
        return report_of(self._state.last)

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
            phase = step.position.phase
            earlier = FrozenDict({**state.earlier_results, phase: results_of(step.variant, step.published().report)})
            self._go(replace(self._before(step), undone=state.undone | {phase}, earlier_results=earlier))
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


def report_of(step: Step) -> Report:
    report = step.report
    assert report is not None
    return report
