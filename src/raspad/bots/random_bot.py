"""A bot that picks evenly among its legal orders."""

from raspad.bots.protocol import View
from raspad.judge.choices import orders_for, votable_units
from raspad.judge.favor.embassy_orders import move_limit
from raspad.judge.phases.builds import builds_earned, disbands_owed
from raspad.model.units import EMBASSY


class RandomBot:
    def orders(self, view: View) -> list[str]:
        if view.position.phase.is_winter:
            return _winter_orders(view)
        return _orders_and_votes(view)


def _orders_and_votes(view: View) -> list[str]:
    """Each vote is one point, on a different unit. A Favor cap or Deception may still void it."""
    sit, random = view.situation, view.random
    neutrals = votable_units(sit, view.power)
    voted_on = random.sample(neutrals, min(len(neutrals), sit.allotment(view.power)))
    orders = [random.choice(choices) for choices in view.legal_orders().values()]
    votes = [f"1: {random.choice(orders_for(sit, unit))}" for unit in voted_on]
    return orders + votes


def _winter_orders(view: View) -> list[str]:
    by_embassy, by_place = [], []
    for subject, choices in view.legal_orders().items():
        if subject.startswith(f"{EMBASSY} "):
            by_embassy.append(choices)
        elif subject != "Waive":
            by_place.append(choices)
    embassy_orders = _embassy_orders(view, by_embassy)
    return _adjustments(view, by_place) + embassy_orders


def _embassy_orders(view: View, by_embassy: list[list[str]]) -> list[str]:
    orders = [view.random.choice(choices) for choices in by_embassy]
    moves = [order for order in orders if _is_move(order)]
    too_many = max(0, len(moves) - move_limit(view.situation, view.power))
    dropped = view.random.sample(moves, too_many)
    return [order for order in orders if order not in dropped]


def _is_move(order: str) -> bool:
    """`E N1q - N2n` is one, and `E N1r S N1q - N2n` is not."""
    _kind, _space, verb, *_ = order.split()
    return verb == "-"


def _adjustments(view: View, by_place: list[list[str]]) -> list[str]:
    due = builds_earned(view.situation, view.power) or disbands_owed(view.situation, view.power)
    places = view.random.sample(by_place, min(len(by_place), due))
    return [view.random.choice(choices) for choices in places]
