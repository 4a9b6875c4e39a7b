"""Answers a proposal with yes or no, and a reason that gives away nothing said to a third power."""

from collections.abc import Sequence

from raspad.bots.bargaining.appraisal import Appraisal, ImaginedTurns
from raspad.bots.bargaining.duties import Deal, Duties, Plan, standing, supported_power
from raspad.bots.bargaining.terms import is_running_away, played_with
from raspad.bots.bargaining.trust import between, deals_in, is_amends, reproach, reputation
from raspad.bots.deals import Answer, Exchange, Proposal, is_time_to_bargain
from raspad.bots.protocol import View
from raspad.judge.situation import Situation
from raspad.model.favor_map import Space
from raspad.model.orders import Hold, Move, Support
from raspad.model.vote import Vote

MOST_WEIGHED = 6  # the most proposals from one power that the bot weighs in a phase
GOODWILL = 0.15  # the VP that the bot will give up for a friend
CLEAR_GAIN = 0.05
WINTER_STAKES = 0.25  # a step of Favor is worth far less than a centre, so both of those shrink in Winter


def _stakes(sit: Situation) -> float:
    return WINTER_STAKES if sit.phase.is_winter else 1.0


def clear_gain(sit: Situation) -> float:
    return CLEAR_GAIN * _stakes(sit)


def goodwill(sit: Situation, partner: str) -> float:
    return -clear_gain(sit) if is_running_away(sit, partner) else GOODWILL * _stakes(sit)


def open_offers(view: View) -> list[Deal]:
    """List the bot's own unanswered offers. They may yet be accepted, so it must stay able to honour them."""
    now = view.position.phase
    waiting = [each for each in view.press if each.phase == now and each.sender == view.power and each.accepted is None]
    return [Deal(each.to, each.proposal) for each in waiting]


def can_honour(view: View, deal: Deal) -> bool:
    """Return whether the bot could keep this deal as well as all its other deals and open offers."""
    promised = [*deals_in(view, view.position.phase), *open_offers(view)]
    return not Duties(view.situation, view.power, [*promised, deal]).clashes


def answer(view: View, exchange: Exchange, imagined: ImaginedTurns) -> Answer:
    """Answer a proposal. A promise to a third power can turn yes into no, but never chooses the reason."""
    deal = Deal(exchange.sender, exchange.proposal)
    shared = between(view, deal.partner)
    if reason := _unfit(shared, deal) or distrust(shared, deal) or _clash(shared, deal):
        return Answer(exchange, False, reason)
    known = reputation(shared, deal.partner)
    if not known.is_trusted:
        return Answer(exchange, True, "Give it, and do not attack me, and it will count towards earning my trust back.")
    # Price the deal even if it cannot be honoured: a quick refusal would hint at a deal with another power.
    appraisal = Appraisal(imagined, view.power, deals_in(shared, exchange.phase))
    if exchange.phase.is_winter:  # planning afresh would change the builds too, and drown the price of Favor
        return answer_by_gain(view, exchange, appraisal, appraisal.quick_gain(deal, known.trust))
    return answer_by_gain(view, exchange, appraisal, appraisal.careful_gain(deal, known.trust))


def answer_by_gain(view: View, exchange: Exchange, appraisal: Appraisal, gain: float) -> Answer:
    """Answer a sound proposal from a trusted partner, once it has been priced."""
    sit, deal = view.situation, Deal(exchange.sender, exchange.proposal)
    is_a_sacrifice = gain <= clear_gain(sit) and _costs_favor(deal.proposal.part(view.power))
    if is_a_sacrifice or gain < -goodwill(sit, deal.partner) or not can_honour(view, deal):
        return Answer(exchange, False, _why_not(appraisal, deal))
    reason = _why(sit, view.power, deal) if gain > clear_gain(sit) else "It costs me little, and I want a friend."
    return Answer(exchange, True, reason)


def _costs_favor(part: Plan) -> bool:
    """Return whether an embassy is to step outward. Each step costs so little that goodwill would give them all."""
    moves = [order for order in part if isinstance(order, Move) and isinstance(order.at, Space)]
    return any(Space(move.to).favor < Space(move.at).favor for move in moves)


def _unfit(view: View, deal: Deal) -> str | None:
    sit, proposal, parties = view.situation, deal.proposal, (view.power, deal.partner)
    heard = [each for each in view.press if each.phase == sit.phase and each.sender == deal.partner]
    if sum(each.accepted is not None for each in heard) >= MOST_WEIGHED:
        return "I have heard enough proposals from you for this phase."
    if not is_time_to_bargain(sit):
        return f"I bargain only over Spring and Autumn moves{', and embassies' if sit.variant.favor_map else ''}."
    if sit.phase.is_winter and not _is_about_embassies(proposal, parties):
        return "In Winter I bargain only over embassies: their moves, holds and supports."
    if proposal.against in played_with(sit, *parties):
        return "A front must be against somebody else."
    if proposal.against not in (None, *sit.survivors()):
        return "That power is not in the game."
    if not set(proposal.empty) <= set(sit.board.provinces):
        return "It names a province that is not on the board."
    if not (proposal.empty or proposal.against or any(map(proposal.part, parties))):
        return "It asks nothing of either of us."
    if not all(standing(sit, power, part) for power in parties for part in proposal.part(power)):
        return "It has an order that would not stand."
    if any(map(proposal.part, played_with(sit, view.power) - {view.power})):
        return f"I bargain only for {_name(sit, view.power)}."
    return None


def _is_about_embassies(proposal: Proposal, parties: Sequence[str]) -> bool:
    parts = [part for power in parties for part in proposal.part(power)]
    are_embassies = all(isinstance(part, (Hold, Move, Support)) and isinstance(part.at, Space) for part in parts)
    return are_embassies and not proposal.empty and not proposal.against


def distrust(view: View, deal: Deal) -> str | None:
    """Say why the partner's past conduct rules this deal out, if it does."""
    known = reputation(view, deal.partner)
    if not known.is_trusted and not is_amends(view.situation, view.power, deal):
        return reproach(view, known)
    if known.loses_votes and any(isinstance(part, Vote) for part in deal.proposal.part(deal.partner)):
        return "Our votes keep losing, whoever is at fault. Offer me something that I can see."
    return None


def _clash(view: View, deal: Deal) -> str | None:
    """Say how the deal clashes with itself, or with what these two powers have already said to each other."""
    sit, power = view.situation, view.power
    if clashes := Duties(sit, power, [deal]).clashes:
        return f"I cannot do all that it asks with {_unit(sit, clashes[0])}."
    if clashes := Duties(sit, deal.partner, [Deal(power, deal.proposal)]).clashes:
        return f"You cannot do all that it promises with {_unit(sit, clashes[0])}."
    offered = open_offers(view)
    if Duties(sit, power, [*offered, deal]).clashes:
        return "It clashes with my own proposal. Answer that first."
    if clashes := Duties(sit, power, [*deals_in(view, sit.phase), *offered, deal]).clashes:
        return f"It clashes with what we have agreed for {_unit(sit, clashes[0])}."
    return None


def _why_not(appraisal: Appraisal, deal: Deal) -> str:
    sit = appraisal.sit
    if is_running_away(sit, deal.partner):
        return "You are too close to winning."
    duties = Duties(sit, appraisal.power, [deal])
    upset = duties.breach(order for order in appraisal.plan if not isinstance(order, Vote))
    if isinstance(upset, Move) and upset.target in duties.empty:
        return f"I will not promise to stay out of {sit.board.name(upset.target)}."
    if upset and upset.at in duties.orders:
        return f"I have a better use for {_unit(sit, upset.at)}."
    if upset and duties.foes:
        return f"A front against {_name(sit, duties.foes[0])} would tie my hands."
    if duties.votes:
        return "I have a better use for my Diplomacy Points."
    return "I would lose more by it than I gain."


def _why(sit: Situation, power: str, deal: Deal) -> str:
    proposal = deal.proposal
    for part in proposal.part(deal.partner):
        order = standing(sit, deal.partner, part)
        if isinstance(order, Support) and supported_power(sit, order) == power:
            place = order.target if sit.phase.is_winter else sit.board.name(order.target)
            return f"It helps me {'into' if order.to else 'to hold'} {place}."
    if proposal.against:
        return f"I would rather face {_name(sit, proposal.against)} than you."
    if proposal.empty:
        return f"I am safer with you out of {', '.join(map(sit.board.name, proposal.empty))}."
    return "I do better with it than without."


def _unit(sit: Situation, at: str) -> str:
    if sit.phase.is_winter:
        return f"the embassy on {at}"
    return f"the {sit.units[at].kind.noun} in {sit.board.name(at)}"


def _name(sit: Situation, power: str) -> str:
    return sit.variant.powers[power].name
