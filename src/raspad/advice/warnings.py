"""What a player would want to hear before the deadline."""

from collections.abc import Iterator, Mapping, Sequence

from raspad.advice.favor import favor_risks
from raspad.judge.favor.embassies import move_limit, surplus_moves
from raspad.judge.legality import politics
from raspad.judge.phases.builds import build_sites, plan, surplus
from raspad.judge.situation import Situation
from raspad.judge.votes.counting import pay, standing_orders
from raspad.model.lines import Line
from raspad.model.orders import Build, Convoy, Disband, Hold, Move, Order, StandBy, Support
from raspad.notation.canonical.write import subject, write
from raspad.report.reasons import CAUSES
from raspad.report.standings import count


def warnings(sit: Situation, power: str, lines: Sequence[Line]) -> list[str]:
    kind = sit.position.phase.kind
    checks = {"M": (_unordered, _mismatches, _votes, favor_risks), "R": (_retreats,), "A": (_adjustments, _embassies)}
    found = [*_repeats(sit, lines), *(words for check in checks[kind] for words in check(sit, power, lines))]
    return list(dict.fromkeys(found))


def _stands_by(lines: Sequence[Line]) -> bool:
    return any(type(line.order) is StandBy for line in lines)


def _repeats(sit: Situation, lines: Sequence[Line]) -> Iterator[str]:
    standing = standing_orders(lines)
    winter = sit.position.phase.kind == "A"
    for line in lines:
        if line.points or not line.order or not line.order.at or (winter and isinstance(line.order, Build | Disband)):
            continue
        if (later := standing[line.order.at]) is not line:
            yield f"{subject(sit.position, line.order.at)} has two orders: '{later.text}' stands, not '{line.text}'"


def _unordered(sit: Situation, power: str, lines: Sequence[Line]) -> Iterator[str]:
    ordered = standing_orders(lines)
    idle = sorted(unit.label for unit in sit.forces(power) if unit.province not in ordered)
    if idle and not _stands_by(lines):
        yield f"no order for {', '.join(idle)}, which will hold"


def _mismatches(sit: Situation, power: str, lines: Sequence[Line]) -> Iterator[str]:
    """Supports, convoys and paths that disagree with the player's other orders."""
    own: dict[str, Order] = {unit.province: Hold(unit.province) for unit in sit.forces(power)}
    own.update({at: line.order for at, line in standing_orders(lines).items() if line.order and not line.fault})
    voted = list(dict.fromkeys(line.order for line in lines if line.points and line.order and not line.fault))
    for order in (*own.values(), *voted):
        text = write(order, sit.position)
        if isinstance(order, Support | Convoy) and order.origin in own:
            yield from _unmatched(sit, order, own[order.origin], text)
        elif type(order) is Move:
            yield from _uncarried(sit, order, own, voted, text)


def _unmatched(sit: Situation, order: Support | Convoy, helped: Order, text: str) -> Iterator[str]:
    wanted = order.target if isinstance(order, Convoy) else order.to
    if not (wanted in (helped.to, helped.target) if type(helped) is Move else wanted is None):
        yield f"'{text}' matches none of your orders, which have '{write(helped, sit.position)}'"
    elif isinstance(order, Convoy) and type(helped) is Move and sit.variant.rules.convoy_paths != "inferred":
        if helped.path and order.at not in helped.path:
            yield f"'{text}' does nothing: {order.at} is not on the path of '{write(helped, sit.position)}'"
        elif not helped.path and not helped.via_convoy:
            paths = [Move(helped.at, helped.to, path) for path in sit.network.routes(helped.at, helped.target, 3)]
            ways = " or ".join(write(move, sit.position) for move in paths)
            yield f"'{write(helped, sit.position)}' names no path, so it goes overland; to convoy it, write {ways}"


def _uncarried(
    sit: Situation, move: Move, own: Mapping[str, Order], voted: Sequence[Order], text: str
) -> Iterator[str]:
    for link in move.path:
        needed, unit = Convoy(link, move.at, move.target), sit.units[link]
        if fault := politics(sit, unit, sit.units[move.at], move.target):
            yield f"'{text}' must fail, since {unit.label} may not carry it: {fault}"
        elif link in own and own[link] != needed:
            yield f"'{text}' fails unless you also order '{write(needed, sit.position)}'"
        elif unit.neutral and needed not in voted:
            yield f"'{text}' needs '{write(needed, sit.position)}' to win its vote, and you put no DP on it"
    if move.via_convoy:
        usable = [at for at in sit.network.shores if at not in own or own[at] == Convoy(at, move.at, move.target)]
        if not sit.network.route(move.at, move.target, usable):
            ways = " or ".join(" - ".join(path) for path in sit.network.routes(move.at, move.target, 3))
            yield f"'{text}' has no convoy: order your units to carry it, by way of {ways}"


def _votes(sit: Situation, power: str, lines: Sequence[Line]) -> Iterator[str]:
    ballots = pay(sit, power, lines)
    for line, _, counted, fault in ballots:
        if fault and not line.fault:
            yield f"'{line.text}' {f'counts for only {counted}' if counted else 'is void'}: {fault}"
    allotment = sit.allotment(power)
    if unspent := allotment - sum(ballot.counted for ballot in ballots):
        yield f"{unspent} of your {allotment} DP unspent; they do not carry over"


def _retreats(sit: Situation, power: str, lines: Sequence[Line]) -> Iterator[str]:
    ordered = standing_orders(lines)
    for at, (unit, options) in sorted(sit.position.dislodged.items()):
        if unit.power == power and at not in ordered:
            yield f"no order for {unit.label}, which will disband; it could retreat to {' or '.join(options)}"


def _adjustments(sit: Situation, power: str, lines: Sequence[Line]) -> Iterator[str]:
    results = plan(sit, power, lines)
    for result in results:
        if result.result == "void":
            yield f"'{write(result.order, sit.position)}' is {CAUSES[result.cause][0].lower()}"
        elif result.cause == "disband chosen" and result.unit:
            yield f"you owe a disband; if you name none, {result.unit.label} goes"
    done = [result for result in results if result.result == "succeeded"]
    taken = {result.unit.province for result in done if result.unit}
    sites = [at for at in build_sites(sit, power) if at not in taken]
    if (left := min(surplus(sit, power) - len(done), len(sites))) > 0 and not _stands_by(lines):
        yield f"{count(left, 'build')} unused; you could build in {' or '.join(sites)}"


def _embassies(sit: Situation, power: str, lines: Sequence[Line]) -> Iterator[str]:
    limit = move_limit(sit, power)
    for line in surplus_moves(sit, power, lines):
        because = ", since you were kicked this year" * (limit < 3)
        yield f"'{line.text}' is void: at most {limit} embassies may move{because} (§11.5.4)"
    standing = standing_orders(lines)
    for line in standing.values():
        order = line.order
        if type(order) is not Support or line.fault or order.owner not in (None, power):
            continue
        if order.origin == sit.position.embassies[power].get(order.origin[0]):
            other = standing.get(order.origin)
            helped = other.order if other and other.order and not other.fault else Hold(order.origin)
            yield from _unmatched(sit, order, helped, write(order, sit.position))
