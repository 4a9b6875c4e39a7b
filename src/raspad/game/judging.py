"""Judges a game's present phase: gathers what each power has on file, and carries its lists on."""

from collections.abc import Mapping

from msgspec.structs import replace

from raspad.game.gm.replacements import announcements
from raspad.game.orders.filing import Carried
from raspad.game.orders.pending import NOTHING_SENT, Pending, later_choices, pending_of
from raspad.game.state import GameState
from raspad.game.step import Step, Workings
from raspad.judge.lists.carrying import carry
from raspad.judge.phases.judged import Judged
from raspad.judge.phases.turn import judge
from raspad.judge.situation import Situation
from raspad.judge.standing import VettedLines
from raspad.model.frozen import EMPTY, FrozenDict
from raspad.notation.canonical.write import write_line
from raspad.report.schema import ChoiceRow


def after_judging(state: GameState, sit: Situation, vetted: VettedLines, note: str) -> GameState:
    """Judge the phase, and return the next state. `vetted` has plain orders already read back in this position."""
    others: dict[str, Pending] = {}
    for power in (*state.filed, *state.carried):
        if power not in vetted:
            others[power] = pending_of(sit, power, state.filed.get(power, NOTHING_SENT), state.carried.get(power, ()))
    lines = {**vetted, **{power: pending.to_judge for power, pending in others.items()}} if others else vetted
    judged = judge(sit, lines, is_trial=state.is_trial)

    choices = [row for power, pending in others.items() for row in _choice_rows(sit, power, pending)]
    if state.replacements:
        note = "\n".join([*announcements(sit.variant, state.replacements, sit.phase), note]).strip()
    workings = Workings(judged, choices, note, sit.phase in state.undone, state.earlier_results.get(sit.phase))
    if state.earlier_results:
        later = {phase: results for phase, results in state.earlier_results.items() if phase > sit.phase}
        state = replace(state, earlier_results=FrozenDict(later))
    step = Step(state.last, state.variant, state.position, state.filed, state.carried, result=workings)
    carried = _carried_on(sit, judged, others) if others else EMPTY
    return replace(state, position=judged.position, last=step, filed=EMPTY, carried=carried)


def _carried_on(sit: Situation, judged: Judged, pendings: Mapping[str, Pending]) -> Carried:
    later = {power: lines for power, pending in pendings.items() if (lines := later_choices(pending))}
    if not later:
        return EMPTY
    results, after = judged.results(), Situation(sit.variant, judged.position)
    carried = {power: carry(sit, results, after, lines) for power, lines in later.items()}
    return FrozenDict({power: lines for power, lines in carried.items() if lines})


def _choice_rows(sit: Situation, power: str, pending: Pending) -> list[ChoiceRow]:
    return [
        ChoiceRow(power=power, order=write_line(line, sit.position), taken=fault is None, why=str(fault or ""))
        for line, fault in pending.choices
    ]
