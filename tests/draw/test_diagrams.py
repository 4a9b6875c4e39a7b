import struct

import pytest
import shapely

from raspad import Game
from raspad.draw.layout.diagram import DISC_RADIUS, MOST_DISCS, diagram
from raspad.draw.legend import LINK_WORDS
from raspad.draw.svg import TALLEST_PNG, WIDEST_PNG, document, to_png
from raspad.model.errors import TooLargeError
from tests.support.drawings import marked
from tests.support.files import SAMPLES

SHAPES = {
    "grid": lambda count: [(i, j) for i in range(count) for j in (i + 1, i + 40) if j < count and j % 40 >= i % 40],
    "chain": lambda count: [(i, i + 1) for i in range(count - 1)],
    "star": lambda count: [(0, i) for i in range(1, count)],
    "pairs": lambda count: [(i, i + 1) for i in range(0, count - 1, 2)],
}


def game_on(folder, shape, count):
    provinces = [f'Pr{i} = {{ terrain = "inland", vp = {int(i < 2)} }}' for i in range(count)]
    borders = [f'Pr{i}-Pr{j} = {{ by = "army" }}' for i, j in SHAPES[shape](count)]
    (folder / "board.toml").write_text("\n".join(["[provinces]", *provinces, "[borders]", *borders]))
    powers = [f'[powers.{name}]\nhomes = ["Pr{i}"]\nunits = ["A Pr{i}"]' for i, name in enumerate(["Red", "Blue"])]
    (folder / "variant.toml").write_text("\n".join(['format = 1\nname = "Big"\n[rules]\nvictory = 2', *powers]))
    return Game.new(folder)


def overlaps(art):
    middles = [shapely.Point(place.anchor) for place in art.provinces.values()]
    near = shapely.STRtree(middles).query(middles, "dwithin", distance=2 * DISC_RADIUS)
    return [(one, other) for one, other in near.T if one < other]


def test_a_variant_with_no_outlines_gets_a_diagram_with_a_legend_for_its_lines():
    svg = Game.new(SAMPLES / "variant-v1")._repr_svg_()
    assert len(marked(svg, "border")) == 5 and len(marked(svg, "unit")) == 3
    assert all(f">{words}<" in svg for words in LINK_WORDS.values())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("shape", "count"), [("grid", 300), ("star", 300), ("chain", 100), ("pairs", 100), ("chain", 2)]
)
def test_no_two_discs_overlap(tmp_path, shape, count):
    art = diagram(game_on(tmp_path, shape, count).variant.board)
    assert len(art.provinces) == count and not overlaps(art)


def test_a_board_past_the_limit_is_refused_with_a_way_onward(tmp_path):
    with pytest.raises(TooLargeError, match=r"up to 2,000 provinces.*picture\.toml"):
        game_on(tmp_path, "chain", MOST_DISCS + 1).svg()


@pytest.mark.parametrize("size", [(90_000, 900), (900, 90_000)])
def test_a_long_diagrams_png_is_scaled_down(size):
    width, height = struct.unpack(">II", to_png(document("", size, "Long"))[16:24])
    assert width == WIDEST_PNG or abs(height - TALLEST_PNG) < 50
