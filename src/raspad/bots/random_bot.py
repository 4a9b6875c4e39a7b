"""A bot that picks evenly among its legal orders."""

from collections.abc import Sequence

from raspad.bots.protocol import View
from raspad.judge.choices import votable_units
from raspad.judge.choices.sampling import cached_sampler
from raspad.judge.favor.embassy_orders import move_limit
from raspad.judge.phases.builds import builds_earned, disbands_owed
from raspad.model.favor_map import Space
from raspad.model.orders import Move, Order, Waive
from raspad.model.vote import Vote
from raspad.notation.canonical.write import write


class RandomBot:
    def orders(self, view: View) -> list[str]:
        sit = view.situation
        # There are so few choices that listing them is quickest.
        if sit.is_movement and not (sit.variant.has_wings or sit.variant.dp):
            return [view.random.choice(texts) for texts in view.legal_orders().values()]
        return [write(order, view.position) for order in self.plan(view)]

    def plan(self, view: View) -> Sequence[Order | Vote]:
        """Return the bot's orders as values, for `Game.after`."""
        if view.position.phase.is_movement:
            return _orders_and_votes(view)
        if view.position.phase.is_winter:
            return _winter_orders(view)
        return [view.random.choice(choices) for choices in view.choices().values()]


def _orders_and_votes(view: View) -> list[Order | Vote]:
    """Pick a random order for each unit, and one-point votes on different neutral units.

    A Favor cap or Deception may still void a vote.
    """
    sit, random = view.situation, view.random
    if sit.position.outcome or not sit.is_played(view.power):
        return []
    sampler = cached_sampler(sit)
    plan: list[Order | Vote] = [sampler.pick(unit, random) for unit in sorted(sit.forces(view.power))]
    if neutrals := votable_units(sit, view.power):
        voted_on = random.sample(neutrals, min(len(neutrals), sit.allotment(view.power)))
        plan += [Vote(1, sampler.pick(unit, random)) for unit in voted_on]
    return plan


def _winter_orders(view: View) -> list[Order]:
    by_embassy, by_place = [], []
    for choices in view.choices().values():
        if isinstance(choices[0].at, Space):
            by_embassy.append(choices)
        elif choices[0] != Waive():
            by_place.append(choices)
    embassy_orders = _embassy_orders(view, by_embassy)
    return _adjustments(view, by_place) + embassy_orders


def _embassy_orders(view: View, by_embassy: list[Sequence[Order]]) -> list[Order]:
    orders = [view.random.choice(choices) for choices in by_embassy]
    moves = [order for order in orders if isinstance(order, Move)]
    too_many = max(0, len(moves) - move_limit(view.situation, view.power))
    dropped = view.random.sample(moves, too_many)
    return [order for order in orders if order not in dropped]


def _adjustments(view: View, by_place: list[Sequence[Order]]) -> list[Order]:
    due = builds_earned(view.situation, view.power) or disbands_owed(view.situation, view.power)
    places = view.random.sample(by_place, min(len(by_place), due))
    return [view.random.choice(choices) for choices in places]
