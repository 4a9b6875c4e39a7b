"""A sheet shows what is in force after each edit, and never what was in force before it."""

from raspad import Game
from raspad.game.orders.sheet import Sheet, Slot, SlotKind, read_lines

WARSAW = Slot(SlotKind.ORDER, "War")
BUILDS = Slot(SlotKind.WINTER, "")


def shown(sheet):
    return {slot: [sheet.written(line) for line in lines] for slot, lines in sheet.slots.items()}


def test_a_changed_order_is_shown():
    sit = Game.new().situation
    sheet = Sheet(sit, "PO", "", [], carried=[]).retyped("A War H")
    assert shown(sheet) == {WARSAW: ["A War H"]}
    sheet.put(WARSAW, read_lines(sit, "PO", "A War - Poz"))
    assert shown(sheet) == {WARSAW: ["A War - Poz"]}


def test_a_list_from_an_earlier_phase_is_cleared_although_no_row_changes():
    sit = Game.new().situation
    sheet = Sheet(sit, "PO", "", [], carried=read_lines(sit, "PO", "Winter: Build A War"))
    assert shown(sheet) == {BUILDS: ["Build A War"]}
    sheet.put(BUILDS, [])
    assert shown(sheet) == {}
