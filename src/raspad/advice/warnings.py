"""Warns a player of likely mistakes in their orders, before the deadline."""

from collections.abc import Iterator, Mapping, Sequence

from raspad.advice.favor import favor_risks
from raspad.advice.shortfalls import clipped_votes, void_adjustments, void_embassy_moves
from raspad.judge.legality import PATHS_SUGGESTED
from raspad.judge.phases.builds import build_sites, builds_earned, plan_adjustments
from raspad.judge.resolver.field import support_matches
from raspad.judge.situation import Situation
from raspad.judge.standing import standing_lines, standing_orders, stands_by
from raspad.judge.votes.budget import budget_after
from raspad.judge.votes.restrictions import helping_fault
from raspad.model.board import province_of
from raspad.model.events import Cause, ResultKind
from raspad.model.lines import Line
from raspad.model.orders import Build, Convoy, Disband, Hold, Move, Order, Retreat, Support
from raspad.model.phase import PhaseKind, Season
from raspad.model.rules import ConvoyPaths
from raspad.notation.canonical.write import subject, write
from raspad.report.standings import count


def warnings(sit: Situation, power: str, lines: Sequence[Line], ahead: Sequence[Line] = ()) -> list[str]:
    checks = {
        PhaseKind.MOVEMENT: (_unordered, _mismatches, _votes, favor_risks),
        PhaseKind.RETREATS: (_retreats,),
        PhaseKind.ADJUSTMENTS: (_adjustments, _surplus_moves, _embassy_mismatches),
    }
    found = list(_repeats(sit, lines))
    for check in checks[sit.phase.kind]:
        found += check(sit, power, lines)
    found += _distant_retreats(sit, lines, ahead)
    found += retreats_without_orders(sit, lines, ahead)
    return list(dict.fromkeys(found))


def retreats_without_orders(sit: Situation, lines: Sequence[Line], ahead: Sequence[Line]) -> list[str]:
    """Warn that retreats sent ahead do not keep a power out of civil disorder, where they would be ignored (W11)."""
    is_at_risk = sit.phase.is_movement and sit.variant.rules.strict_disorder and all(line.points for line in lines)
    if is_at_risk and any(isinstance(line.order, Retreat) for line in ahead):
        return ["a power in civil disorder cannot retreat: for these retreats to count, order a unit or add 'All hold'"]
    return []


def _distant_retreats(sit: Situation, lines: Sequence[Line], ahead: Sequence[Line]) -> Iterator[str]:
    """Warn of retreats sent ahead to a place that the unit cannot be next to.

    A unit is dislodged only where it stands or, in Autumn, where its Spring move took it.
    """
    orders = standing_orders(lines)
    for line in ahead:
        retreat = line.order
        if not isinstance(retreat, Retreat) or not sit.phase.is_movement or retreat.at not in sit.units:
            continue
        unit, move = sit.units[retreat.at], orders.get(retreat.at)
        stands = [unit.location]
        if isinstance(move, Move) and sit.phase.season == Season.SPRING:
            stands.append(move.to)
        if not any(province_of(retreat.to) in sit.board.touch[unit.kind][at] for at in stands):
            yield f"'{write(retreat, sit.position)}' will be passed over: the unit will not be next to {retreat.to}"


def _repeats(sit: Situation, lines: Sequence[Line]) -> Iterator[str]:
    standing = standing_lines(lines)
    for line in lines:
        if line.points or not line.order or not line.order.at:
            continue
        if sit.phase.is_winter and isinstance(line.order, Build | Disband):  # in Winter the first order counts
            continue
        later = standing[line.order.at]
        if later is not line:
            yield f"{subject(sit.position, line.order.at)} has two orders: '{later.text}' stands, not '{line.text}'"


def _unordered(sit: Situation, power: str, lines: Sequence[Line]) -> Iterator[str]:
    ordered = standing_lines(lines)
    idle = sorted(unit.label for unit in sit.forces(power) if unit.province not in ordered)
    if idle and not stands_by(lines):
        yield f"no order for {', '.join(idle)}, which will hold"


def _own_and_voted(sit: Situation, power: str, lines: Sequence[Line]) -> tuple[dict[str, Order], list[Order]]:
    """Return what each of the power's units will do, and the orders that it votes for."""
    own: dict[str, Order] = {unit.province: Hold(unit.province) for unit in sit.forces(power)}
    own.update(standing_orders(lines))
    voted = list(dict.fromkeys(line.order for line in lines if line.points and line.order and not line.fault))
    return own, voted


def _mismatches(sit: Situation, power: str, lines: Sequence[Line]) -> Iterator[str]:
    """Warn of supports, convoys and paths that disagree with the player's other orders."""
    own, voted = _own_and_voted(sit, power, lines)
    for order in (*own.values(), *voted):
        if type(order) is Support and order.origin in own:
            yield from _unmatched_support(sit, order, own[order.origin])
        elif type(order) is Convoy and order.origin in own:
            yield from _unused_convoy(sit, order, own[order.origin])
        elif type(order) is Move:
            yield from _uncarried(sit, order, own, voted)


def _matches_none(sit: Situation, order: Order, helped: Order) -> str:
    return f"'{write(order, sit.position)}' matches none of your orders, which have '{write(helped, sit.position)}'"


def _unmatched_support(sit: Situation, support: Support, helped: Order) -> Iterator[str]:
    if not support_matches(support, helped):
        yield _matches_none(sit, support, helped)


def _unused_convoy(sit: Situation, convoy: Convoy, helped: Order) -> Iterator[str]:
    if type(helped) is not Move or helped.target != convoy.target:
        yield _matches_none(sit, convoy, helped)
        return
    move = write(helped, sit.position)
    if helped.path and convoy.at not in helped.path:
        yield f"'{write(convoy, sit.position)}' does nothing: {convoy.at} is not on the path of '{move}'"
    elif not helped.asks_for_convoy and sit.variant.rules.convoy_paths == ConvoyPaths.REQUIRED:
        paths = sit.network.routes(helped.at, helped.target, PATHS_SUGGESTED)
        ways = " or ".join(write(Move(helped.at, helped.to, path), sit.position) for path in paths)
        yield f"'{move}' names no path, so it goes overland; to convoy it, write {ways}"


def uncarried_moves(sit: Situation, power: str, lines: Sequence[Line]) -> list[str]:
    """Give those of the warnings that are about a convoyed move which nothing is ordered to carry."""
    own, voted = _own_and_voted(sit, power, lines)
    moves = [order for order in own.values() if type(order) is Move] if sit.is_movement else []
    return [words for move in moves for words in _uncarried(sit, move, own, voted)]


def _uncarried(sit: Situation, move: Move, own: Mapping[str, Order], voted: Sequence[Order]) -> Iterator[str]:
    text = write(move, sit.position)

    def is_busy(link: str) -> bool:
        return link in own and own[link] != Convoy(link, move.at, move.target)

    for link in move.path:
        needed, unit = Convoy(link, move.at, move.target), sit.units[link]
        if fault := helping_fault(sit, unit, sit.units[move.at], move.target):
            yield f"'{text}' must fail, since {unit.label} may not carry it: {fault}"
        elif is_busy(link):
            yield f"'{text}' fails unless you also order '{write(needed, sit.position)}'"
        elif unit.neutral and needed not in voted:
            yield f"'{text}' needs '{write(needed, sit.position)}' to win its vote, and you put no DP on it"
    if move.via_convoy:
        usable = [link for link in sit.network.shores if not is_busy(link)]
        if not sit.network.route(move.at, move.target, usable):
            ways = " or ".join(" - ".join(path) for path in sit.network.routes(move.at, move.target, PATHS_SUGGESTED))
            yield f"'{text}' has no convoy: order your units to carry it, by way of {ways}"


def _votes(sit: Situation, power: str, lines: Sequence[Line]) -> Iterator[str]:
    yield from (vote.warning for vote in clipped_votes(sit, power, lines))
    budget = budget_after(sit, power, lines)
    if budget.left:
        yield f"{budget.left} of your {budget.allotment} DP unspent; they do not carry over"


def _retreats(sit: Situation, power: str, lines: Sequence[Line]) -> Iterator[str]:
    ordered = standing_lines(lines)
    for unit, options in sit.position.dislodged_of(power):
        if options and unit.province not in ordered:
            yield f"no order for {unit.label}, which will disband; it could retreat to {' or '.join(options)}"


def _adjustments(sit: Situation, power: str, lines: Sequence[Line]) -> Iterator[str]:
    results = plan_adjustments(sit, power, lines)
    yield from (void.warning for void in void_adjustments(sit, power, lines))
    for result in results:
        if result.cause == Cause.DISBAND_CHOSEN and result.unit:
            yield f"you owe a disband; if you name none, {result.unit.label} goes"
    made = [result for result in results if result.result == ResultKind.SUCCEEDED]
    used = {result.unit.province for result in made if result.unit}
    sites = [at for at in build_sites(sit, power) if at not in used]
    unused = min(builds_earned(sit, power) - len(made), len(sites))
    if unused > 0 and not stands_by(lines):
        yield f"{count(unused, 'build')} unused; you could build in {' or '.join(sites)}"


def _surplus_moves(sit: Situation, power: str, lines: Sequence[Line]) -> Iterator[str]:
    yield from (move.warning for move in void_embassy_moves(sit, power, lines))


def _embassy_mismatches(sit: Situation, power: str, lines: Sequence[Line]) -> Iterator[str]:
    orders, held = standing_orders(lines), sit.position.embassies_held_by(power)
    for order in orders.values():
        if type(order) is Support and order.origin in held and order.owner in (None, power):
            yield from _unmatched_support(sit, order, orders.get(order.origin, Hold(order.origin)))
