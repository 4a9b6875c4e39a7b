"""`Searcher`, the bot that looks ahead, and the result of its search."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from raspad.bots.protocol import View
from raspad.bots.search.movement import search_movement
from raspad.bots.search.other_phases import search_other_phases
from raspad.bots.search.trials import TrialRunner
from raspad.judge.situation import Situation
from raspad.model.errors import RaspadError
from raspad.model.frozen import EMPTY, FrozenDict
from raspad.model.orders import Order
from raspad.model.position import Position, embassies_of
from raspad.model.variant import Variant
from raspad.model.vote import Vote
from raspad.notation.values import MOST_POINTS

DEFAULT_EFFORT = 600


class Deliberation(NamedTuple):
    orders: list[Order | Vote]
    worth: float  # roughly in VP; comparable only with another worth from the same position


@dataclass(frozen=True)  # with slots, a subclass could not set attributes of its own
class Searcher:
    """A bot that looks ahead. `effort` is roughly the most trials that it runs in a movement phase."""

    effort: int = DEFAULT_EFFORT

    def __post_init__(self) -> None:
        if type(self.effort) is not int or self.effort < 1:
            raise RaspadError(f"a searcher's effort is a whole number from 1 up, not {self.effort!r}")

    def orders(self, view: View) -> list[Order | Vote]:
        return self.deliberate(view).orders

    def deliberate(
        self,
        view: View,
        given: Mapping[str, Iterable[Order | Vote]] = EMPTY,
        *,
        kept_empty: Collection[str] = (),
        against: str | None = None,
    ) -> Deliberation:
        """Search for the bot's best plan, and return it with its expected worth.

        `given` holds fixed parts of any power's plan, including the bot's own. The bot enters no province in
        `kept_empty`, and counts the losses of the power `against` as gains.

        To price a deal, compare two calls whose views' `random` start in the same state.
        """
        if view.position.outcome or not view.situation.is_played(view.power):
            return Deliberation([], 0.0)
        view = View(view.power, _in_order(view.situation.variant, view.position), view.random)
        variant = view.situation.variant
        fixed = {variant.player(power): tuple([_as_value(part) for part in plan]) for power, plan in given.items()}
        against = variant.player(against) if against else None
        search = search_movement if view.position.phase.is_movement else search_other_phases
        so_far = search(view, TrialRunner(view.game()), self.effort, fixed, kept_empty, against)
        return Deliberation(list(so_far.best), so_far.worth)


def _as_value(part: object) -> Order | Vote:
    """Check one of the given orders or votes, which come from the caller."""
    if isinstance(part, Vote) and not isinstance(part.order, str) and part.points in range(1, MOST_POINTS + 1):
        return Vote(int(part.points), part.order)
    if not isinstance(part, Order):
        raise RaspadError(f"`given` takes order values such as Move, and votes of 1 DP or more, not {part!r:.60}")
    return part


@lru_cache(maxsize=2)
def _in_order(variant: Variant, position: Position) -> Situation:
    """Sort a position's parts, so that equal positions always give the same plan.

    Every power's search gets the same `Situation`, and so shares what is worked out from it, all of which is public.
    """
    position = position._replace(
        units=FrozenDict(sorted(position.units.items())),
        centers=FrozenDict(sorted(position.centers.items())),
        embassies=embassies_of({power: sorted(held.values()) for power, held in sorted(position.embassies.items())}),
    )
    return Situation(variant, position)
