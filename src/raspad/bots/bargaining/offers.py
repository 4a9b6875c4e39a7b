"""Makes the bot's own proposals: a few terms that do most for both parties, and that the other may well accept."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from raspad.bots.bargaining import terms
from raspad.bots.bargaining.answers import CLEAR_GAIN, between, can_honour, goodwill, open_offers
from raspad.bots.bargaining.appraisal import Appraisal, ImaginedTurns
from raspad.bots.bargaining.duties import Deal, Duties, seen_by
from raspad.bots.bargaining.trust import deals_in, reputation
from raspad.bots.deals import Exchange, Offer, Proposal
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
        proposal = _ProposalBuilder(between(view, partner), partner, imagined).best()
        if proposal and can_honour(view, Deal(partner, proposal)):
            view = replace(view, press=[*view.press, Exchange(view.position.phase, view.power, partner, proposal)])
            yield Offer(partner, proposal)


def _likely_partners(view: View) -> list[str]:
    """Choose whom to make offers to: trusted neighbours, most often those with the most contact."""
    sit = view.situation
    if not sit.phase.is_movement:
        return []
    asked = [each.to for each in view.press if each.phase == sit.phase and each.sender == view.power]
    friends = Outlook(view).friends
    closeness = {}
    for other in view.listeners:
        shared = terms.contact(sit, view.power, other)
        is_open = other not in asked and other not in friends and not _is_ignored(view, other)
        if shared and is_open and reputation(view, other).is_trusted:
            closeness[other] = shared * view.random.random()
    return sorted(closeness, key=lambda other: -closeness[other])[: max(0, MOST_APPROACHED - len(asked))]


def _is_ignored(view: View, other: str) -> bool:
    latest = [each for each in view.press if each.other(view.power) == other][-MOST_UNANSWERED:]
    ignored = [each for each in latest if each.to == other and each.accepted is None]
    return len(ignored) == MOST_UNANSWERED and view.position.phase.year <= ignored[-1].phase.year + YEARS_WAITED


class _ProposalBuilder:
    """Builds a proposal to one partner. It prices the partner's side from public facts."""

    def __init__(self, view: View, partner: str, imagined: ImaginedTurns) -> None:
        deals = deals_in(view, view.position.phase)
        self.own = Appraisal(imagined, view.power, deals)
        self.theirs = Appraisal(imagined, partner, seen_by(partner, view.power, deals))
        self.bound = [*deals, *open_offers(view)]
        self.known = reputation(view, partner)
        self.random = imagined.seat(view.power, f"terms for {partner}").random  # independent of proposals to others

    def best(self) -> Proposal | None:
        singles = [priced for priced in map(self._priced, self._terms()) if priced and priced.joint > CLEAR_GAIN]
        singles.sort(key=lambda priced: -priced.joint)
        fair = [priced for priced in [*singles, *self._packages(singles)] if self._suits_both(priced)]
        return max(fair, key=lambda priced: priced.joint).proposal if fair else None

    def _terms(self) -> Iterator[Proposal]:
        sit, power, partner = self.own.sit, self.own.power, self.theirs.power
        kinds = [
            terms.supports(self.own.outlook, partner),
            terms.supports(self.theirs.outlook, power),
            terms.empty_provinces(sit, power, partner),
            terms.fronts(sit, power, partner),
        ]
        if not self.known.loses_votes:
            kinds += [terms.pooled_votes(self.own.outlook, partner), terms.pooled_votes(self.theirs.outlook, power)]
        for kind in kinds:
            found = list(kind)
            yield from self.random.sample(found, min(len(found), TRIED_OF_EACH_KIND))

    def _packages(self, singles: Sequence[Priced]) -> Iterator[Priced]:
        """Yield growing packages: the best term, plus each further term that raises the joint gain."""
        if not singles:
            return
        package, count = singles[0], 1
        for single in singles[1:]:
            larger = self._priced(terms.joined([package.proposal, single.proposal]))
            if larger and larger.joint > package.joint + CLEAR_GAIN:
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
        return priced.own > CLEAR_GAIN and priced.theirs > -goodwill(self.own.sit, self.own.power)
