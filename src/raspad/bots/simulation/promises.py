"""Checks accepted proposals against the real orders and the secret votes. `Duties` says what a breach is."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from raspad.bots.bargaining.duties import Deal, Duties, real_orders
from raspad.bots.deals import Exchange, Proposal
from raspad.game import Game
from raspad.game.step import Step
from raspad.judge.situation import Situation
from raspad.judge.vetting import vet_again
from raspad.model.orders import Order
from raspad.model.phase import Phase
from raspad.model.vote import Vote
from raspad.notation.canonical.write import write

Held = Collection[tuple[Phase, str]]  # the powers that held because their bots failed, each with the phase


class Verdict(StrEnum):
    KEPT = "kept"
    BROKEN = "broken"
    EXCUSED = "excused"  # its bot failed, so the seat chose neither to keep it nor to break it
    VOID = "void"  # all that it promised was illegal, more than it had, or replaced by a later deal


class Promise(NamedTuple):
    """What one party to a deal owed, and what it did. Secret, since it tells of votes."""

    exchange: Exchange
    power: str
    verdict: Verdict
    owed_orders: bool = False  # it was to give certain orders, or to refrain from some
    owed_votes: bool = False  # it was to cast certain votes
    wrong_order: Order | None = None  # the first that broke the deal
    missing_vote: Vote | None = None  # the points that were promised and not cast
    wrong_vote: Vote | None = None  # one for an order that the deal forbade


def deal_key(exchange: Exchange) -> tuple[Phase, frozenset[str], Proposal]:
    """Identify a deal. Two powers often make each other the same proposal at once, and that is one deal."""
    return exchange.phase, frozenset((exchange.sender, exchange.to)), exchange.proposal


def promises_in(game: Game, press: Iterable[Exchange], held: Held = ()) -> Iterator[Promise]:
    """Yield a promise for each party that a deal asked something of, in the phases that have been judged."""
    struck: defaultdict[Phase, list[Exchange]] = defaultdict(list)
    seen = set()
    for exchange in reversed(list(press)):  # a deal that was struck twice counts at its later place
        if exchange.accepted and deal_key(exchange) not in seen:
            seen.add(deal_key(exchange))
            struck[exchange.phase].insert(0, exchange)
    for step in game.history:
        if step.is_judged and (exchanges := struck.get(step.position.phase)):
            sit = Situation(step.variant, step.position)
            for power in step.variant.players:
                if own := [each for each in exchanges if power in (each.sender, each.to)]:
                    yield from _promises_of(step, sit, power, own, is_excused=(sit.phase, power) in held)


def _promises_of(
    step: Step, sit: Situation, power: str, exchanges: Sequence[Exchange], is_excused: bool
) -> Iterator[Promise]:
    """Check each of a power's deals in one phase. Of two that clash, made with two partners, it must break one."""
    orders = real_orders(sit, [row for row in step.published().report["orders"] if row["power"] == power])
    votes = _counted_votes(step, sit, power)
    deals = [Deal(each.other(power), each.proposal) for each in exchanges]
    for number, (exchange, deal) in enumerate(zip(exchanges, deals, strict=True)):
        # An empty province and a front bind units, and so ask nothing in Winter.
        has_terms = sit.is_movement and bool(deal.proposal.empty or deal.proposal.against)
        if not (has_terms or deal.proposal.part(power)):
            continue
        duties = Duties(sit, power, [deal])
        _drop_impossible(duties)
        with_partner = Duties(sit, power, [other for other in deals if other.partner == deal.partner])
        later = Duties(sit, power, [other for other in deals[number + 1 :] if other.partner == deal.partner])
        _drop_replaced(duties, later)
        owed_orders, owed_votes = has_terms or bool(duties.orders), bool(duties.votes)
        if not (owed_orders or owed_votes):
            yield Promise(exchange, power, Verdict.VOID)
        elif is_excused:
            yield Promise(exchange, power, Verdict.EXCUSED)
        else:
            breaches = (
                duties.breach(_not_agreed(orders, duties, with_partner)),
                _missing_vote(duties, votes),
                _forbidden_vote(duties, votes, agreed=with_partner.votes),
            )
            verdict = Verdict.BROKEN if any(breaches) else Verdict.KEPT
            yield Promise(exchange, power, verdict, owed_orders, owed_votes, *breaches)


def _drop_impossible(duties: Duties) -> None:
    """Drop one deal's orders, or its votes, if they cannot all be given together."""
    if any(order.at in duties.clashes for order in duties.votes):
        duties.votes.clear()
    if any(at in duties.clashes for at in duties.orders):
        duties.orders.clear()


def _drop_replaced(duties: Duties, later: Duties) -> None:
    """Drop the orders and votes for units of which a later deal with the same partner asks something else."""
    duties.orders = {at: order for at, order in duties.orders.items() if later.orders.get(at, order) == order}
    replaced = {order.at for order in later.votes if order not in duties.votes}
    duties.votes = {order: points for order, points in duties.votes.items() if order.at not in replaced}


def _not_agreed(orders: Iterable[Order], duties: Duties, with_partner: Duties) -> list[Order]:
    """Leave out the orders that the partner itself asked for in another deal, since those break no front or truce."""
    return [order for order in orders if order.at in duties.orders or with_partner.forbids(order)]


def _counted_votes(step: Step, sit: Situation, power: str) -> Counter[Order]:
    """Add up the points that counted, by order. No other player can change them: only outbid them (§5.2)."""
    lines = [vet_again(sit, line) for line in step.filed[power].lines if line.points] if power in step.filed else []
    orders = {write(line.order, step.position): line.order for line in lines if line.order}
    votes = Counter[Order]()
    for row in step.published().votes:
        if row["power"] == power and row["counted"]:
            votes[orders[row["order"]]] += row["counted"]
    return votes


def _missing_vote(duties: Duties, votes: Counter[Order]) -> Vote | None:
    short = Counter(duties.votes) - votes
    return next((Vote(points, order) for order, points in short.items()), None)


def _forbidden_vote(duties: Duties, votes: Counter[Order], agreed: Collection[Order]) -> Vote | None:
    return next((Vote(votes[order], order) for order in votes if order not in agreed and duties.forbids(order)), None)
