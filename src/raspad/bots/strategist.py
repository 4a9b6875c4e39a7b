"""A bot that plays the whole game by rules of thumb. It does not negotiate."""

from collections.abc import Iterator

from raspad.bots.campaign import Campaign
from raspad.bots.outlook import Outlook
from raspad.bots.protocol import View
from raspad.judge.favor.embassy_orders import holders, move_limit, must_hold
from raspad.judge.phases.builds import build_sites, builds_at, builds_earned, disbands_owed
from raspad.judge.phases.retreats import retreat_options
from raspad.model.board import distances, province_of
from raspad.model.favor_map import is_perimeter, value
from raspad.model.orders import Build, Disband, Move, Order, Retreat, Support, Vote


class Strategist:
    def orders(self, view: View) -> list[Order | Vote]:
        outlook, kind = Outlook(view), view.position.phase.kind
        if kind == "M":
            return Campaign(outlook).plan()
        return [*_retreats(outlook)] if kind == "R" else [*_adjustments(outlook), *_embassies(outlook)]


def _retreats(outlook: Outlook) -> Iterator[Order]:
    sit, taken = outlook.sit, set[str]()
    for at, (unit, _) in sorted(sit.position.dislodged.items()):
        if unit.power == outlook.power:
            options = [to for to in retreat_options(sit, at) if province_of(to) not in taken]
            worth = {to: outlook.pull(unit.kind, to) + outlook.prizes.get(province_of(to), 0) for to in options}
            best = max(options, key=worth.__getitem__, default="")
            taken.add(province_of(best))
            yield Retreat(at, best) if best else Disband(at)


def _adjustments(outlook: Outlook) -> Iterator[Order]:
    sit, power = outlook.sit, outlook.power
    spare, units = builds_earned(sit, power) - disbands_owed(sit, power), sorted(sit.forces(power))

    def use(kind: str, location: str) -> float:
        at = province_of(location)
        guard = 0.3 * outlook.threat(at) * sit.board.vp.get(at, 0)
        if kind == "W":
            return guard + 0.25 * sum(outlook.prizes.get(near, 0) for near in sorted(sit.board.neighbours[at]))
        return guard + outlook.pull(kind, location)

    yield from (
        Disband(unit.province) for unit in sorted(units, key=lambda u: use(u.kind, u.location))[: max(0, -spare)]
    )
    choices = [build for site in build_sites(sit, power) for build in builds_at(sit, power, site)] if spare > 0 else []
    kinds = [unit.kind for unit in units]

    def merit(build: Build) -> float:
        """Each unit of a kind makes the other kinds a little more welcome."""
        return (
            use(build.kind, build.at)
            * (1.2 - 0.6 * kinds.count(build.kind) / (len(kinds) or 1))
            * (0.8 if build.kind == "F" else 1)
        )

    for _ in range(spare):
        if choices:
            best = max(choices, key=merit)
            kinds.append(best.kind)
            choices = [
                b for b in choices if province_of(b.at) != province_of(best.at) and not b.kind == best.kind == "W"
            ]
            yield best


def _embassies(outlook: Outlook) -> Iterator[Order]:
    """Move inward, first with the nuclear powers whose units are nearest; idle embassies lend support."""
    sit, power, favor_map = outlook.sit, outlook.power, outlook.sit.variant.favor_map
    if favor_map is None:
        return
    away = distances(sit.board.neighbours, [at for at, owner in sit.position.centers.items() if owner == power])
    free = [
        space for slice_, space in sit.position.embassies.get(power, {}).items() if not must_hold(sit, power, slice_)
    ]
    wishes = []
    for space in free:
        units = sit.forces(sit.variant.by_slice[space[0]].id)
        interest = 0.2 + sum(0.6 ** away.get(unit.province, 20) for unit in sorted(units))
        for to in sorted(favor_map.steps[space]):
            helped = any(to in favor_map.touch[other] and not is_perimeter(other) for other in free if other != space)
            chance = 1.0 if not holders(sit, to) else 0.6 if helped else 0.15
            gain = 1.0 if value(to) > value(space) else 0.12 if value(to) == value(space) < 5 else 0
            wishes.append(
                (interest * gain * chance * outlook.chance.uniform(0.8, 1.2) / (1 + 0.3 * value(space)), space, to)
            )
    moves: list[Move] = []
    for worth, space, to in sorted(wishes, reverse=True):
        if worth and space in free and len(moves) < move_limit(sit, power):
            free.remove(space)
            moves.append(Move(space, to))
            yield moves[-1]
            for other in [other for other in free if to in favor_map.touch[other] and not is_perimeter(other)][:1]:
                if holders(sit, to):
                    free.remove(other)
                    yield Support(other, space, to, power if is_perimeter(space) else None)
