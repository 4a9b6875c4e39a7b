import re
import struct
import subprocess
import sys
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pytest
import shapely
from fontTools.ttLib import TTFont

from raspad import Game
from raspad.draw import style
from raspad.draw.favor.honeycomb import PITCH, hex_centers
from raspad.draw.geometry import rings
from raspad.draw.layout.art import art_for
from raspad.draw.pictures import board_picture, favor_picture
from raspad.draw.replay.page import replay_page
from raspad.draw.svg import to_png
from raspad.judge.situation import Situation
from raspad.model.favor_map import FavorMap
from raspad.model.frozen import thaw
from raspad.model.phase import Phase
from tests.support.dense import crowded_game
from tests.support.drawings import SVG, disc, marked, outlines, text_box
from tests.support.files import SAMPLES

VARIANTS = pytest.mark.parametrize("variant", ["dissolution", "dissolution-1", "classic"])


def full_board(variant, kind):
    """A unit wherever one of this kind can stand; fleets on each province's first or last coast."""
    game = Game.new(variant)
    berths = [p.berths(kind[0]) for p in game.variant.board.provinces.values()]
    units = [f"{kind[0]} {at[-1 if kind == 'F2' else 0]}" for at in berths if at]
    return Game.new(variant, {"units": {game.variant.players[0]: units}}).svg()


@pytest.mark.slow
@VARIANTS
@pytest.mark.parametrize("kind", ["A", "F1", "F2"])
def test_each_unit_is_inside_its_province(variant, kind):
    svg = full_board(variant, kind)
    shapes, units = outlines(svg), marked(svg, "unit")
    assert len(units) > 50
    for name, (unit,) in units.items():
        inside = disc(unit).intersection(shapes[name.split()[-1][:3]]).area / disc(unit).area
        assert inside > (0.5 if "/" in name else 0.97), name  # on a split coast it stands at the shore


@VARIANTS
def test_the_pictures_borders_and_crossings_are_the_datas(variant):
    game = Game.new(variant)
    svg, borders = game.svg(), game.variant.board.borders
    edges = {id_: shape.boundary for id_, shape in outlines(svg).items()}
    touching = {frozenset((a, b)) for a, b in combinations(edges, 2) if edges[a].intersection(edges[b]).length > 0}
    crossings = {frozenset(pair.split("-")) for pair in marked(svg, "crossing")}
    assert crossings == {border.ends for border in borders if border.crossing}
    assert touching | crossings == {border.ends for border in borders}
    assert not marked(svg, "added") and not marked(svg, "removed")
    shapes = outlines(svg)
    for ends, line in art_for(game.variant).crossings.items():
        assert all(shapes[id_].intersects(shapely.MultiPoint(line)) for id_ in ends)


@VARIANTS
@pytest.mark.parametrize("kind", ["A", "F1", "F2"])
def test_labels_collide_with_nothing(variant, kind):
    svg, fonts = full_board(variant, kind), {file: TTFont(style.FONTS / file) for file in style.FACES}
    game = Game.new(variant)
    art = art_for(game.variant)
    labels = [(id_, text_box(text, fonts)) for id_, (group,) in marked(svg, "label").items() for text in group]
    others = [(name, disc(unit)) for name, (unit,) in marked(svg, "unit").items()]
    others += [(id_, shapely.Point(art.provinces[id_].mark).buffer(10)) for id_ in game.variant.board.vp]
    others += [(ends, shapely.LineString(line).buffer(3)) for ends, line in art.crossings.items()]
    everything = labels + others
    tree = shapely.STRtree([shape for _, shape in everything])
    clashes = [
        (name, everything[j][0])
        for i, (name, box) in enumerate(labels)
        for j in tree.query(box, "intersects")
        if j != i
    ]
    assert len(labels) > len(art.provinces) and not clashes


def strays_with_no_line(variant, svg):
    """The provinces with a text or mark that is neither inside nor at one end of a line whose other end is."""
    fonts = {file: TTFont(style.FONTS / file) for file in style.FACES}
    shapes, ties, art = outlines(svg), marked(svg, "tie"), art_for(variant)
    labels = marked(svg, "label")
    assert labels.keys() == variant.board.provinces.keys()
    lost = set()
    for id_, (label,) in labels.items():
        province, (x, y) = variant.board.provinces[id_], art.provinces[id_].mark
        parts = [text_box(text, fonts) for text in label]
        if province.vp or province.oil:
            parts.append(shapely.Point(x, y).buffer(7))
        if province.vp and province.oil:
            parts.append(shapely.Point(x + style.MARK_WIDTH - 1, y).buffer(7))
        lines = [line for tie in ties.get(id_, []) for line in rings(tie[0].get("d"))]
        starts = [shapely.Point(start) for start, end in lines if shapes[id_].contains(shapely.Point(end))]
        at_a_line = [part for part in parts if any(part.distance(start) < 7 for start in starts)]
        for part in parts:
            is_tied = any(part.distance(other) < 10 for other in at_a_line)  # a mark beside its code shares the line
            if not shapes[id_].contains(part.centroid) and not is_tied:
                lost.add(id_)
    return lost


@pytest.mark.parametrize("variant", ["dissolution", "classic"])
def test_a_centre_added_to_a_copy_has_a_mark_clear_of_its_code(raspad, variant):
    raspad(f"variant copy {variant} mine")
    file = Path("mine/board.toml")
    file.write_text(re.sub(r'(terrain = "(inland|coast)") }', r"\1, vp = 1 }", file.read_text("utf-8")), "utf-8")
    game, fonts = Game.new("mine"), {file: TTFont(style.FONTS / file) for file in style.FACES}
    added = game.variant.board.vp.keys() - Game.new(variant).variant.board.vp.keys()
    places, labels = art_for(game.variant).provinces, marked(game.svg(), "label")
    hidden = [
        id_
        for id_ in added
        for text in labels[id_][0]
        if text_box(text, fonts).intersects(shapely.Point(places[id_].mark).buffer(7))
    ]
    assert len(added) > 15 and not hidden


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["dissolution", "dissolution-1", "classic", "armed-neutrals"])
def test_each_label_and_centre_mark_is_in_its_province_or_tied_to_it(variant):
    game = Game.new(variant)
    assert not strays_with_no_line(game.variant, game.svg())
    assert not strays_with_no_line(game.variant, full_board(variant, "A"))


def test_only_what_is_outside_its_province_is_tied_to_it():
    game = Game.new("dissolution-1")
    assert list(marked(game.svg(), "tie")) == ["Pri"]
    assert strays_with_no_line(game.variant, game.svg().replace("data-tie", "data-other")) == {"Pri"}
    assert list(marked(full_board("dissolution-1", "A"), "tie")) == ["Pri", "Qat"]  # a unit pushes Qatar's code out


def favor_note(svg):
    return " ".join(line.text for line in marked(svg, "note").get("", []))


def test_the_favor_picture_says_what_is_ours_in_type_that_a_phone_can_show():
    game = Game.new()
    svg = game.svg(favor=True)
    placed_by_the_rulebook = ("ET", "YU")  # §11.3
    others = [power for power in game.variant.players if power not in placed_by_the_rulebook]
    ours = [space for power in others for space in game.position.embassies_held_by(power) if not space.is_perimeter]
    assert favor_note(svg).startswith(f"{len(ours)} default starting hexes and the lettering of the top two rows")
    assert favor_note(svg).endswith("not the author's.")
    _, _, width, height = map(float, ElementTree.fromstring(svg).get("viewBox").split())
    for line in marked(svg, "note")[""]:
        assert float(line.get("font-size")) * 360 / width >= 12
        assert shapely.box(0, 0, width, height).contains(text_box(line, {"sans.ttf": TTFont(style.FONTS / "sans.ttf")}))


def test_the_favor_picture_claims_no_hexes_that_others_chose(raspad):
    assert "starting hexes" in Game.new().replay()
    replay = Game.new(favor="random", seed=1).replay()
    assert "lettering" in replay and "starting hexes" not in replay
    raspad("variant copy dissolution mine")
    file = Path("mine/variant.toml")
    file.write_text(file.read_text(encoding="utf-8").replace('"N2o"', '"N2n"'), encoding="utf-8")
    note = favor_note(Game.new("mine").svg(favor=True))
    assert "lettering" in note and "starting hexes" not in note


@pytest.mark.parametrize("lean", ["default", "mirrored"])
def test_the_favor_maps_neighbours_are_the_judges(lean):
    honeycomb = FavorMap.of("NUIBR", lean)
    centers = {space: shapely.Point(at) for space, at in hex_centers(honeycomb).items()}
    for space, at in centers.items():
        beside = {other for other, there in centers.items() if other != space and at.distance(there) < PITCH * 1.1}
        assert beside == {other for other in honeycomb.touch[space] if not other.is_perimeter}
    svg = Game.new(rules={"lean": lean}).svg(favor=True)
    assert marked(svg, "space").keys() == honeycomb.steps.keys() and len(marked(svg, "unit")) == 50


def looks_failed(svg, order):
    (group,) = marked(svg, "order")[order]
    return style.FAILED in ElementTree.tostring(group, encoding="unicode")


def test_failed_orders_look_failed_and_an_intact_convoy_does_not():
    game = Game.new()
    game.submit("Egypt:\nA Cai - Asw - Khm\nW Asw C Cai - Khm\nF Alx - Lev\nPoland:\nA Gda S War - Poz")
    game.judge()
    svg = game.svg("S1992M")
    assert looks_failed(svg, "A Cai - Asw - Khm") and looks_failed(svg, "A Gda S A War - Poz")
    assert not looks_failed(svg, "W Asw C A Cai - Khm") and not looks_failed(svg, "F Alx - Lev")
    assert not marked(game.svg(), "order")


def test_what_befell_each_unit_is_marked():
    game = Game.load(SAMPLES / "game-v1.json")

    def count(mark, phase, **kind):  # less those in the legend
        return len(marked(game.svg(phase, **kind), "mark").get(mark, [])) - len(
            marked(Game.new().svg(**kind), "mark").get(mark, [])
        )

    assert [count(mark, "S1992M") for mark in ("dislodged", "disabled", "destroyed")] == [8, 1, 8]
    assert count("built", "W1992A") == 8
    assert count("kick", "S1992M", favor=True) == 3 and count("held", "W1992A", favor=True) == 3


def test_an_illegal_order_has_a_mark_of_its_own():
    game = Game.new()
    game.submit("A War - Par\nA Gda S A War - Poz", "PO")
    game.judge()
    assert len(marked(game.svg("S1992M"), "mark")["illegal"]) == len(marked(game.svg(), "mark")["illegal"]) + 1


def test_corrected_borders_are_marked():
    game = Game.new(corrections="add Inc-Tbz\nremove Gda-War\nremove Shi-UAE")
    svg = game.svg()
    assert list(marked(svg, "added")) == ["Inc-Tbz"] and list(marked(svg, "removed")) == ["Gda-War", "Shi-UAE"]
    assert "Shi-UAE" not in marked(svg, "crossing")


def test_a_border_that_is_put_back_is_drawn_as_it_was():
    game = Game.new(corrections="remove Gda-War")
    assert "changed the border Shi-UAE from all units to fleets and wings" in game.edit("add border Shi UAE fleet")
    game.edit("add border War Gda", "add border Shi UAE both")
    assert "data-added" not in game.svg() and "Shi-UAE" in marked(game.svg(), "crossing")


def test_a_variants_own_text_stays_text_and_bad_outlines_are_named(raspad):
    raspad("variant copy classic mine")
    file = Path("mine/variant.toml")
    file.write_text(file.read_text().replace("Classic Diplomacy", "<script>&$x"))
    game = Game.new("mine")
    assert "<script>&" not in game.svg() + game.replay() and marked(game.svg(), "unit")
    Path("mine/outlines.json").write_text('{"size": [9, 9], "provinces": {"Adr": {"path": "<g/>"}}}')
    assert "outlines.json: provinces.Adr" in raspad("variant check mine", 1)


FORBIDDEN_IN_XML = "\x00\x08\x0b\x1b\ud83d \udc00\ufffe\uffff"


@pytest.mark.slow
def test_no_name_breaks_a_picture_or_a_replay():
    game = Game.new()  # the names are put in behind the loader, which refuses some of these
    powers = {id_: power._replace(name=f"X{FORBIDDEN_IN_XML}") for id_, power in game.variant.powers.items()}
    rules = game.variant.rules._replace(autumn=FORBIDDEN_IN_XML)
    variant = replace(game.variant, name=f"Y{FORBIDDEN_IN_XML}", powers=powers, rules=rules)
    sit = Situation(variant, game.position.in_phase(Phase.autumn(1992)))
    for svg in (board_picture(sit), favor_picture(sit)):
        assert "X" in [text.text.strip() for text in ElementTree.fromstring(svg).iter(f"{SVG}text")]
    assert to_png(favor_picture(sit)).startswith(b"\x89PNG")
    assert b"<title>Y " in replay_page([(sit, None)]).encode()


@pytest.mark.slow
def test_no_orders_text_breaks_a_picture_or_a_replay():
    game = Game.new("classic")
    sit = game.situation
    game.submit("A Par - Bur", "France")
    report = thaw(game.judge().data)
    for row in report["orders"]:
        row["order"] += FORBIDDEN_IN_XML
    svg = board_picture(sit, report)
    assert [order.strip() for order in marked(svg, "order")] == ["A Par - Bur"]
    assert to_png(svg).startswith(b"\x89PNG")
    assert b"A Par - Bur" in replay_page([(sit, report)]).encode()


@pytest.mark.slow
def test_pictures_hold_no_secret_and_never_vary(tmp_path):
    game = Game.load(SAMPLES / "game-v1.json")
    public = game.replay()
    game.submit("A Kyv - Lvi\n1: A Aus - Hun", "UK")
    assert game.replay() == public and "S A Bgd - Hun" not in public
    assert not re.search(r"(?:src|href)=\"(?!#)|url\((?!data:|#)", public)
    game.save(tmp_path / "g.json")
    for seed in "12":
        env = {"PYTHONHASHSEED": seed, "PYTHONPATH": str(Path(style.__file__).parents[2])}
        command = [sys.executable, "-m", "raspad", "replay", "g.json", "-o", "r.html"]
        subprocess.run(command, cwd=tmp_path, env=env, check=True, capture_output=True)
        assert (tmp_path / "r.html").read_text(encoding="utf-8") == public


@pytest.mark.slow
def test_png(raspad):
    crowded_game(1).save("g.json")
    raspad("map g.json -o m.png")
    png = Path("m.png").read_bytes()
    assert png.startswith(b"\x89PNG") and struct.unpack(">I", png[16:20])[0] == 2560 and len(png) < 8_000_000
    assert "must end in .svg or .png" in raspad("map g.json -o m.jpg", 2)
    raspad("new c.json --variant classic")
    assert "no Favor Map" in raspad("map c.json -o m.svg --favor", 1)


def test_importing_raspad_loads_no_picture_or_web_library():
    heavy = ("resvg", "fastapi", "jinja", "raspad.draw")
    script = f"import raspad, sys; print([m for m in sys.modules if m.startswith({heavy})])"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == "[]\n"
