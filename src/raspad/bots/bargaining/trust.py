"""Rates each partner by whether it has kept its word, as far as the public reports show."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from raspad.bots.bargaining.duties import (
    Deal,
    Duties,
    holdings,
    is_the_same,
    real_orders,
    seen_by,
    standing,
    supported_power,
)
from raspad.bots.deals import PastPhase
from raspad.bots.protocol import View
from raspad.judge.situation import Situation
from raspad.model.orders import Hold, Order, Support
from raspad.model.phase import Phase
from raspad.notation.canonical.spell import spell

# Trust is credit / (credit + blame).
CREDIT_AT_FIRST = 2
MOST_CREDIT_EARNED = 3  # a cap, so that many cheap promises do not make up for a betrayal
BLAME_FOR_A_BREACH = 3.5
KEPT_EACH_YEAR = 0.85  # the share of earned credit, and of blame, that lasts another year
LOST_VOTES_BORNE = 2

# After a breach the bot makes no deal until it has had amends in so many phases, or so many years have passed.
AMENDS_FOR_A_BREACH = 2
YEARS_OF_A_GRUDGE = 4


class Verdict(Enum):
    KEPT = auto()
    BROKEN = auto()
    UNPROVED = auto()  # a neutral unit did something else, and the partner may just have been outvoted


class Conduct(NamedTuple):
    """How a partner kept its promises in one phase."""

    phase: Phase
    verdict: Verdict
    breach: Order | None = None
    made_amends: bool = False
    promised: Order | None = None  # the order that was promised in place of the breach, if one was


class Reputation(NamedTuple):
    trust: float  # from 0 to 1
    last_breach: Conduct | None
    loses_votes: bool  # its promised votes have lately failed, whoever was at fault
    amends_owed: int  # for its last breach

    @property
    def is_trusted(self) -> bool:
        return not self.amends_owed


def deals_in(view: View, phase: Phase) -> list[Deal]:
    struck = [each for each in view.press if each.phase == phase and each.accepted]
    return [Deal(each.other(view.power), each.proposal) for each in struck]


def reputation(view: View, partner: str) -> Reputation:
    record = list(conduct(view, partner))

    def weight(verdict: Verdict) -> float:
        ages = [view.position.phase.year - each.phase.year for each in record if each.verdict is verdict]
        return sum(KEPT_EACH_YEAR**age for age in ages)

    credit = CREDIT_AT_FIRST + min(MOST_CREDIT_EARNED, weight(Verdict.KEPT))
    blame = BLAME_FOR_A_BREACH * weight(Verdict.BROKEN)
    breaches = [each for each in record if each.verdict is Verdict.BROKEN]
    loses_votes = weight(Verdict.UNPROVED) > LOST_VOTES_BORNE + weight(Verdict.KEPT)
    last = breaches[-1] if breaches else None
    owed = 0
    if last and view.position.phase < _end_of_grudge(last):
        made = [each for each in record if each.made_amends and last.phase < each.phase]
        owed = max(0, AMENDS_FOR_A_BREACH - len(made))
    return Reputation(credit / (credit + blame), last, loses_votes, owed)


def _end_of_grudge(breach: Conduct) -> Phase:
    return Phase.spring(breach.phase.year + YEARS_OF_A_GRUDGE)


def between(view: View, partner: str) -> View:
    """Return the view with only the press exchanged with this partner. What the bot tells it comes from this."""
    return replace(view, press=[each for each in view.press if each.other(view.power) == partner])


def partners_view(view: View, partner: str) -> View:
    """Return what the bot knows of a partner's view: the position, and the press between the two."""
    return replace(between(view, partner), power=partner, listeners=())


def is_amends(sit: Situation, wronged: str, deal: Deal) -> bool:
    """Return whether the partner promises to support this power, and asks nothing in return."""
    proposal = deal.proposal
    if proposal.empty or proposal.against or proposal.part(wronged):
        return False
    promised = [standing(sit, deal.partner, part) for part in proposal.part(deal.partner) if isinstance(part, Support)]
    return any(isinstance(order, Support) and supported_power(sit, order) == wronged for order in promised)


def reproach(view: View, known: Reputation) -> str:
    """Tell a partner that owes amends what it did, and how it can earn the bot's trust back."""
    last, variant = known.last_breach, view.situation.variant
    assert last and last.breach
    position = view.past[last.phase].position
    order = spell(last.breach, position, variant.board)
    promise = f"You had promised: {spell(last.promised, position, variant.board)}. " if last.promised else ""
    when = "one more turn" if known.amends_owed == 1 else f"each of {known.amends_owed} turns"
    return (
        f"You broke your word in {variant.title(last.phase)}. Your order was: {order}. {promise}"
        f"To earn my trust back, do this in {when}: propose a support for me that asks nothing of me, give it, "
        f"and do not attack me. Otherwise I make no deal with you before {variant.title(_end_of_grudge(last))}."
    )


def conduct(view: View, partner: str) -> Iterator[Conduct]:
    """Yield how the partner kept its promises in each past phase, oldest first."""
    for phase in sorted(view.past):
        deals = [deal for deal in deals_in(view, phase) if deal.partner == partner]
        if deals and (judged := _judged(view, deals, view.past[phase])):
            yield judged


def _judged(view: View, deals: Sequence[Deal], past: PastPhase) -> Conduct | None:
    partner, sit = deals[0].partner, Situation(view.situation.variant, past.position)
    duties = Duties(sit, partner, seen_by(partner, view.power, deals))
    if not (duties.promised or duties.closed):
        return None  # a deal that asked nothing of the partner earns no credit
    own = real_orders(sit, [row for row in past.orders if row["power"] == partner])
    if breach := duties.breach(own):
        return Conduct(sit.phase, Verdict.BROKEN, breach, promised=duties.orders.get(breach.at))
    given = {order.at: order for order in real_orders(sit, past.orders)} if duties.votes else {}
    have_carried = all(is_the_same(voted, given.get(voted.at, Hold(voted.at))) for voted in duties.votes)
    peace = Duties(sit, partner)
    peace.spared.update(holdings(sit, view.power))
    made_amends = any(is_amends(sit, view.power, deal) for deal in deals) and not peace.breach(own)
    return Conduct(sit.phase, Verdict.KEPT if have_carried else Verdict.UNPROVED, None, made_amends)
