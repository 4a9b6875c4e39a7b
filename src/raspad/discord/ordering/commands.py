"""The commands `/orders`, `/order` and `/ready`."""

from itertools import chain, zip_longest

from discord import app_commands

from raspad import RaspadError
from raspad.discord.games import which_game
from raspad.discord.ordering import on_file
from raspad.discord.ordering.showing import ask_or_set_ready, show
from raspad.discord.replies import completion
from raspad.discord.work import Interaction, call
from raspad.game.orders.completion import completions
from raspad.hosting import Caller

GLOSS = " · "  # between a completion and its meaning in words


@app_commands.command(description="See your orders, or change some of them.")
@app_commands.describe(text="Orders to add or change, with ; between them. The rest stay as they are.")
async def orders(interaction: Interaction, text: str = "") -> None:
    await _amend_and_show(interaction, text)


@completion
async def _complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return await call(interaction, _choices, await which_game(interaction), typed)


def _choices(caller: Caller, game: str, typed: str) -> list[app_commands.Choice[str]]:
    with caller.as_member(game, write=False) as member:
        sit, powers = member.situation, member.visitor.powers
    in_turn = chain.from_iterable(zip_longest(*(completions(sit, power, typed) for power in powers)))
    return [app_commands.Choice(name=f"{each.text}{GLOSS}{each.words}", value=each.text) for each in in_turn if each]


@app_commands.command(description="Give one order or vote, from a list of the legal ones.")
@app_commands.describe(order="Start with a unit's place. For a vote, start with its points.")
@app_commands.autocomplete(order=_complete)
async def order(interaction: Interaction, order: str) -> None:
    # Discord sends a choice's name in place of its value if the player has touched it since choosing.
    await _amend_and_show(interaction, order.partition(GLOSS)[0])


async def _amend_and_show(interaction: Interaction, text: str) -> None:
    game = await which_game(interaction)
    if text.strip():
        shown = await call(interaction, on_file.amend, game, text)
    else:
        shown = await call(interaction, on_file.look_at_seat, game)
    for each in shown:
        await show(interaction, each)


@app_commands.command(description="Say that your orders are final, so that the turn need not wait for you.")
async def ready(interaction: Interaction) -> None:
    seat = await call(interaction, on_file.look_at_seat, await which_game(interaction))
    awaited = [each for each in seat if each.is_awaited]
    if not awaited:
        raise RaspadError("the game is not waiting for you, so there is nothing to mark ready")
    for each in awaited:
        await ask_or_set_ready(interaction, each)
