"""A retyped text is merged with whatever was saved elsewhere since its author last looked."""

import pytest

from raspad import Game
from raspad.game.orders.sheet import Sheet, Slot, SlotKind
from raspad.game.orders.sheet_edits import Retype, SetSlot, Take, apply

WARSAW = Slot(SlotKind.ORDER, "War")
HOLD, EAST, WEST = "A War H", "A War - Blr", "A War - Poz"


def sheet_of(text):
    return Sheet.on_file(Game.new(), "PO").retyped(text)


def never(slot, held):
    return False


def as_list(order):
    return [order] if order else []


@pytest.mark.parametrize(
    ("seen", "stored", "typed", "stands", "outcome"),
    [
        (HOLD, HOLD, HOLD, HOLD, "untouched"),
        (HOLD, EAST, HOLD, EAST, "untouched"),
        (HOLD, "", HOLD, "", "untouched"),
        ("", EAST, "", EAST, "untouched"),
        (HOLD, HOLD, WEST, WEST, "written"),
        ("", "", WEST, WEST, "written"),
        (HOLD, HOLD, "", "", "written"),
        (HOLD, WEST, WEST, WEST, "written"),
        (HOLD, "", "", "", "written"),
        (HOLD, EAST, WEST, EAST, "conflict"),
        (HOLD, EAST, "", EAST, "conflict"),
        (HOLD, "", WEST, "", "conflict"),
        ("", EAST, WEST, EAST, "conflict"),
    ],
)
def test_an_order_is_written_only_over_what_its_author_saw(seen, stored, typed, stands, outcome):
    edited = apply(sheet_of(stored), Retype(seen, typed), never)
    assert edited.sheet.text == stands
    assert edited.wrote == ({WARSAW: as_list(typed)} if outcome == "written" else {})
    assert edited.conflicts == ({WARSAW: as_list(typed)} if outcome == "conflict" else {})


def test_the_typed_words_stay_beside_an_order_and_a_vote_saved_elsewhere():
    edited = apply(sheet_of(f"{HOLD}\nA Gda - Ols\n1: A Aus H"), Retype(HOLD, "Warsaw to Poznan"), never)
    assert edited.sheet.text.splitlines() == ["Warsaw to Poznan", "A Gda - Ols", "1: A Aus H"]
    assert edited.conflicts == {}


@pytest.mark.parametrize("edit", [Retype(HOLD, WEST), SetSlot(WARSAW, [HOLD], [WEST])])
def test_an_author_who_may_overwrite_what_is_stored_wins(edit):
    edited = apply(sheet_of(EAST), edit, lambda slot, held: (slot, held) == (WARSAW, [EAST]))
    assert (edited.sheet.text, edited.wrote, edited.conflicts) == (WEST, {WARSAW: [WEST]}, {})
    assert apply(sheet_of(EAST), edit).sheet.text == WEST


def test_orders_that_are_taken_from_a_text_replace_only_those_for_the_same_units():
    edited = apply(sheet_of(f"{HOLD}\nA Gda H"), Take("Warsaw to Poznan"), never)
    assert (edited.sheet.text, edited.wrote) == (f"{WEST}\nA Gda H", {WARSAW: [WEST]})


def test_remarks_that_were_added_or_removed_in_either_place_stay_so():
    seen = "# kept\n# removed here\n# removed there"
    stored = "# kept\n# removed here\n\n# added there\n# added in both"
    typed = "# kept\n# removed there\n# added in both\n# added here"
    merged = apply(sheet_of(stored), Retype(seen, typed), never).sheet.text
    assert merged.splitlines() == ["# kept", "# added in both", "# added here", "# added there"]
