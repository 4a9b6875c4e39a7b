"""The command `/pick`: menus of units, then of a unit's orders, then of a vote's points."""

from collections.abc import Iterable, Sequence
from typing import Any

from discord import ButtonStyle, SelectOption, app_commands, ui

from raspad import RaspadError
from raspad.discord.buttons import Action, action, chosen
from raspad.discord.games import which_game
from raspad.discord.ordering import on_file
from raspad.discord.ordering.on_file import OnFile, Seen
from raspad.discord.ordering.showing import show
from raspad.discord.replies import LONGEST_CHOICE, MOST_CHOICES, reply, update
from raspad.discord.text import code_block, escape, shortened
from raspad.discord.work import Interaction, call, in_thread
from raspad.game.orders.menus import Menu
from raspad.game.orders.picking import cleared, held_in, menus_of, picked, room_for_vote
from raspad.game.orders.sheet import Sheet, SlotKind
from raspad.game.orders.sheet_edits import SetSlot

SELECTS_ON_A_PAGE = 4  # the fifth row is for buttons
HEADINGS = {
    SlotKind.ORDER: "Orders",
    SlotKind.VOTE: "Votes",
    SlotKind.RETREATS: "Sent ahead",
    SlotKind.WINTER: "Sent ahead",
}

Controls = list[ui.Item[Any]]


@app_commands.command(description="Pick your orders and votes from menus.")
async def pick(interaction: Interaction) -> None:
    seat = await call(interaction, on_file.look_at_seat, await which_game(interaction))
    with_choices = [orders for orders in seat if await in_thread(menus_of, orders.sheet)]
    if not with_choices:
        raise RaspadError("you have nothing to order now")
    for orders in with_choices:
        text, controls = await in_thread(_units_page, orders)
        await reply(interaction, text, controls=controls)


# The pages. A menu and a choice are named by their indexes, which cannot change while the stamp stays the same.


def _units_page(orders: OnFile, page: int = 0) -> tuple[str, Controls]:
    sheet = orders.sheet
    menus = sorted(enumerate(menus_of(sheet)), key=lambda each: list(HEADINGS).index(each[1]["kind"]))
    options = [
        (HEADINGS[menu["kind"]], _option(index, _title(menu), ", ".join(held_in(sheet, menu)))) for index, menu in menus
    ]
    controls = _paged(options, open_unit, list_units, orders.seen, page)
    title = f"**{escape(f'{orders.power_name}, {sheet.sit.variant.title(sheet.sit.phase)}')}**: each pick is saved."
    given = "\n".join(sheet.written(line) for held in sheet.standing.values() for line in held if line.order)
    warnings = [escape(f"Warning: {words}") for words in orders.read_back.warnings.get(sheet.power, ())]
    text = "\n".join([title, *([code_block(given)] if given else []), *warnings])
    return text, [*controls, finish.button("Done", orders.game, sheet.power, style=ButtonStyle.primary)]


def _choices_page(orders: OnFile, index: int, page: int = 0) -> tuple[str, Controls]:
    menu = menus_of(orders.sheet)[index]
    state, held = (*orders.seen, index), held_in(orders.sheet, menu)
    near_first = sorted(enumerate(menu["choices"]), key=lambda each: each[1].get("is_far", False))
    options = [(each["verbs"][-1], _option(number, each["text"], each["words"])) for number, each in near_first]
    controls = [*_paged(options, choose, list_choices, state, page), list_units.button("Back", *orders.seen, 0)]
    if held:
        controls.append(clear.button("Clear", *state, style=ButtonStyle.danger))
    return f"**{escape(_title(menu))}**\n{escape(', '.join(held))}", controls


def _points_page(orders: OnFile, index: int, number: int, page: int = 0) -> tuple[str, Controls]:
    menu = menus_of(orders.sheet)[index]
    room = room_for_vote(orders.sheet, menu)
    options = [("Points", _option(points, f"{points} DP")) for points in range(1, room + 1)]
    controls = _paged(options, vote, list_points, (*orders.seen, index, number), page)
    text = f"**{escape(menu['choices'][number]['words'])}**\nYou can put {room} DP on this unit."
    return text, [*controls, list_units.button("Back", *orders.seen, 0)]


def _title(menu: Menu) -> str:
    prefix = {SlotKind.RETREATS: "Retreats: ", SlotKind.WINTER: "Winter: "}.get(menu["kind"], "")
    return prefix + menu["title"]


def _option(value: int, label: str, description: str = "") -> SelectOption:
    return SelectOption(
        value=str(value),
        label=shortened(label, LONGEST_CHOICE),
        description=shortened(description, LONGEST_CHOICE) or None,
    )


def _paged(
    options: Iterable[tuple[str, SelectOption]],
    on_choice: Action,
    on_page: Action,
    state: Sequence[str | int],
    page: int,
) -> Controls:
    """Put options in selects, by heading. Return one page of those, with buttons for the pages beside it."""
    by_heading: dict[str, list[SelectOption]] = {}
    for heading, option in options:
        by_heading.setdefault(heading, []).append(option)
    selects: Controls = []
    for heading, listed in by_heading.items():
        for start in range(0, len(listed), MOST_CHOICES):
            part = listed[start : start + MOST_CHOICES]
            span = f": {part[0].label} … {part[-1].label}" if len(listed) > MOST_CHOICES else ""
            # Its number keeps each select's id apart.
            selects.append(on_choice.select(shortened(heading + span, LONGEST_CHOICE), part, *state, len(selects)))
    first, end = page * SELECTS_ON_A_PAGE, (page + 1) * SELECTS_ON_A_PAGE
    controls = selects[first:end]
    if page:
        controls.append(on_page.button("Previous", *state, page - 1))
    if end < len(selects):
        controls.append(on_page.button("More", *state, page + 1))
    return controls


async def _turn_to(interaction: Interaction, page: tuple[str, Controls]) -> None:
    text, controls = page
    await update(interaction, text, controls=controls)


# The controls


@action("pick.units")
async def list_units(interaction: Interaction, game: str, power: str, stamp: str, page: str) -> None:
    orders = await call(interaction, on_file.look_again, Seen(game, power, stamp))
    await _turn_to(interaction, await in_thread(_units_page, orders, int(page)))


@action("pick.unit")
async def open_unit(interaction: Interaction, game: str, power: str, stamp: str, _select: str) -> None:
    orders = await call(interaction, on_file.look_again, Seen(game, power, stamp))
    await _turn_to(interaction, await in_thread(_choices_page, orders, int(chosen(interaction)[0])))


@action("pick.choices")
async def list_choices(interaction: Interaction, game: str, power: str, stamp: str, index: str, page: str) -> None:
    orders = await call(interaction, on_file.look_again, Seen(game, power, stamp))
    await _turn_to(interaction, await in_thread(_choices_page, orders, int(index), int(page)))


@action("pick.choose")
async def choose(interaction: Interaction, game: str, power: str, stamp: str, index: str, _select: str) -> None:
    orders = await call(interaction, on_file.look_again, Seen(game, power, stamp))
    number = int(chosen(interaction)[0])
    if (await in_thread(menus_of, orders.sheet))[int(index)]["kind"] == SlotKind.VOTE:
        await _turn_to(interaction, await in_thread(_points_page, orders, int(index), number))
    else:
        await _save(interaction, orders.seen, int(index), number)


@action("pick.points")
async def list_points(
    interaction: Interaction, game: str, power: str, stamp: str, index: str, number: str, page: str
) -> None:
    orders = await call(interaction, on_file.look_again, Seen(game, power, stamp))
    await _turn_to(interaction, await in_thread(_points_page, orders, int(index), int(number), int(page)))


@action("pick.vote")
async def vote(
    interaction: Interaction, game: str, power: str, stamp: str, index: str, number: str, _select: str
) -> None:
    await _save(interaction, Seen(game, power, stamp), int(index), int(number), int(chosen(interaction)[0]))


@action("pick.clear")
async def clear(interaction: Interaction, game: str, power: str, stamp: str, index: str) -> None:
    await _save(interaction, Seen(game, power, stamp), int(index), None)


async def _save(interaction: Interaction, seen: Seen, index: int, number: int | None, points: int = 0) -> None:
    """Put a menu's choice in its slot, or with None empty the slot. Then list the units again."""

    def change(sheet: Sheet) -> SetSlot:
        menu = menus_of(sheet)[index]
        return cleared(sheet, menu) if number is None else picked(sheet, menu, menu["choices"][number], points)

    orders = await call(interaction, on_file.edit, interaction, seen, change)
    await _turn_to(interaction, await in_thread(_units_page, orders))


@action("pick.done")
async def finish(interaction: Interaction, game: str, power: str) -> None:
    orders = await call(interaction, on_file.look, game, power)
    await update(interaction, "The menus are closed.")
    await show(interaction, orders)
