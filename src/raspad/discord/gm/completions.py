"""Completes the options of the GM's commands. Anyone but the GM is offered nothing of a game."""

from collections.abc import Mapping

from discord.app_commands import Choice

from raspad.discord.games import which_game
from raspad.discord.gm.views import view_of_game
from raspad.discord.replies import completion
from raspad.discord.typed_settings import SETTINGS, TICKS
from raspad.discord.work import Interaction, call
from raspad.hosting import GmView
from raspad.notation.names import NameReader


async def _game(interaction: Interaction) -> GmView:
    return await call(interaction, view_of_game, await which_game(interaction))


def _matching(names: Mapping[str, str], typed: str) -> list[Choice[str]]:
    """Offer the values whose name, or which themselves, hold the typed text. Those that begin with it come first."""
    typed = typed.strip().casefold()
    found = [Choice(name=name, value=value) for value, name in names.items() if typed in f"{name} {value}".casefold()]
    return sorted(found, key=lambda choice: (not choice.name.casefold().startswith(typed), choice.name))


@completion
async def seats(interaction: Interaction, typed: str) -> list[Choice[str]]:
    game = await _game(interaction)
    return _matching({seat.powers[0]: game.named(seat.powers) for seat in game.state.table}, typed)


@completion
async def survivors(interaction: Interaction, typed: str) -> list[Choice[str]]:
    game = await _game(interaction)
    return _matching({power: game.named([power]) for power in game.state.seats or ()}, typed)


@completion
async def places(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """Offer every place; or, for the other side of a border that is to be removed, the first one's neighbours."""
    variant, given = (await _game(interaction)).variant, interaction.namespace
    board = variant.board
    if given.change == "remove" and given.place and given.place != typed:
        offered = list(board.neighbours[NameReader(variant, given.place).province()])
    else:
        coasts = [f"{each.id}/{coast}" for each in board.provinces.values() for coast in each.coasts]
        offered = [*board.provinces, *coasts]
    return _matching({place: board.name(place) for place in offered}, typed)


@completion
async def settings(_: Interaction, typed: str) -> list[Choice[str]]:
    return _matching({name: field.label for name, field in SETTINGS.items()}, typed)


@completion
async def setting_values(interaction: Interaction, typed: str) -> list[Choice[str]]:
    field = SETTINGS.get(interaction.namespace.setting)
    if field is None:
        return []
    return _matching({tick: tick for tick in TICKS} if field.control == "tick" else field.choices, typed)
