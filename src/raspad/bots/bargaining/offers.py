"""Makes the bot's own proposals: a few terms that do most for both parties, and that the other may well accept."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from raspad.bots.bargaining import terms
from raspad.bots.bargaining.answers import can_honour, clear_gain, goodwill, open_offers
from raspad.bots.bargaining.appraisal import Appraisal, ImaginedTurns
from raspad.bots.bargaining.duties import Deal, Duties, seen_by
from raspad.bots.bargaining.trust import between, deals_in, partners_view, reputation
from raspad.bots.deals import Exchange, Offer, Proposal, is_time_to_bargain
from raspad.bots.protocol import View
from raspad.bots.strategist.outlook import Outlook

MOST_APPROACHED = 2  # powers that get a proposal in one phase
TRIED_OF_EACH_KIND = 3
MOST_TERMS = 3
MOST_UNANSWERED = 2  # after so many unanswered offers in a row, the bot waits
YEARS_WAITED = 2


class Priced(NamedTuple):
    proposal: Proposal
    own: float
    theirs: float

    @property
    def joint(self) -> float:
        return self.own + self.theirs


def offers(view: View, imagined: ImaginedTurns) -> Iterator[Offer]:
    """Yield the bot's offers. A promise to a third power can hold an offer back, but never shapes its terms."""
    for partner in _likely_partners(view):
        deals = [deal for deal in deals_in(view, view.position.phase) if deal.partner == partner]
        own = Appraisal(imagined, view.power, deals)
        theirs = Appraisal(imagined, partner, seen_by(partner, view.power, deals))
        proposal = ProposalBuilder(between(view, partner), imagined, own, theirs).best()
        if proposal and can_honour(view, Deal(partner, proposal)):
            view = replace(view, press=[*view.press, Exchange(view.position.phase, view.power, partner, proposal)])
            yield Offer(partner, proposal)


def _likely_partners(view: View) -> list[str]:
    """Choose whom to make offers to: neighbours on good terms with it, most often those with the most contact."""
    sit = view.situation
    if not is_time_to_bargain(sit):
        return []
    sent = [each for each in view.press if each.phase == sit.phase and each.sender == view.power]
    asked = [each.to for each in sent if each.to in view.listeners]
    friends = Outlook(view).friends
    closeness = {}
    for other in view.listeners:
        shared = terms.contact(sit, view.power, other)
        is_open = other not in asked and other not in friends and not _is_ignored(view, other)
        luck = view.random.random()
        if shared and is_open and are_on_good_terms(view, other):
            closeness[other] = shared * luck
    return sorted(closeness, key=lambda other: -closeness[other])[: max(0, MOST_APPROACHED - len(asked))]


def are_on_good_terms(view: View, other: str) -> bool:
    """Return whether neither the bot nor the other power owes amends to the other."""
    return reputation(view, other).is_trusted and reputation(partners_view(view, other), view.power).is_trusted


def _is_ignored(view: View, other: str) -> bool:
    latest = [each for each in view.press if each.other(view.power) == other][-MOST_UNANSWERED:]
    ignored = [each for each in latest if each.to == other and each.accepted is None]
    return len(ignored) == MOST_UNANSWERED and view.position.phase.year <= ignored[-1].phase.year + YEARS_WAITED


class ProposalBuilder:
    """Builds a proposal to one partner. It prices the partner's side from public facts."""

    def __init__(self, view: View, imagined: ImaginedTurns, own: Appraisal, theirs: Appraisal) -> None:
        partner = theirs.power
        self.own = own
        self.theirs = theirs
        self.clear_gain = clear_gain(own.sit)
        self.bound = [*own.deals, *open_offers(view)]
        self.known = reputation(view, partner)
        self.random = imagined.seat(view.power, f"terms for {partner}").random  # independent of proposals to others

    def best(self) -> Proposal | None:
        singles = [priced for priced in map(self._priced, self._terms()) if priced and priced.joint > self.clear_gain]
        singles.sort(key=lambda priced: -priced.joint)
        fair = [priced for priced in [*singles, *self._packages(singles)] if self._suits_both(priced)]
        return max(fair, key=lambda priced: priced.joint).proposal if fair else None

    def _terms(self) -> Iterator[Proposal]:
        for kind in self._kinds_of_term():
            found = list(kind)
            yield from self.random.sample(found, min(len(found), TRIED_OF_EACH_KIND))

    def _kinds_of_term(self) -> list[Iterator[Proposal]]:
        sit, power, partner = self.own.sit, self.own.power, self.theirs.power
        if sit.phase.is_winter:
            return [terms.embassy_supports(sit, power, partner), terms.embassy_supports(sit, partner, power)]
        kinds = [
            terms.supports(self.own.outlook, partner),
            terms.supports(self.theirs.outlook, power),
            terms.empty_provinces(sit, power, partner),
            terms.fronts(sit, power, partner),
        ]
        if not self.known.loses_votes:
            kinds += [terms.pooled_votes(self.own.outlook, partner), terms.pooled_votes(self.theirs.outlook, power)]
        return kinds

    def _packages(self, singles: Sequence[Priced]) -> Iterator[Priced]:
        """Yield growing packages: the best term, plus each further term that raises the joint gain."""
        if not singles:
            return
        package, count = singles[0], 1
        for single in singles[1:]:
            larger = self._priced(terms.joined([package.proposal, single.proposal]))
            if larger and larger.joint > package.joint + self.clear_gain:
                package, count = larger, count + 1
                yield package
                if count == MOST_TERMS:
                    return

    def _priced(self, proposal: Proposal) -> Priced | None:
        """Price a proposal for both parties. Return None if either could not honour it, or it is agreed already."""
        sit, power, partner = self.own.sit, self.own.power, self.theirs.power
        ours, theirs = Deal(partner, proposal), Deal(power, proposal)
        own_duties = Duties(sit, power, [*self.bound, ours])
        if ours in self.bound or own_duties.clashes or Duties(sit, partner, [*self.theirs.deals, theirs]).clashes:
            return None
        return Priced(proposal, self.own.quick_gain(ours, self.known.trust), self.theirs.quick_gain(theirs))

    def _suits_both(self, priced: Priced) -> bool:
        return priced.own > self.clear_gain and priced.theirs > -goodwill(self.own.sit, self.own.power)
