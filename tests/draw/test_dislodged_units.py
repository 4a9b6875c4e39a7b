"""How a unit that must retreat is drawn."""

import random
import re
from xml.etree import ElementTree

import pytest
import shapely

from raspad import Game
from raspad.draw.layout.art import art_for
from raspad.draw.pictures import bare_board
from tests.support.dense import crowded_game, submissions, submit_all
from tests.support.drawings import marked

OUTLINE = 3.5  # half of the widest stroke round a unit


def cover(unit):
    """The unit's own shape, as it is drawn."""
    x, y, scale = map(float, re.findall(r"-?[\d.]+", unit.get("transform")))
    path = unit[0].get("d").replace("V-25C", " -20,-25 ")  # a sail's curve lies within its control points
    corners = [(float(across), float(down)) for across, down in re.findall(r"(-?[\d.]+),(-?[\d.]+)", path)]
    shape = shapely.Polygon([(x + across * scale, y + down * scale) for across, down in corners])
    return shape.buffer(OUTLINE * scale)


def badge_cover(badge):
    circles = [[float(circle.get(key)) for key in ("cx", "cy", "r")] for circle in badge if circle.get("r")]
    return shapely.union_all([shapely.Point(x, y).buffer(radius) for x, y, radius in circles])


def awaiting_retreats(variant, seeds):
    for seed in seeds:
        game = crowded_game(seed, variant)
        submit_all(game, submissions(game, random.Random(seed)))
        game.judge()
        if game.position.dislodged:
            yield game


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["dissolution", "classic"])
def test_a_dislodged_unit_hides_no_other(variant):
    checked = 0
    for game in awaiting_retreats(variant, range(100)):
        svg = bare_board(game.situation)
        board = shapely.box(0, 0, *art_for(game.variant).size)
        covers = {name: cover(unit) for name, (unit,) in marked(svg, "unit").items()}
        badges = [badge_cover(badge) for badge in marked(svg, "mark")["dislodged"]]
        for unit, _ in game.position.dislodged.values():
            name = f"{unit.side} {unit.label}"
            (badge,) = [badge for badge in badges if badge.contains(covers[name].centroid)]
            whole = badge | covers[name]
            assert [other for other, shape in covers.items() if shape.intersects(whole)] == [name]
            assert board.contains(covers[name])
            checked += 1
    assert checked > 50


def test_a_dislodged_fleet_stays_on_its_coast():
    game = Game.new("classic", {"units": {"France": ["F Spa/sc"], "England": ["F Gas", "F Por"]}})
    (before,) = marked(bare_board(game.situation), "unit")["France F Spa/sc"]
    game.submit("F Gas - Spa/nc\nF Por S F Gas - Spa", "England")
    game.submit("All hold", "France")
    game.judge()
    (after,) = marked(bare_board(game.situation), "unit")["France F Spa/sc"]
    assert cover(before).contains(cover(after).centroid)


def test_a_retreat_option_is_an_outline_of_the_unit_and_no_arrow():
    game = Game.new("classic", {"units": {"France": ["A Bur"], "Germany": ["A Mun", "A Ruh"]}})
    game.submit("A Mun - Bur\nA Ruh S A Mun - Bur", "Germany")
    game.submit("All hold", "France")
    game.judge()
    svg = bare_board(game.situation)
    options = marked(svg, "option")
    assert sorted(name.split()[-1] for name in options) == ["Bel", "Gas", "Mar", "Par", "Pic"]
    for name, (option,) in options.items():
        assert cover(option[0]).contains(shapely.Point(art_for(game.variant).spot(name.split()[-1])))
    curves = [part for part in ElementTree.fromstring(svg).iter() if "Q" in part.get("d", "")]
    assert not curves and not marked(svg, "order")  # every arrow is a curve
