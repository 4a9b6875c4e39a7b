"""Rates each partner by whether it has kept its word, as far as the public reports show."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from raspad.bots.bargaining.duties import Deal, Duties, is_the_same, seen_by
from raspad.bots.deals import PastPhase
from raspad.bots.protocol import View
from raspad.judge.situation import Situation
from raspad.model.orders import Convoy, Hold, Move, Order, Support
from raspad.model.phase import Phase
from raspad.report.schema import Row

# Trust is credit / (credit + blame).
CREDIT_AT_FIRST = 2
MOST_CREDIT_EARNED = 3  # a cap, so that many cheap promises do not make up for a betrayal
BLAME_FOR_A_BREACH = 3.5
KEPT_EACH_YEAR = 0.85  # the share of earned credit, and of blame, that lasts another year
LEAST_TRUST = 0.5
LOST_VOTES_BORNE = 2


class Verdict(Enum):
    KEPT = auto()
    BROKEN = auto()
    UNPROVED = auto()  # a neutral unit did something else, and the partner may just have been outvoted


class Conduct(NamedTuple):
    """How a partner kept its promises in one phase."""

    phase: Phase
    verdict: Verdict
    breach: Order | None = None


class Reputation(NamedTuple):
    trust: float  # from 0 to 1
    last_breach: Conduct | None
    loses_votes: bool  # its promised votes have lately failed, whoever was at fault

    @property
    def is_trusted(self) -> bool:
        return self.trust >= LEAST_TRUST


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
    return Reputation(credit / (credit + blame), breaches[-1] if breaches else None, loses_votes)


def conduct(view: View, partner: str) -> Iterator[Conduct]:
    """Yield how the partner kept its promises in each past phase, oldest first."""
    for phase, past in sorted(view.past.items()):
        deals = seen_by(partner, view.power, deals_in(view, phase))
        duties = Duties(Situation(view.situation.variant, past.position), partner, deals)
        if duties.promised or duties.closed:  # a deal that asked nothing of the partner earns no credit
            yield _judged(duties, past)


def _judged(duties: Duties, past: PastPhase) -> Conduct:
    phase = past.position.phase
    given = {row["at"]: _order_of(row) for row in past.orders}
    own = [given[unit.province] for unit in duties.sit.forces(duties.power) if unit.province in given]
    if breach := duties.breach(own):
        return Conduct(phase, Verdict.BROKEN, breach)
    have_carried = all(is_the_same(voted, given.get(voted.at, Hold(voted.at))) for voted in duties.votes)
    return Conduct(phase, Verdict.KEPT if have_carried else Verdict.UNPROVED)


def _order_of(row: Row) -> Order:
    match row["type"]:
        case "move":
            return Move(row["at"], row["to"])
        case "support":
            return Support(row["at"], row["origin"], row.get("to"))
        case "convoy":
            return Convoy(row["at"], row["origin"], row["to"])
        case _:
            return Hold(row["at"])
