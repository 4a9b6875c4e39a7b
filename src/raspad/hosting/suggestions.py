"""Orders that a bot suggests to a player. They are only a draft: nothing here changes what is saved."""

from functools import partial
from typing import NamedTuple

from raspad import Game
from raspad.bots import View
from raspad.game import stored_orders
from raspad.game.sheet import Sheet, SlotKind, by_slot
from raspad.hosting import bot_seats, orders
from raspad.hosting.hosted_game import HostedGame
from raspad.hosting.questions import encoded_orders
from raspad.hosting.refusals import ConflictError, ForbiddenError
from raspad.hosting.settings import BotLevel
from raspad.judge.phases.turn import has_choice

ADVISER = partial(encoded_orders, bot_seats.BOTS[BotLevel.HARD])
_FOR_LATER = (SlotKind.RETREATS, SlotKind.WINTER)


class Draft(NamedTuple):
    saved: Sheet
    suggested: Sheet  # the saved one's remarks and lists for later, with the bot's orders and votes
    dropped: list[str]  # the saved orders and votes that it does not have


def are_allowed(hosted: HostedGame) -> bool:
    """A lone player among bots takes advantage of nobody."""
    people = [seat for seat in hosted.seats.values() if not seat.is_bot]
    return hosted.settings.suggestions or len(people) == 1


def view_to_advise(hosted: HostedGame, power: str, phase: str) -> View:
    if not are_allowed(hosted):
        raise ForbiddenError("the GM has not allowed suggested orders in this game")
    orders.require_changeable(hosted, phase)
    if not has_choice(hosted.summary.game.situation, power):
        raise ConflictError(f"{hosted.variant.powers[power].name} has nothing to order in this phase")
    return bot_seats.view_of(hosted, power, purpose="/suggestion")


def draft(game: Game, power: str, advice: str) -> Draft:
    """`game` has this power's orders in, and `advice` is the adviser's answer."""
    saved, suggested = Sheet.on_file(game, power), Sheet.on_file(game, power)
    plan = by_slot(stored_orders.decode(game.variant, power, advice).lines)
    held = {slot: lines for slot, lines in saved.slots.items() if slot.kind not in _FOR_LATER}
    for slot in {**held, **plan}:
        suggested.put(slot, plan.get(slot, []))
    planned = {suggested.written(line) for lines in plan.values() for line in lines}
    before = [saved.written(line) for lines in held.values() for line in lines]
    return Draft(saved, suggested, [text for text in before if text not in planned])
