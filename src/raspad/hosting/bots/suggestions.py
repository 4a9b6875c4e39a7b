"""Has a bot suggest orders to a player. Nothing here changes what is saved."""

import math
from functools import partial
from typing import NamedTuple

from raspad.bots import Bargainer, View
from raspad.bots.protocol import view_in
from raspad.game.file import stored_orders
from raspad.game.orders.sheet import Sheet, SlotKind, by_slot
from raspad.game.present import Present
from raspad.hosting.bots.jobs import encoded_orders
from raspad.hosting.game import orders
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.press import exchanges
from raspad.hosting.refusals import ConflictError, ForbiddenError
from raspad.judge.phases.turn import has_choice

ADVISER = partial(encoded_orders, Bargainer(temptation=math.inf))  # it leaves any betrayal to the player
_FOR_LATER = (SlotKind.RETREATS, SlotKind.WINTER)


class Suggestion(NamedTuple):
    saved: Sheet
    suggested: Sheet  # the saved one's remarks and lists for later, with the bot's orders and votes
    dropped: list[str]  # the saved orders and votes that it does not have


def are_allowed(hosted: HostedGame) -> bool:
    """Whether players may ask for suggestions. A lone player among bots always may."""
    people = [seat for seat in hosted.seats.values() if not seat.is_bot]
    return hosted.settings.suggestions or len(people) == 1


def view_to_advise(hosted: HostedGame, power: str, phase: str, *, by_gm: bool) -> View:
    """Build the adviser's view. For the GM it leaves out the seat's deals, which are private press."""
    if not are_allowed(hosted):
        raise ForbiddenError("the GM has not allowed suggested orders in this game")
    orders.require_changeable(hosted, power, phase, by_gm=by_gm)
    if not has_choice(hosted.situation, power):
        raise ConflictError(f"{hosted.variant.powers[power].name} has nothing to order in this phase")
    deals = [] if by_gm else exchanges.struck_by(hosted, power)
    seed = f"{hosted.record.salt}/suggestion"  # other chances than a stand-in's, so that neither gives the other away
    return view_in(hosted.situation, power, seed, deals, (), hosted.judged_phases)


def draft(game: Present, power: str, advice: str) -> Suggestion:
    """Merge the adviser's answer into the power's sheet. `game` has that power's orders in."""
    saved, suggested = Sheet.on_file(game, power), Sheet.on_file(game, power)
    plan = by_slot(stored_orders.decode(game.variant, power, advice).lines)
    held = {slot: lines for slot, lines in saved.slots.items() if slot.kind not in _FOR_LATER}
    for slot in {**held, **plan}:
        suggested.put(slot, plan.get(slot, []))
    planned = {suggested.written(line) for lines in plan.values() for line in lines}
    before = [saved.written(line) for lines in held.values() for line in lines]
    return Suggestion(saved, suggested, [text for text in before if text not in planned])
