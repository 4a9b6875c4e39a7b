"""A bot that picks evenly among its legal orders."""

from raspad.bots.protocol import View
from raspad.judge.choices import orders_for, votable_units
from raspad.judge.favor.embassy_orders import move_limit
from raspad.judge.phases.builds import builds_earned, disbands_owed


class RandomBot:
    def orders(self, view: View) -> list[str]:
        sit, chance = view.situation, view.random
        legal = view.legal_orders()
        if view.position.phase.kind != "A":
            units = votable_units(sit, view.power)
            voted = chance.sample(units, min(len(units), sit.allotment(view.power)))
            return [
                *map(chance.choice, legal.values()),
                *(f"1: {chance.choice(orders_for(sit, u))}" for u in voted),
            ]
        embassies = [chance.choice(legal.pop(key)) for key in list(legal) if key.startswith("E ")]
        moves = [order for order in embassies if order.split()[2] == "-"]
        surplus_moves = chance.sample(moves, max(0, len(moves) - move_limit(sit, view.power)))
        legal.pop("Waive", None)
        places = chance.sample(
            list(legal), min(len(legal), builds_earned(sit, view.power) + disbands_owed(sit, view.power))
        )
        return [*(chance.choice(legal[key]) for key in places), *(o for o in embassies if o not in surplus_moves)]
