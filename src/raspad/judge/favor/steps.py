"""Applies the Favor rules at each point of the turn (§2). Without a Favor Map they change nothing."""

from collections.abc import Callable

from raspad.judge.favor.embassy_moves import judge_embassies
from raspad.judge.favor.kicks import apply_kicks
from raspad.judge.favor.retaliation import destroy_trespassers
from raspad.judge.favor.violations import violations_in
from raspad.judge.resolver.field import Field
from raspad.judge.situation import Situation
from raspad.judge.standing import VettedLines
from raspad.model.events import Event, Result
from raspad.model.favor_map import Space
from raspad.model.frozen import EMPTY
from raspad.model.position import Position, embassies_of
from raspad.model.variant import Variant


def after_orders(before: Situation, field: Field, position: Position, events: list[Event]) -> Position:
    """Find the violations, and apply the kicks that follow (§2.1.3)."""
    if before.variant.favor_map is None:
        return position
    return apply_kicks(before.variant, position, violations_in(before, field), events)


def with_retreats(variant: Variant, position: Position, events: list[Event]) -> Position:
    """Apply retaliation, which happens with the retreats (§2.1.4)."""
    if variant.favor_map is None:
        return position
    return destroy_trespassers(variant, position, events)


def after_ownership(variant: Variant, before: Position, after: Position) -> Position:
    """Remove eliminated powers' embassies (§2.1.5, §4.1). A power that is let back in starts in the Perimeters."""
    if variant.favor_map is None:
        return after
    living = set(after.centers.values())
    if after.embassies.keys() == living and living.issubset(before.centers.values()):
        return after
    spaces = {power: list(held.values()) for power, held in after.embassies.items() if power in living}
    for power in sorted(living - set(before.centers.values())):
        held = after.embassies.get(power, EMPTY)
        spaces[power] = [held.get(slice_, Space.perimeter(slice_)) for slice_ in variant.by_slice]
    return after._replace(embassies=embassies_of(spaces))


def always_has_winter(variant: Variant) -> bool:
    """Return whether every year has a Winter phase. It does if there are embassies to order (§2.2.1)."""
    return variant.favor_map is not None


def in_winter(
    sit: Situation, lines: VettedLines, position: Position, events: list[Event]
) -> tuple[Position, Callable[[], list[Result]]]:
    """Judge embassy orders and retreats (§2.2.3), and clear the year's kicks and retaliation. Results come if asked."""
    embassies, results = judge_embassies(sit, lines, events)
    return position._replace(embassies=embassies, kicked=EMPTY, retaliated=EMPTY), results
