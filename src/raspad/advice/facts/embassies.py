"""Describes a space on the Favor Map, and an embassy: its Favor, what that allows, and whether it must hold."""

from collections.abc import Iterator

from raspad.advice.facts.provinces import is_held_for_ever
from raspad.advice.facts.shapes import Fact, FactCard, players_named
from raspad.judge.favor.embassy_orders import check_embassy, move_limit, must_hold, supportable_spaces
from raspad.judge.situation import Situation
from raspad.judge.votes.budget import Budget
from raspad.judge.votes.restrictions import may_side_with
from raspad.model.favor_map import FavorMap, Space
from raspad.model.frozen import EMPTY
from raspad.model.lines import Fault
from raspad.model.orders import Move
from raspad.model.units import EMBASSY


def space_card(sit: Situation, favor_map: FavorMap, space: Space, reader: str | None) -> FactCard:
    host = sit.variant.by_slice[space.slice]
    facts = [Fact("Favor", f"An embassy here has {space.favor} with {host.called}", rule="§11.3")]
    if space.is_perimeter:
        words = "It holds any number of embassies. No support is given from it, or into it"
        facts.append(Fact("Perimeter", words, rule="§11.5.2"))
    own = sit.position.embassies.get(reader, EMPTY).get(space.slice) if reader else None
    if reader and own and own != space:
        verdict = check_embassy(sit, reader, Move(own, space))
        if isinstance(verdict, Fault):
            facts.append(Fact("Your embassy", f"It cannot move here: {verdict.reason}", rule="§11.5"))
        else:
            facts.append(Fact("Your embassy", f"It may try to move here from {own} in Winter", rule="§11.5"))
    facts.append(Fact("Neighbours", places=tuple(sorted(favor_map.touch[space]))))
    return FactCard(f"{space}, in the slice of {host.called}", facts)


def embassy_card(sit: Situation, favor_map: FavorMap, power: str, space: Space) -> FactCard:
    facts = [*_allowances(sit, power, space), *_winter(sit, favor_map, power, space)]
    label = f"{EMBASSY} {space}"
    return FactCard(f"{label}: embassy of {sit.variant.powers[power].name}", facts, f"{power} {label}")


def _allowances(sit: Situation, power: str, space: Space) -> Iterator[Fact]:
    host, name = sit.variant.by_slice[space.slice], sit.variant.powers[power].name
    yield Fact("Favor", f"{sit.favor(power, space.slice)} with {host.called}", rule="§11.3")
    cap = Budget(sit, power).caps_left[host.id]
    spend = f"up to {cap} DP a turn" if cap else "no DP"
    yield Fact("Votes", f"{name} may spend {spend} on the units of {host.called}", rule="§11.4.1")

    if sit.variant.favor.prejudice:
        rivals = [other for other in sit.survivors() if other != power]
        below = players_named(sit, (other for other in rivals if may_side_with(sit, space.slice, power, other)))
        above = players_named(sit, (other for other in rivals if may_side_with(sit, space.slice, other, power)))
        words = f"Those units may help {name} attack {below}. They may help {above} attack {name}"
        yield Fact("Prejudice", words, rule="§9.3")

    if soil := [at for at in host.territory if not is_held_for_ever(sit, at)]:
        fate = "are destroyed" if sit.unwelcome(power, soil[0]) else "may stand"
        yield Fact("Retaliation", f"The units of {name} {fate} in the territory of {host.called}", rule="§11.4.2")


def _winter(sit: Situation, favor_map: FavorMap, power: str, space: Space) -> Iterator[Fact]:
    when = "This Winter" if sit.phase.is_winter else "In Winter, as things stand,"
    if reason := must_hold(sit, power, space.slice):
        yield Fact("Must hold", f"{when} it cannot move or support: {reason}", rule="§11.5.3")
        return
    if limit := move_limit(sit, power):
        words = f"{when} {limit} of this power's embassies may move. This one can go to"
        yield Fact("Moves", words, tuple(sorted(favor_map.steps[space])), "§11.5.4")
    else:
        yield Fact("Moves", f"{when} none of this power's embassies may move", rule="§11.5.4")
    if supports := supportable_spaces(favor_map, space):
        yield Fact("Supports", "Or it can support into", tuple(supports), "§11.5.1")
