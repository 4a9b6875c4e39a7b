"""Lets bots deal with each other quickly, for a table at which a person waits.

Each bot talks with at most one other in a phase. Who talks with whom, and how much work that is, follows from the
position and a seed alone. So no deal hangs on a third power's, and the time taken tells nothing of anyone's press.
"""

import random
from collections.abc import Sequence
from dataclasses import replace

from raspad.bots.bargaining.answers import answer_by_gain, clear_gain, distrust
from raspad.bots.bargaining.appraisal import Appraisal, ImaginedTurns
from raspad.bots.bargaining.duties import Deal
from raspad.bots.bargaining.offers import ProposalBuilder, are_on_good_terms
from raspad.bots.bargaining.terms import sphere
from raspad.bots.bargaining.trust import partners_view, reputation
from raspad.bots.deals import Exchange, is_time_to_bargain
from raspad.bots.protocol import View
from raspad.judge.situation import Situation

LEAST_EFFORT = 1


def pairs(sit: Situation, bots: Sequence[str], seed: str) -> list[tuple[str, str]]:
    """Pair off neighbours, most often those with the most contact. The first of each pair makes the proposal.

    Luck is drawn once a year, so that a pair tends to last.
    """
    if not is_time_to_bargain(sit):
        return []
    chance = random.Random(f"{seed}/pairs/{sit.phase.year}")
    spheres = {power: sphere(sit, power) for power in bots}
    closeness: dict[tuple[str, str], float] = {}
    for one in bots:
        for other in bots:
            if one != other:
                closeness[one, other] = len(spheres[one] & spheres[other]) * chance.random()
    found: list[tuple[str, str]] = []
    free = set(bots)
    for pair in sorted(closeness, key=lambda pair: -closeness[pair]):
        if closeness[pair] and free.issuperset(pair):
            free.difference_update(pair)
            found.append(pair)
    return found


def talk_briefly(view: View) -> Exchange | None:
    """Have the bot make a proposal to its one listener, and that bot answer it. Neither may have a deal yet."""
    return talk_over(view, ImaginedTurns(view, LEAST_EFFORT, around=[view.power, *view.listeners]))


def talk_over(view: View, imagined: ImaginedTurns) -> Exchange | None:
    sit, power, partner = view.situation, view.power, view.listeners[0]
    own = Appraisal(imagined, power, plan=imagined.usual_plans(power)[0])
    theirs = Appraisal(imagined, partner, plan=imagined.usual_plans(partner)[0])
    proposal = ProposalBuilder(replace(view, press=()), imagined, own, theirs).best()
    if proposal is None:
        return None

    # The pair's past counts only from here on, and both price the deal whatever that past is.
    their_view = partners_view(view, partner)
    own_deal, their_deal = Deal(partner, proposal), Deal(power, proposal)
    own_gain = own.quick_gain(own_deal, reputation(view, partner).trust)
    their_gain = theirs.quick_gain(their_deal, reputation(their_view, power).trust)
    if own_gain <= clear_gain(sit) or not are_on_good_terms(view, partner) or distrust(view, own_deal):
        return None
    exchange = Exchange(sit.phase, power, partner, proposal)
    if reason := distrust(their_view, their_deal):
        return exchange._replace(accepted=False, reason=reason)
    reply = answer_by_gain(their_view, exchange, theirs, their_gain)
    return exchange._replace(accepted=reply.yes, reason=reply.reason)
