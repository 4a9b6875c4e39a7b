from dataclasses import replace
from pathlib import Path

import pytest

from raspad import Game
from raspad.model.board import Board
from raspad.model.favor_map import Space
from raspad.model.frozen import thaw
from raspad.model.position import with_embassy
from raspad.model.rules import FavorStart
from raspad.study.changes import Start, changes_between, headings
from raspad.variants import build_variant, load_variant


def start(*arguments, **options):
    game = Game.new(*arguments, **options)
    return Start(game.variant, game.position)


def test_a_moved_centre_is_named_and_heads_its_side():
    data = thaw(load_variant("classic").data)
    provinces, italy = data["board"]["provinces"], data["powers"]["Italy"]
    provinces["Apu"]["vp"] = provinces["Nap"].pop("vp")
    provinces["Bel"]["vp"] = 2
    italy.update(homes=["Apu", "Rom", "Ven"], units=["F Nap", "F Rom", "A Ven"], color="#000000")
    sides = start("classic"), start(build_variant(data))
    changes = changes_between(*sides)
    assert [(change.kind, change.clause, change.provinces, change.only_in) for change in changes] == [
        ("center", "Apulia is a centre", ("Apu",), "b"),
        ("vp", "Belgium is worth 2 VP, not 1", ("Bel",), ""),
        ("center", "Naples is no centre", ("Nap",), "a"),
        ("home", "Naples is no home centre of Italy", ("Nap",), "a"),
        ("home", "Apulia is a home centre of Italy", ("Apu",), "b"),
        ("owner", "Apulia starts as Italy's", ("Apu",), "b"),
        ("unit", "Italy's fleet in Rome replaces Italy's army in Rome", ("Rom",), ""),
    ]
    assert headings(sides, changes) == [
        "A: Classic Diplomacy",
        "B: Classic Diplomacy, where Apulia is a centre, with 6 more changes",
    ]


def test_a_border_has_its_two_ends():
    usual = start("classic")
    board = usual.variant.board
    cut = Board.of(board.provinces.values(), [border for border in board.borders if border.ends != {"Bur", "Mun"}])
    (change,) = changes_between(usual, usual._replace(variant=replace(usual.variant, board=cut)))
    assert change.text == "In B, there is no longer a border for armies between Burgundy and Munich."
    assert (change.provinces, change.only_in) == (("Bur", "Mun"), "a")


def test_rules_and_the_start_are_named():
    changed = start("dissolution", {"phase": "F1995M"}, rules={"victory": 25, "lean": "mirrored"})
    clauses = [change.clause for change in changes_between(start("dissolution"), changed)]
    assert [clause.partition(",")[0] for clause in clauses] == [
        "victory is 25",
        "favor.lean is mirrored",
        "play starts in Autumn 1995",
    ]


def test_a_coin_toss_is_no_change():
    sides = [start("classic", rules={"players": 2, "toss": toss}) for toss in (0, 1)]
    assert changes_between(*sides) == ()
    assert len(set(headings(sides, ()))) == 2


def test_unlike_boards_can_be_compared():
    kinds = {change.kind for change in changes_between(start("classic"), start("dissolution"))}
    assert kinds >= {"province", "center", "power", "border", "rule", "unit", "start"}


def test_favor_that_is_drawn_afresh_is_compared_by_its_values():
    usual = start("dissolution")
    drawn = replace(usual.variant, favor=usual.variant.favor._replace(start=FavorStart.RANDOM))

    def clauses(variant, space):
        moved = usual.position._replace(embassies=with_embassy(usual.position.embassies, "EG", Space(space)))
        return [change.clause for change in changes_between(Start(variant, usual.position), Start(variant, moved))]

    assert clauses(usual.variant, "N2j") == ["Egypt's embassy starts on N2j, not N2o"]
    assert clauses(drawn, "N2j") == []
    assert clauses(drawn, "N3f") == ["Egypt starts with Favor 3 in slice N, not 2"]


@pytest.mark.slow
@pytest.mark.parametrize(("games", "mark"), [(4, ""), (12, " *")])
def test_the_terminal_names_the_change_and_marks_only_what_is_real(raspad, games, mark):
    Path("p.json").write_text('{"units": {}}')
    options = "--variant classic --years 1 --jobs 1 --field random --position p.json --versus-rule victory=4"
    printed = raspad(f"simulate --games {games} {options}")
    assert "B: Classic Diplomacy, where victory is 4, not 18, from S1901M" in printed
    assert f"Games won: +100%{mark}." in printed
