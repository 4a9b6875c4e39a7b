"""A bot that plays the whole game by rules of thumb. It does not negotiate."""

from collections.abc import Iterator, Sequence

from raspad.bots.protocol import View
from raspad.bots.strategist.adjustments import adjustments
from raspad.bots.strategist.embassies import embassy_orders
from raspad.bots.strategist.movement import movement_orders
from raspad.bots.strategist.outlook import Outlook
from raspad.judge.phases.retreats import retreat_options
from raspad.model.board import province_of
from raspad.model.orders import Disband, Order, Retreat
from raspad.model.units import Unit
from raspad.model.vote import Vote


class Strategist:
    def orders(self, view: View) -> list[Order | Vote]:
        outlook, phase = Outlook(view), view.position.phase
        if phase.is_movement:
            return movement_orders(outlook)
        if phase.is_retreats:
            return list(_retreats(outlook))
        return [*adjustments(outlook), *embassy_orders(outlook)]


def _retreats(outlook: Outlook) -> Iterator[Order]:
    sit = outlook.sit
    taken: set[str] = set()
    for dislodged in sit.position.dislodged_of(outlook.power):
        unit = dislodged.unit
        options = [to for to in retreat_options(sit, unit.province) if province_of(to) not in taken]
        if options:
            refuge = _best_refuge(outlook, unit, options)
            taken.add(province_of(refuge))
            yield Retreat(unit.province, refuge)
        else:
            yield Disband(unit.province)


def _best_refuge(outlook: Outlook, unit: Unit, options: Sequence[str]) -> str:
    def worth(location: str) -> float:
        return outlook.pull(unit.kind, location) + outlook.prizes.get(province_of(location), 0)

    return max(options, key=worth)
