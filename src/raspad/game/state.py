"""All that a game is, as one read-only value."""

import msgspec

from raspad.game.orders.filing import Carried, Filed
from raspad.game.step import Step
from raspad.model.frozen import EMPTY
from raspad.model.phase import Phase
from raspad.model.position import Position
from raspad.model.roster import Roster
from raspad.model.variant import Variant


class GameState(msgspec.Struct, frozen=True):
    variant: Variant
    position: Position
    last: Step | None = None
    filed: Filed = EMPTY
    carried: Carried = EMPTY
    # No undo takes these back.
    roster: Roster = EMPTY
    undone: frozenset[Phase] = frozenset()  # the phases that have ever been taken back
    is_trial: bool = False  # it is only for trying orders out, so nobody is in civil disorder
