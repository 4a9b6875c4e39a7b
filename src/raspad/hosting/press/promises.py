"""Warns a person whose orders go against a deal with a bot, by the same measure that the bot will use."""

from raspad.bots.bargaining.duties import Deal, Duties
from raspad.game.orders.sheet import Sheet
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.press import exchanges
from raspad.model.orders import Order
from raspad.model.vote import Vote
from raspad.notation.canonical.write import write


def unkept(hosted: HostedGame, sheet: Sheet) -> list[str]:
    """Word each way in which these orders break a deal. Deals are private, so this is not for the GM."""
    by_partner: dict[str, list[Deal]] = {}
    for exchange in exchanges.struck_by(hosted, sheet.power):
        partner = exchange.other(sheet.power)
        by_partner.setdefault(partner, []).append(Deal(partner, exchange.proposal))
    return [
        words
        for partner, deals in by_partner.items()
        for words in _against(sheet, Duties(sheet.sit, sheet.power, deals), hosted.variant.powers[partner].name)
    ]


def _against(sheet: Sheet, duties: Duties, partner: str) -> list[str]:
    given: list[Order] = []
    voted: list[Order] = []
    for line in sheet.pending.to_judge:
        if line.order and not line.fault:
            (voted if line.points else given).append(line.order)
    position = sheet.sit.position
    missing: list[Order | Vote] = [Vote(points, order) for order, points in duties.votes.items() if order not in voted]
    warnings = []
    if breach := duties.breach(given):
        if breach.at in duties.orders:
            missing.insert(0, duties.orders[breach.at])
        else:
            warnings.append(f"'{write(breach, position)}' breaks your deal with {partner}, which will remember it")
    return warnings + [f"you promised {partner} '{write(part, position)}', and have not given it" for part in missing]
