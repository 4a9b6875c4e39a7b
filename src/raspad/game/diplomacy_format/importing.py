"""Imports a saved game by replaying its orders. Where the file's result differs from ours, the file's is kept."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from raspad.game.diplomacy_format.codes import COMPLETED, DISLODGED, VICTORS, classic
from raspad.game.diplomacy_format.shapes import SavedGame, SavedPhase
from raspad.game.game import Game
from raspad.game.present import from_state, state_of
from raspad.game.step import Step
from raspad.judge.phases.retreats import reopen_retreats
from raspad.judge.phases.turn import has_choice
from raspad.judge.phases.year_end import agreed_outcome
from raspad.judge.situation import Situation
from raspad.model.errors import GameFileError, RaspadError
from raspad.model.frozen import EMPTY, FrozenDict
from raspad.model.position import Outcome, Position
from raspad.report.sections import outcome_words
from raspad.variants.position_data import read_position

RULES_THAT_CHANGE_PLAY = ("BUILD_ANY", "HOLD_WIN")


class Imported(NamedTuple):
    game: Game
    differences: list[str]  # each names its phase
    left_out: list[str]


def import_game(saved: SavedGame) -> Imported:
    *played, ending = saved.phases
    if ending.name != COMPLETED:
        played.append(ending)
    if not played:
        raise GameFileError("the saved game has an ending, but no phase of play")
    positions = [_position(phase, phase.name) for phase in played]
    for earlier, later in pairwise(positions):
        if later.phase <= earlier.phase:
            raise GameFileError(f"the saved game's phases are out of order: {later.phase} follows {earlier.phase}")

    replay = _Replay(Game.new(classic(), positions[0]))
    for phase, position in zip(played, positions, strict=True):
        if replay.has_passed(phase, position):
            continue
        replay.follow(position)
        replay.submit(phase)
        if phase is not ending and not _ends_unjudged(phase, played[-1], ending):
            replay.judge()
    if ending.name == COMPLETED:
        replay.finish(_position(ending, played[-1].name), _victors(ending))
    return Imported(replay.game, replay.differences, [*replay.left_out, *_not_held(saved)])


def _ends_unjudged(phase: SavedPhase, last_played: SavedPhase, ending: SavedPhase) -> bool:
    """Return whether the game ended before this phase was judged.

    A draw is saved as the phase that it cut short, with no orders, and then the same board again.
    """
    if phase is not last_played or any(phase.orders.values()):
        return False
    return _position(phase, phase.name).centers == _position(ending, phase.name).centers


def _position(phase: SavedPhase, name: str) -> Position:
    state = phase.state
    try:
        standing = {
            power: [unit for unit in own if not unit.startswith(DISLODGED)] for power, own in state.units.items()
        }
        plain = {"phase": name, "units": standing, "centers": state.centers}
        position = read_position(classic(), {**plain, "dislodged": _retreats(phase)})
    except RaspadError as error:
        raise GameFileError(f"the saved game's phase {phase.name[:20]}: {error}") from None
    # Files may list occupied places as retreats, and keep a unit that has nowhere to go; here it is already gone.
    reopened = reopen_retreats(Situation(classic(), position), attempts=None)
    with_a_choice = {at: entry for at, entry in reopened.dislodged.items() if entry.options}
    return position._replace(dislodged=FrozenDict(with_a_choice))


def _retreats(phase: SavedPhase) -> Mapping[str, Mapping[str, list[str]]]:
    for power, own in phase.state.units.items():
        for unit in own:
            if unit.startswith(DISLODGED) and unit[1:] not in phase.state.retreats.get(power, ()):
                raise GameFileError(f"{unit[:20]} is dislodged, but `retreats` does not say where it may go")
    return phase.state.retreats


def _victors(ending: SavedPhase) -> list[str]:
    """List the winners. The ending's note names each by its first three letters."""
    named = ending.state.note.partition(VICTORS)[2].upper()
    return [power for power in classic().players if power[:3].upper() in named]


def _not_held(saved: SavedGame) -> Iterator[str]:
    if messages := sum(len(phase.messages) for phase in saved.phases):
        yield f"Messages ({messages:,}), since a game file holds no press."
    for rule in RULES_THAT_CHANGE_PLAY:
        if rule in saved.rules:
            yield f"The rule {rule}: orders are judged without it."


class _Replay:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.differences: list[str] = []
        self.left_out: list[str] = []
        self._last_judged = game.phase

    def has_passed(self, phase: SavedPhase, theirs: Position) -> bool:
        """Return whether this is a retreat or Winter phase that our game skipped, since it offers no choice."""
        is_behind = theirs.phase < self.game.position.phase or bool(self.game.outcome)
        if theirs.phase.is_movement or not is_behind:
            return False
        sit = Situation(classic(), theirs)
        if any(has_choice(sit, power) for power in classic().players):
            return False
        for power, orders in phase.orders.items():
            for order in orders or ():
                if not order.endswith(" D"):
                    self.left_out.append(f"{phase.name}, {power[:20]}'s {order[:60]!r}: the phase offers no choice.")
        return True

    def submit(self, phase: SavedPhase) -> None:
        for power, orders in phase.orders.items():
            if not orders:
                continue
            try:
                back = self.game.submit(orders, power)
            except RaspadError as error:
                raise GameFileError(f"the saved game's orders for {phase.name}: {error}") from None
            trapped = [f"{unit} D" for unit in phase.state.retreats.get(power, ())]  # or else the order was kept
            for line in back.lines:
                if line.order is None and line.text not in trapped:
                    why = line.fault or "it is not an order"
                    self.left_out.append(f"{phase.name}, {power}'s {line.text[:60]!r}: {why}.")

    def judge(self) -> None:
        self._last_judged = self.game.phase
        self.game.judge()

    def follow(self, theirs: Position) -> None:
        ours = self.game.position
        if found := list(_differences(ours, theirs)):
            difference = f"After {self._last_judged}: {'; '.join(found)}."
            self.differences.append(difference)
            self._set(theirs._replace(built=ours.built), f"The saved game's result stands. {difference}")

    def finish(self, final: Position, victors: list[str]) -> None:
        ours = self.game.position
        outcome = ours.outcome or agreed_outcome(self.game.situation)
        if victors:
            outcome = Outcome.won_by(victors[0]) if len(victors) == 1 else Outcome.drawn_by(victors)
        elif not ours.outcome:
            self.left_out.append("Who won: the file does not say, so the survivors share a draw.")
        as_ended = ours._replace(units=final.units, centers=final.centers)
        self.follow(as_ended._replace(outcome=outcome) if ours.outcome else as_ended)
        if not self.game.outcome:
            self._set(self.game.position._replace(outcome=outcome), outcome_words(classic(), outcome))

    def _set(self, position: Position, note: str) -> None:
        """Set the position as a GM's edit would, so that the next report mentions it and `undo` reverses it."""
        state = state_of(self.game)
        step = Step(state.last, state.variant, state.position, state.filed, state.carried, note=note)
        self.game = from_state(Game, replace(state, position=position, last=step, filed=EMPTY, carried=EMPTY))


def _differences(ours: Position, theirs: Position) -> Iterator[str]:
    if ours.outcome != theirs.outcome:
        yield f"the file has {_stage(theirs)}, and we have {_stage(ours)}"
    elif ours.phase != theirs.phase:
        yield f"the file comes to {theirs.phase}, and we come to {ours.phase}"
    our_facts, their_facts = _facts(ours), _facts(theirs)
    if only_theirs := sorted(their_facts - our_facts):
        yield f"only the file has {', '.join(only_theirs)}"
    if only_ours := sorted(our_facts - their_facts):
        yield f"only we have {', '.join(only_ours)}"


def _stage(position: Position) -> str:
    outcome = position.outcome
    if outcome is None:
        return f"play going on in {position.phase}"
    return f"a win for {outcome.winner}" if outcome.winner else "a draw"


def _facts(position: Position) -> set[str]:
    facts = {f"{unit.power}'s {unit.label}" for unit in position.units.values()}
    facts |= {f"{power} owning {center}" for center, power in position.centers.items()}
    for unit, options in position.dislodged.values():
        facts.add(f"{unit.power}'s {unit.label} retreating to {' or '.join(options)}")
    return facts
