"""Checks whether an order for a later phase could ever be legal. Whether it is legal is decided in that phase."""

from raspad.judge.favor.embassy_orders import check_embassy_reach
from raspad.judge.situation import Situation
from raspad.model.board import province_of
from raspad.model.favor_map import Space
from raspad.model.lines import Fault
from raspad.model.orders import Build, Disband, Move, Order, Retreat, StandBy, Waive
from raspad.model.phase import PhaseKind
from raspad.model.rules import BuildSites
from raspad.model.units import ARMY, FLEET, WING, Unit


def check_ahead(sit: Situation, power: str, order: Order, phase: PhaseKind) -> Order | Fault:
    """Check a choice that is sent ahead. One that can never be taken is refused now, so that its writer hears of it."""
    if sit.phase.is_winter:
        return Fault("orders sent ahead lapse at the end of the year; send them with Spring's moves", stray=True)
    is_retreat = phase == PhaseKind.RETREATS
    verdict = _check_retreat(sit, power, order) if is_retreat else _check_winter(sit, power, order)
    return verdict._replace(stray=True) if isinstance(verdict, Fault) else verdict


def own_unit(sit: Situation, power: str, at: str) -> Unit | None:
    """Return the power's unit in that province now, dislodged or not."""
    dislodged = sit.position.dislodged.get(at)
    for unit in (dislodged.unit if dislodged else None, sit.units.get(at)):
        if unit and unit.power == power:
            return unit
    return None


def _no_unit(sit: Situation, at: str) -> Fault:
    return Fault(f"you have no unit in {sit.board.name(at)}; name it by where it stands now", place=at)


def _check_retreat(sit: Situation, power: str, order: Order) -> Order | Fault:
    if not isinstance(order, Retreat | Move | Disband) or (isinstance(order, Move) and order.asks_for_convoy):
        return Fault("a dislodged unit can only retreat or disband")
    if isinstance(order.at, Space):
        return Fault("a dislodged embassy's retreat is not chosen", "§11.7.3", order.at)
    unit = own_unit(sit, power, order.at)
    if unit is None:
        return _no_unit(sit, order.at)
    if isinstance(order, Disband):
        return order
    if unit.stationary:
        return Fault(f"{unit.label} is stationary, and never retreats", "§3.7", order.at)
    target = sit.board.provinces[province_of(order.to)]
    if not target.berths(unit.kind):
        return Fault(f"no {unit.kind.noun} can retreat to {target.name}", place=target.id)
    return Retreat(order.at, order.to if unit.kind == FLEET else target.id)


def _check_winter(sit: Situation, power: str, order: Order) -> Order | Fault:
    if isinstance(order, Waive | StandBy):
        return order
    if isinstance(order.at, Space):
        return check_embassy_reach(sit, power, order)
    if isinstance(order, Disband):
        return order if own_unit(sit, power, order.at) else _no_unit(sit, order.at)
    if isinstance(order, Build):
        return _check_build(sit, power, order)
    return Fault("in Winter units are built or disbanded; they take no other order", place=order.at)


def _check_build(sit: Situation, power: str, build: Build) -> Build | Fault:
    """Check a build that is sent ahead. Ownership is not checked, since any centre may be the power's by Winter."""
    site, rules = sit.board.provinces[province_of(build.at)], sit.variant.rules
    if not site.vp:
        return Fault(f"{site.name} is not a supply centre", place=site.id)
    if rules.builds == BuildSites.HOME and site.id not in sit.variant.powers[power].homes:
        return Fault(f"{site.name} is not one of your home centres", place=site.id)
    kinds = [ARMY, FLEET, WING] if rules.wing_vp and build.kind == WING else [ARMY, FLEET]
    choices = [Build(kind, at) for kind in kinds if build.kind in ("", kind) for at in site.berths(kind)]
    on_named_coast = [choice for choice in choices if choice.at == build.at != site.id]
    choices = on_named_coast or choices
    if len(choices) == 1:
        return choices[0]
    if not choices:
        return Fault(f"no such unit can be built in {site.name}", place=site.id)
    listed = " or ".join(f"{choice.kind} {choice.at}" for choice in choices)
    return Fault(f"say which: {listed}", place=site.id)
