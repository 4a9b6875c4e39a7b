"""Judges a game's present phase: gathers what each power has on file, and carries its lists on."""

from raspad.game.pending import NOTHING_SENT, Pending, later_choices, pending_of
from raspad.game.state import GameState
from raspad.game.step import Step, Workings
from raspad.judge.lists.carrying import carry
from raspad.judge.phases.turn import judge
from raspad.judge.situation import Situation
from raspad.judge.standing import VettedLines
from raspad.model.frozen import EMPTY, FrozenDict
from raspad.notation.canonical.write import write_line
from raspad.report.schema import ChoiceRow


def after_judging(state: GameState, sit: Situation, vetted: VettedLines, note: str) -> GameState:
    """`vetted` has the powers whose lines need no second look: plain orders, read back in this very position."""
    others: dict[str, Pending] = {}
    for power in (*state.filed, *state.carried):
        if power not in vetted:
            others[power] = pending_of(sit, power, state.filed.get(power, NOTHING_SENT), state.carried.get(power, ()))
    lines = {**vetted, **{power: pending.to_judge for power, pending in others.items()}} if others else vetted
    judged = judge(sit, lines)

    choices = [row for power, pending in others.items() for row in _choice_rows(sit, power, pending)]
    workings = Workings(judged, choices, note, judged_again=sit.phase in state.undone)
    step = Step(state.last, state.variant, state.position, state.filed, state.carried, result=workings)
    carried = {}
    for power, pending in others.items():
        if later := later_choices(pending):
            carried[power] = carry(sit, judged.results(), Situation(state.variant, judged.position), later)
    carried = FrozenDict({power: lists for power, lists in carried.items() if lists}) if carried else EMPTY
    return GameState(state.variant, judged.position, step, EMPTY, carried, state.roster, state.undone)


def _choice_rows(sit: Situation, power: str, pending: Pending) -> list[ChoiceRow]:
    return [
        ChoiceRow(power=power, order=write_line(line, sit.position), taken=fault is None, why=str(fault or ""))
        for line, fault in pending.choices
    ]
