"""Finds a place for each unit, label and crossing mark, and adds them to a board's outlines.

    python tools/place_labels.py VARIANT_FOLDER [RECIPE.toml]

The folder's outlines.json is rewritten. The recipe is needed only for split coasts.
A label with no room at home is put nearby; when the map is drawn, a line ties it to its province.
"""

import argparse
import json
import tomllib
from itertools import combinations
from pathlib import Path

import numpy as np
import shapely
from fontTools.ttLib import TTFont

from raspad.draw import style
from raspad.draw.geometry import rings, shared_edges
from raspad.model.board import Terrain
from raspad.variants import load_variant

STEP = 2  # pixels to a grid cell
GAP = 3


class Ruler:
    def __init__(self, file):
        font = TTFont(style.FONTS / file)
        self.widths = {c: font["hmtx"][g][0] / font["head"].unitsPerEm for c, g in font.getBestCmap().items()}

    def __call__(self, text, size):
        return sum(self.widths[ord(c)] for c in text) * size


SANS, BOLD, ITALIC = Ruler("sans.ttf"), Ruler("sans-bold.ttf"), Ruler("serif-italic.otf")


def polygon(path):
    shape = shapely.Polygon()
    for points in rings(path):
        shape = shape.symmetric_difference(shapely.make_valid(shapely.Polygon(points)).buffer(0))
    return shape


def blocks(province):
    """Ways to set a label, best first: a cost, a size, and each part's place from the top left."""
    sea = province.terrain == Terrain.SEA
    code = BOLD(province.id, style.CODE_SIZE)
    mark = style.MARK_WIDTH if province.vp else 0
    if province.oil:
        mark += style.MARK_WIDTH
    row = code + mark
    line = style.SEA_SIZE if sea else style.NAME_SIZE
    words = province.name.replace("-", "- ").split()
    wraps = [[words], *([words[:i], words[i:]] for i in range(1, len(words)))]
    for wrap in wraps if province.name != province.id else ():
        lines = [" ".join(part).replace("- ", "-") for part in wrap]
        width = max(row, *((ITALIC if sea else SANS)(text, line) for text in lines))
        top = line * len(lines) + 2
        parts = {"name": [[width / 2, line * (i + 0.8), text] for i, text in enumerate(lines)]}
        parts["code"] = [(width + mark) / 2, top + 19]
        parts["mark"] = [(width - row + style.MARK_WIDTH) / 2 - 1, top + 11]
        yield 12 * (len(lines) - 1), (width, top + 24), parts
    yield 150, (row, 24), {"code": [mark + code / 2, 19], "mark": [style.MARK_WIDTH / 2 - 1, 11]}
    if mark:
        width = max(code, mark)
        yield 175, (width, 47), {"code": [width / 2, 42], "mark": [(width - mark + style.MARK_WIDTH) / 2, 11]}


class Sheet:
    """The board as a grid, with what has been put on it."""

    def __init__(self, art, shapes, seas):
        self.xs, self.ys = np.meshgrid(*(np.arange(0, side, STEP) for side in art["size"]))
        self.taken = np.zeros(self.xs.shape, bool)
        self.taken[:6] = self.taken[-6:] = self.taken[:, :6] = self.taken[:, -6:] = True
        self.land = shapely.contains_xy(
            shapely.union_all([s for i, s in shapes.items() if i not in seas]), self.xs, self.ys
        )

    def window(self, shape, margin):
        x0, y0, x1, y1 = (int(v / STEP) for v in shape.buffer(margin).bounds)
        return np.s_[max(y0, 0) : y1 + 1, max(x0, 0) : x1 + 1]

    def take(self, shape):
        window = self.window(shape, GAP)
        self.taken[window] |= shapely.contains_xy(shape.buffer(GAP), self.xs[window], self.ys[window])


def box_sums(grid, width, height):
    total = np.pad(grid.astype(float).cumsum(0).cumsum(1), ((1, 0), (1, 0)))
    return total[height:, width:] - total[:-height, width:] - total[height:, :-width] + total[:-height, :-width]


def unit_spots(sheet, shape, entry):
    """Places where a unit's whole circle lies in the province and touches nothing else."""
    radius = style.unit_radius(entry["room"])
    inner = shape.buffer(-radius * 1.02)
    window = sheet.window(shape, 0)
    xs, ys = sheet.xs[window], sheet.ys[window]
    every = max(1, entry["room"] // 14)
    inside = shapely.contains_xy(inner, xs[::every, ::every], ys[::every, ::every])
    spots = [entry["anchor"], *zip(xs[::every, ::every][inside], ys[::every, ::every][inside], strict=True)]
    spots.sort(key=lambda spot: np.hypot(spot[0] - entry["anchor"][0], spot[1] - entry["anchor"][1]))
    free = [
        (int(x), int(y))
        for x, y in spots[:160]
        if not sheet.taken[window][np.hypot(xs - x, ys - y) < radius * 1.1].any()
    ]
    return radius, free[:: max(1, len(free) // 40)] or [tuple(entry["anchor"])]


def place(sheet, province, shape, entry, reserved):
    radius, spots = unit_spots(sheet, shape, entry)
    window = sheet.window(shape, 90)
    xs, ys = sheet.xs[window], sheet.ys[window]
    own = shapely.contains_xy(shape.buffer(-2), xs, ys)
    astray = np.where(own, 0, np.where(sheet.land[window], 1.0, 0.35))  # better at sea than on a neighbour
    blocked = sheet.taken[window].copy()
    for (x, y), r in reserved:
        blocked |= np.hypot(xs - x, ys - y) < r * 1.12 + GAP
    best = (np.inf,)
    for cost, (width, height), parts in blocks(province):
        w, h = int(width / STEP) + 2, int(height / STEP) + 2
        base = cost + (4000 if "name" in parts else 700) * box_sums(astray, w, h) / (w * h)
        base[box_sums(blocked, w, h) > 0] = np.inf
        left, top = xs[: base.shape[0], : base.shape[1]], ys[: base.shape[0], : base.shape[1]]
        for x, y in spots:
            gap = np.hypot(x - np.clip(x, left, left + width), y - np.clip(y, top, top + height)) - radius * 1.12
            score = base + 1.5 * gap + 0.25 * abs(left + width / 2 - x)
            score += np.where(top < y, 6, 0)  # better below the unit than above it
            score += 0.6 * np.hypot(
                (left + width / 2 + x) / 2 - entry["anchor"][0], (top + height / 2 + y) / 2 - entry["anchor"][1]
            )
            score[gap < GAP] = np.inf
            at = np.unravel_index(score.argmin(), score.shape)
            if score[at] < best[0]:
                best = (score[at], (x, y), (int(left[at]), int(top[at]), width, height), parts)
    _, unit, (left, top, width, height), parts = best
    entry["unit"] = list(unit)
    entry["name"] = [[round(left + x), round(top + y), text] for x, y, text in parts.get("name", ())]
    entry.update({key: [round(left + parts[key][0]), round(top + parts[key][1])] for key in ("code", "mark")})
    box = shapely.box(left, top, left + width, top + height)
    entry.pop("cramped", None)
    if "name" not in parts and box.intersection(shape).area < 0.75 * box.area:
        entry["cramped"] = True
    sheet.take(box)
    sheet.take(shapely.Point(unit).buffer(radius * 1.12))


def crossing(a, b):
    """A short line from just inside one province to just inside the other."""
    start, end = shapely.shortest_line(a.buffer(-5), b.buffer(-5)).coords
    return [round(v) for v in (*start, *end)]


def main(folder, recipe=None):
    path = Path(folder) / "outlines.json"
    art, board = json.loads(path.read_text(encoding="utf-8")), load_variant(Path(folder)).board
    shapes = {id_: polygon(entry["path"]) for id_, entry in art["provinces"].items()}
    sheet = Sheet(art, shapes, board.seas)
    art["coasts"] = tomllib.loads(Path(recipe).read_text(encoding="utf-8")).get("coasts", {}) if recipe else {}
    art["crossings"] = {f"{b.a}-{b.b}": crossing(shapes[b.a], shapes[b.b]) for b in board.borders if b.crossing}
    for line in art["crossings"].values():
        sheet.take(shapely.LineString([line[:2], line[2:]]).buffer(3))
    for spot in art["coasts"].values():
        sheet.take(shapely.Point(spot).buffer(style.COAST_RADIUS * 1.12))
    waiting = sorted(art["provinces"], key=lambda id_: (art["provinces"][id_]["room"], id_))
    while waiting:
        id_ = waiting.pop(0)
        tight = [art["provinces"][other] for other in waiting if art["provinces"][other]["room"] < 42]
        reserved = [(entry["anchor"], style.unit_radius(entry["room"])) for entry in tight]
        place(sheet, board.provinces[id_], shapes[id_], art["provinces"][id_], reserved)
    touching = set(shared_edges({id_: rings(entry["path"]) for id_, entry in art["provinces"].items()}))
    for a, b in combinations(sorted(shapes), 2):
        pair, listed = frozenset((a, b)), b in board.neighbours[a]
        if (pair in touching) != listed and not any(x.crossing and x.ends == pair for x in board.borders):
            print(f"{a}-{b} is {'in board.toml but not drawn' if listed else 'drawn but not in board.toml'}")
    rows = [f"  {json.dumps(id_)}: {json.dumps(entry)}" for id_, entry in art.pop("provinces").items()]
    head = "".join(f" {json.dumps(key)}: {json.dumps(value)},\n" for key, value in art.items())
    path.write_text("{\n" + head + ' "provinces": {\n' + ",\n".join(rows) + "\n }\n}\n", encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("recipe", nargs="?")
    arguments = parser.parse_args()
    main(arguments.folder, arguments.recipe)
