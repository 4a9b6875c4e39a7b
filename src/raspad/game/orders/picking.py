"""Turns a choice from a menu into an edit of a power's sheet."""

from raspad.game.orders.menus import Choice, Menu, order_menus, vote_menus
from raspad.game.orders.order_values import OrderValue, value_of
from raspad.game.orders.sheet import Sheet, Slot, SlotKind
from raspad.game.orders.sheet_edits import SetSlot
from raspad.judge.votes.budget import budget_after


def menus_of(sheet: Sheet) -> list[Menu]:
    """List the menus for a power's units, its lists for later phases, and its votes."""
    sit = sheet.sit
    return [*order_menus(sit, sheet.power), *vote_menus(sit.variant, sit.position, sheet.power)]


def held_in(sheet: Sheet, menu: Menu) -> list[str]:
    """Write out what the menu's slot now holds."""
    return [sheet.written(line) for line in sheet.slots.get(_slot(menu), ())]


def room_for_vote(sheet: Sheet, menu: Menu) -> int:
    """Return the most DP that a vote from this menu can carry, in place of any on the same unit."""
    replaced = sheet.slots.get(_slot(menu), ())
    others = [line for line in sheet.pending.to_judge if line not in replaced]
    return budget_after(sheet.sit, sheet.power, others).room_for(sheet.sit.units[menu["at"]])


def picked(sheet: Sheet, menu: Menu, choice: Choice, points: int = 0) -> SetSlot:
    """Make the edit that puts a choice in its slot. In a ranked list it goes last."""
    value: OrderValue = {**choice["value"], "points": points} if points else choice["value"]
    is_list = menu["kind"] in (SlotKind.RETREATS, SlotKind.WINTER)
    ranked = [value_of(line.order) for line in sheet.slots.get(_slot(menu), ()) if is_list and line.order]
    return SetSlot(_slot(menu), held_in(sheet, menu), [*(each for each in ranked if each != value), value])


def cleared(sheet: Sheet, menu: Menu) -> SetSlot:
    return SetSlot(_slot(menu), held_in(sheet, menu), [])


def _slot(menu: Menu) -> Slot:
    return Slot(menu["kind"], menu["at"])
