"""What a chat needs in order to take orders: telling them from talk, sharing them out, completion, menus and doubts."""

import pytest

from raspad import Game
from raspad.bots import Strategist
from raspad.bots.simulation import play
from raspad.game.orders.chat import has_orders, parts_by_power
from raspad.game.orders.completion import completions
from raspad.game.orders.doubts import doubts
from raspad.game.orders.menus import order_headings, order_menus
from raspad.game.orders.picking import cleared, menus_of, picked, room_for_vote
from raspad.game.orders.sheet import Sheet
from raspad.game.orders.sheet_edits import apply
from raspad.judge.choices.movement import MovementChoices
from raspad.model.orders import Move


def sheet_of(text, game=None, power="PO"):
    return Sheet.on_file(game or Game.new(), power).retyped(text)


def winter():
    game = Game.new().after({"PO": [Move("War", "Lvi")]})
    while not game.position.phase.is_winter:
        game = game.after({})
    return game


@pytest.mark.parametrize("text", ["hi", "Can I have more time?", "I'm in Warsaw next week, sorry", "hold on", ""])
def test_talk_has_no_orders(text):
    assert not has_orders(Game.new().situation, ["PO"], text)


@pytest.mark.parametrize("text", ["A War - Lvi", "A War - Xyzzy", "cancel War", "All hold", "2: A Fin H", "A Kyv H"])
def test_an_attempt_at_an_order_is_not_talk(text):
    assert has_orders(Game.new().situation, ["PO"], text)


@pytest.mark.parametrize(
    ("text", "france", "turkey"),
    [
        ("A Par - Bur\nA Con - Bul", "A Par - Bur", "A Con - Bul"),
        ("A Con - Xyzzy", None, "A Con - Xyzzy"),
        ("A Con - Lon", None, "A Con - Lon"),
        ("cancel Con", None, "cancel Con"),
        ("All hold", "All hold", "All hold"),
        ("Turkey:\nAll hold", None, "Turkey:\nAll hold"),
        ("Retreats:\nA Con - Bul\nA Par - Gas", "Retreats:\nA Par - Gas", "Retreats:\nA Con - Bul"),
        ("If he agrees\nA Par H\nA Con H", "If he agrees\nA Par H", "If he agrees\nA Con H"),
        ("A Ber H", "A Ber H", None),
    ],
)
def test_a_text_is_shared_among_a_seats_powers(text, france, turkey):
    parts = parts_by_power(Game.new("classic").situation, ["France", "Turkey"], text)
    assert (parts.get("France"), parts.get("Turkey")) == (france, turkey)


def test_a_vote_is_cast_once_by_the_first_power_or_its_heading():
    game = Game.new()
    parts = parts_by_power(game.situation, ["PO", "UK"], "2: A Fin H\nUkraine:\n1: A Hun H")
    assert {power: game.check(part, power).orders for power, part in parts.items()} == {
        "PO": ["2: A Fin H"],
        "UK": ["1: A Hun H"],
    }


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("war - lv", "A War - Lvi"),
        ("warsaw moves lviv", "A War - Lvi"),
        ("2 fin", "2: A Fin H"),
        ("fin h", "1: A Fin H"),
    ],
)
def test_completion_finds_an_order_by_notation_or_by_name(typed, first):
    assert completions(Game.new().situation, "PO", typed)[0].text == first


@pytest.mark.parametrize("make", [Game.new, winter])
def test_a_completion_is_read_with_no_fault(make):
    game = make()
    offered = completions(game.situation, "PO", "")
    assert offered
    for each in [*offered[:150], *offered[150::25]]:
        assert [line.fault for line in game.check(each.text, "PO", amend=True).lines if line.fault] == [], each.text


def test_a_pick_joins_a_ranked_list_and_replaces_an_order():
    sheet = sheet_of("")
    for slot in ("order:War", "retreats:War"):
        [menu] = [menu for menu in menus_of(sheet) if menu["slot"] == slot]
        for number in (1, 2, 1):
            sheet = apply(sheet, picked(sheet, menu, menu["choices"][number])).sheet
    assert [len(lines) for lines in sheet.slots.values()] == [1, 2]
    assert len(apply(sheet, cleared(sheet, menu)).sheet.slots) == 1


def test_a_vote_has_the_room_of_the_one_that_it_replaces():
    sheet = sheet_of("2: A Fin H")
    room = {menu["at"]: room_for_vote(sheet, menu) for menu in menus_of(sheet) if menu["kind"] == "vote"}
    assert (room["Fin"], room["Hun"]) == (2, 0)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A War - Lvi\nA Gda H", []),
        ("All hold", []),
        ("A War - Cai\nA War H\nA Gda H", []),
        ("A War - Lvi", ["No order: Army in Gdansk"]),
        ("A War - Cai\nA Gda H", ["Void: A War - Cai"]),
        ("All hold\nA War - Xyzzy", ["Not answered, so it counts for nothing: A War - Xyzzy"]),
        ("All hold\n3: A Fin H", ["3: A Fin H. This counts for only 2: you have only 2 DP (§5.2)"]),
    ],
)
def test_doubts_before_ready(text, expected):
    assert doubts(sheet_of(text)) == expected


def test_doubts_follow_every_tap_so_they_do_not_search_for_choices(monkeypatch):
    sheet = sheet_of("A War - Lvi")
    monkeypatch.setattr(MovementChoices, "backings", lambda *_: pytest.fail("the supports were listed"))
    assert doubts(sheet) == ["No order: Army in Gdansk"]


def test_the_headings_are_those_of_the_menus_in_every_kind_of_phase():
    game = Game.new()
    play(game, dict.fromkeys(game.variant.players, Strategist()), 1, 0)
    kinds = set()
    for step in game.history:
        sit = game.at(str(step.position.phase)).situation
        for power in game.variant.players:
            menus = [menu for menu in order_menus(sit, power) if menu["kind"] == "order"]
            for menu in menus:
                assert menu.pop("choices")
                kinds.add(sit.phase.kind)
            assert order_headings(sit, power) == menus
    assert len(kinds) == 3
