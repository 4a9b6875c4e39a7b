"""All that a game is, as one read-only value."""

from collections.abc import Mapping

import msgspec

from raspad.game.orders.filing import Carried, Filed
from raspad.game.step import Step
from raspad.model.deadline import Deadline
from raspad.model.frozen import EMPTY
from raspad.model.phase import Phase
from raspad.model.position import Position
from raspad.model.roster import Replacement, Roster
from raspad.model.variant import Variant
from raspad.report.changes import Results


class GameState(msgspec.Struct, frozen=True):
    variant: Variant
    position: Position
    last: Step | None = None
    filed: Filed = EMPTY
    carried: Carried = EMPTY
    # No undo takes these back.
    roster: Roster = EMPTY
    undone: frozenset[Phase] = frozenset()  # the phases that have ever been taken back
    earlier_results: Mapping[Phase, Results] = EMPTY  # of the phases taken back, until they are judged again
    replacements: tuple[Replacement, ...] = ()
    deadline: Deadline | None = None  # the last that was set, which may be for another phase
    is_trial: bool = False  # it is only for trying orders out, so nobody is in civil disorder
