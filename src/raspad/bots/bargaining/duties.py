"""Works out what deals ask of one party. A bot uses it both to keep its word and to check a partner's."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from raspad.bots.deals import Proposal
from raspad.judge.favor.embassy_orders import move_limit
from raspad.judge.situation import Situation
from raspad.judge.vetting import vet
from raspad.judge.votes.budget import Budget
from raspad.judge.votes.restrictions import deceived_power
from raspad.model.events import ResultKind
from raspad.model.favor_map import Space
from raspad.model.lines import Fault
from raspad.model.orders import Build, Convoy, Disband, Hold, Move, Order, Support
from raspad.model.vote import Vote
from raspad.report.schema import Row

Plan = Sequence[Order | Vote]


class Deal(NamedTuple):
    partner: str
    proposal: Proposal


def seen_by(partner: str, power: str, deals: Iterable[Deal]) -> list[Deal]:
    """List a power's deals with this partner, as the partner sees them."""
    return [Deal(power, deal.proposal) for deal in deals if deal.partner == partner]


class Duties:
    """What a set of deals asks of one power. A promised order that has become illegal is not a duty."""

    def __init__(self, sit: Situation, power: str, deals: Iterable[Deal] = ()) -> None:
        self.sit = sit
        self.power = power
        self.orders: dict[str, Order] = {}
        self.votes: dict[Order, int] = {}
        self.empty: set[str] = set()  # provinces that the power may not move into
        self.spared: set[str] = set()  # provinces that it may neither move into nor help a move into
        self.foes: list[str] = []  # powers that it may not help
        self.clashes: list[str] = []  # units of which the deals ask contradictory things
        deals = list(deals)
        for deal in deals:
            self._add(deal)
        self._check_votes()
        self.clashes += self._forbidden_votes(deals)
        self.clashes += [move.at for move in self._surplus_moves(self.orders.values())]

    def _forbidden_votes(self, deals: Sequence[Deal]) -> list[str]:
        """List the neutral units for which one deal promises a vote that another forbids."""
        if len(deals) < 2 or not any(map(self.forbids, self.votes)):
            return []
        each = [Duties(self.sit, self.power, [deal]) for deal in deals]
        return [vote.at for vote in self.votes if any(one.forbids(vote) and vote not in one.votes for one in each)]

    def _surplus_moves(self, orders: Iterable[Order]) -> list[Move]:
        """List the embassies' moves that are past the limit (§11.5.4)."""
        if not self.sit.phase.is_winter:
            return []
        return [order for order in orders if isinstance(order, Move)][move_limit(self.sit, self.power) :]

    def _add(self, deal: Deal) -> None:
        proposal = deal.proposal
        orders = self._take_votes(proposal.part(self.power))
        self.clashes += [new.at for new in orders if self.orders.get(new.at, new) != new or self.forbids(new)]
        self.empty.update(proposal.empty)
        if proposal.against:
            self.foes.append(proposal.against)
            self.spared.update(holdings(self.sit, deal.partner))
        self.clashes += [old.at for old in self.orders.values() if old not in orders and self._breaks(old, deal)]
        self.orders.update({order.at: order for order in orders})
        self.clashes += [order.at for order in orders if self.orders[order.at] != order]

    def _breaks(self, order: Order, deal: Deal) -> bool:
        return Duties(self.sit, self.power, [deal]).forbids(order)

    def _take_votes(self, part: Plan) -> list[Order]:
        """Record the promised votes, and return the other legal orders. A vote promised twice is cast once."""
        orders = []
        for promised in part:
            legal = standing(self.sit, self.power, promised)
            if legal and isinstance(promised, Vote):
                self.votes[legal] = max(promised.points, self.votes.get(legal, 0))
            elif legal and legal.at:  # a waive, or "all hold", names no unit to check
                orders.append(legal)
        return orders

    def _check_votes(self) -> None:
        if not self.votes:
            return
        budget = Budget(self.sit, self.power)
        deceived = {deceived_power(self.sit, order) for order in self.orders.values()}
        voted_on = [order.at for order in self.votes]
        for order, points in self.votes.items():
            unit = self.sit.units[order.at]
            if budget.room_for(unit) < points or unit.power in deceived or voted_on.count(order.at) > 1:
                self.clashes.append(order.at)
            else:
                budget.spend(unit, points)

    @property
    def promised(self) -> list[Order | Vote]:
        return [*self.orders.values(), *(Vote(points, order) for order, points in self.votes.items())]

    @property
    def closed(self) -> set[str]:
        return self.empty | self.spared

    def forbids(self, order: Order) -> bool:
        """Return whether the deals forbid this order. An order that was itself promised is never forbidden."""
        if order.at in self.orders and is_the_same(self.orders[order.at], order):
            return False
        if isinstance(order, Move):
            return order.target in self.empty or order.target in self.spared
        if not isinstance(order, Support | Convoy):
            return False
        helped = self.sit.units.get(order.origin)
        if helped and helped.power in self.foes:
            return True
        is_attack = order.target != order.origin and order.target in self.spared
        return is_attack and order.origin not in self.spared  # a partner may be helped to move within its own land

    def breach(self, orders: Iterable[Order]) -> Order | None:
        """Return the first of these orders that breaks a promise, if any. A unit with no order counts as holding."""
        given = {at: Hold(at) for at in self.orders} | {order.at: order for order in orders}
        for at, order in given.items():
            if self.forbids(order) or (at in self.orders and not is_the_same(self.orders[at], order)):
                return order
        return None

    def honoured(self, plan: Plan) -> list[Order | Vote]:
        """Return the plan, changed as little as possible so that it keeps every promise."""
        voted_on = {self.sit.units[order.at].power for order in self.votes}
        aims = {order.target for order in self.orders.values() if isinstance(order, Move | Support)}
        orders: dict[str, Order] = {}
        for order in plan:
            if not isinstance(order, Vote):
                is_in_the_way = isinstance(order, Move) and order.target in aims
                spoils_a_vote = bool(voted_on) and deceived_power(self.sit, order) in voted_on
                is_out = is_in_the_way or spoils_a_vote or self.forbids(order)
                orders[order.at] = self._instead_of(order) if is_out else order
        unpromised = [order for order in orders.values() if order.at not in self.orders]
        for move in self._surplus_moves([*self.orders.values(), *unpromised]):
            orders[move.at] = Hold(move.at)
        orders |= self.orders
        return [*orders.values(), *self._paid([vote for vote in plan if isinstance(vote, Vote)])]

    def _instead_of(self, order: Order) -> Order:
        """Replace an order that a deal rules out: support a promised move to the same place, or else hold."""
        if isinstance(order, Move):
            for move in self.orders.values():
                if isinstance(move, Move) and move.target == order.target and move.at != order.at:
                    return standing(self.sit, self.power, Support(order.at, move.at, move.target)) or Hold(order.at)
        return Hold(order.at)

    def _paid(self, own_votes: Sequence[Vote]) -> list[Vote]:
        """Spend the power's DP on its promised votes first, and then on its own votes while points remain."""
        if not (self.votes or own_votes):
            return []
        wanted = list(self.votes.items())
        pledged = {order.at for order in self.votes}
        for vote in own_votes:
            assert not isinstance(vote.order, str)
            if vote.order.at not in pledged and not self.forbids(vote.order):
                wanted.append((vote.order, vote.points))
        budget, paid = Budget(self.sit, self.power), []
        for order, points in wanted:
            unit = self.sit.units[order.at]
            if affordable := min(points, budget.room_for(unit)):
                budget.spend(unit, affordable)
                paid.append(Vote(affordable, order))
        return paid


def standing(sit: Situation, power: str, part: Order | Vote) -> Order | None:
    """Return the order, or the order voted for, as the judge reads it back. Return None if it is illegal."""
    order, points = (part.order, part.points) if isinstance(part, Vote) else (part, 0)
    if isinstance(order, str) or (isinstance(part, Vote) and points < 1):
        return None
    verdict = vet(sit, power, order, points)
    return None if isinstance(verdict, Fault) else verdict


def holdings(sit: Situation, power: str) -> set[str]:
    """Return the provinces where an attack hits this power: those of its units, and its vacant centres."""
    vacant = [center for center in sit.centers_of(power) if center not in sit.units]
    return {*vacant, *(unit.province for unit in sit.forces(power))}


def is_the_same(promised: Order, given: Order) -> bool:
    """Return whether an order keeps a promise, ignoring coast and route. A promised hold may support or convoy."""
    if isinstance(promised, Move):
        return isinstance(given, Move) and given.target == promised.target
    if isinstance(promised, Support | Convoy):
        is_alike = isinstance(given, Support | Convoy) and type(given) is type(promised)
        return is_alike and _aim(given) == _aim(promised)
    if isinstance(promised, Build | Disband):
        return given == promised
    return not isinstance(given, Move)


def _aim(order: Order) -> tuple[str, str, str | None] | None:
    if isinstance(order, Support):
        return order.origin, order.target, order.owner
    return (order.origin, order.target, None) if isinstance(order, Convoy) else None


def supported_power(sit: Situation, support: Support) -> str | None:
    """Return the power whose unit or embassy a legal support is for."""
    if sit.phase.is_winter:
        return support.owner or sit.holders(support.origin)[0]
    unit = sit.units.get(support.origin)
    return unit.power if unit else None


def real_orders(sit: Situation, rows: Iterable[Row]) -> list[Order]:
    """Read back the orders in a report's rows. Holds are left out, and so are illegal orders, which count as holds."""

    def place(name: str) -> str:
        return Space(name) if sit.phase.is_winter else name  # only embassies move or support in Winter

    orders: list[Order] = []
    for row in rows:
        match row["type"]:
            case "move":
                orders.append(Move(place(row["at"]), place(row["to"])))
            case "support":
                to = place(row["to"]) if "to" in row else None
                orders.append(Support(place(row["at"]), place(row["origin"]), to, row.get("owner")))
            case "convoy":
                orders.append(Convoy(row["at"], row["origin"], row["to"]))
            case "build" if row["result"] == ResultKind.SUCCEEDED:
                orders.append(Build(row["unit"].split()[0], row["at"]))
            case "disband" if row["result"] == ResultKind.SUCCEEDED:
                orders.append(Disband(row["at"]))
    return orders
