"""Draw a Diplomacy board from Natural Earth regions, and list the borders the drawing has.

    python draw_board.py RECIPE.toml ADMIN1.shp OUT_DIR

ADMIN1.shp is Natural Earth's ne_10m_admin_1_states_provinces_lakes (public domain; conda-forge
ships it in cartopy_offlinedata). Needs numpy, scipy, shapely, rasterio and pyshp.

Provinces are painted on a raster, so neighbours share their border exactly, then traced.
Writes outlines.json (SVG paths, anchor points), drawn-borders.tsv and preview.svg.
"""

import argparse
import json
import tomllib
from collections import Counter
from pathlib import Path

import numpy as np
import shapefile
import shapely
from rasterio import features
from scipy import ndimage
from scipy.interpolate import PchipInterpolator
from shapely.geometry import shape

WATER, OFF_LAND, OFF_WATER = "~", "off-land", "off-water"
OVERSAMPLE = 2
SPECK_PIXELS = 260


class Canvas:
    """A raster of province numbers under the recipe's warped projection."""

    def __init__(self, frame):
        lons, xs = zip(*frame["x"], strict=False)
        lats, ys = zip(*frame["y"], strict=False)
        self.x, self.y = PchipInterpolator(lons, xs), PchipInterpolator(lats, ys)
        self.bounds = (lons[0], lats[0], lons[-1], lats[-1])
        self.size = (max(xs), max(ys))
        self.shape = (self.size[1] * OVERSAMPLE, self.size[0] * OVERSAMPLE)
        self.names = [WATER, OFF_LAND, OFF_WATER]
        self.cells = np.zeros(self.shape, np.uint8)

    def number(self, name):
        if name not in self.names:
            self.names.append(name)
        return self.names.index(name)

    def project(self, geometry):
        clipped = shapely.segmentize(shapely.clip_by_rect(geometry, *self.bounds), 0.25)
        return shapely.transform(clipped, lambda p: np.column_stack([self.x(p[:, 0]), self.y(p[:, 1])]) * OVERSAMPLE)

    def paint(self, name, over, ring):
        area = features.rasterize([self.project(shapely.Polygon(ring))], self.shape).astype(bool)
        area &= np.isin(self.cells, [self.number(n) for n in over])
        self.cells[area] = self.number(name)

    def dissolve(self, mask):
        """Give each masked pixel to the nearest unmasked one."""
        nearest = ndimage.distance_transform_edt(mask, return_distances=False, return_indices=True)
        self.cells = self.cells[tuple(nearest)]


def paint_land(canvas, recipe, admin1):
    owner = {part: name for name, parts in recipe["land"].items() for part in parts}
    unused, painted = set(owner), []
    for row in shapefile.Reader(admin1).iterShapeRecords():
        country, region = row.record["adm0_a3"], row.record["name"]
        key = f"{country}:{region}" if f"{country}:{region}" in owner else country
        if not row.shape.points or not shapely.box(*row.shape.bbox).intersects(shapely.box(*canvas.bounds)):
            continue
        outline = canvas.project(shapely.make_valid(shape(row.shape.__geo_interface__)))
        if not outline.is_empty:
            unused.discard(key)
            painted.append((outline, canvas.number(owner.get(key, OFF_LAND))))
    if unused:
        print("not in the frame or misspelt:", ", ".join(sorted(unused)))
    canvas.cells = features.rasterize(painted, canvas.shape, dtype=np.uint8)


def fill_lakes(canvas, recipe):
    water, _ = ndimage.label(canvas.cells == 0)
    seeds = [canvas.project(shapely.Point(p)) for p in recipe["frame"]["oceans"]]
    oceans = [water[int(p.y), int(p.x)] for p in seeds]
    canvas.dissolve((water > 0) & ~np.isin(water, oceans))


def tidy(canvas, recipe):
    """Drop specks, and turn a province's outlying islands into scenery."""
    specks = np.zeros(canvas.shape, bool)
    for number, name in enumerate(list(canvas.names)):
        parts, count = ndimage.label(canvas.cells == number)
        sizes = np.bincount(parts.ravel())
        sizes[0] = 0
        small = sizes < SPECK_PIXELS
        small[[0, sizes.argmax()]] = False
        specks |= small[parts]
        if count > 1 and name in recipe["land"] and name not in recipe["frame"].get("archipelagos", []):
            canvas.cells[(parts > 0) & (parts != sizes.argmax())] = canvas.number(OFF_LAND)
    canvas.dissolve(specks)


def drawn_borders(canvas, seas):
    """Yield (a, b, shared length, whether two land provinces meet at a sea)."""
    cells, names = canvas.cells.astype(int), canvas.names
    lengths = Counter()
    for one, other in ((cells[:, :-1], cells[:, 1:]), (cells[:-1], cells[1:])):
        differ = one != other
        lengths.update(frozenset((names[a], names[b])) for a, b in zip(one[differ], other[differ], strict=False))
    blocks = np.sort(np.stack([cells[:-1, :-1], cells[:-1, 1:], cells[1:, :-1], cells[1:, 1:]]), axis=0)
    junctions = blocks[:, (np.diff(blocks, axis=0) > 0).sum(axis=0) >= 2].T
    meetings = [{names[n] for n in junction} for junction in junctions]
    for pair, length in lengths.items():
        if not pair & {OFF_LAND, OFF_WATER}:
            coast = not pair & seas and any(pair <= m and m & seas for m in meetings)
            yield *sorted(pair), length // OVERSAMPLE, coast


def trace(canvas):
    """Return each name's simplified polygons, still sharing their borders exactly."""
    rings = [shape(g).boundary for g, _ in features.shapes(canvas.cells)]
    arcs = shapely.line_merge(shapely.union_all(rings))
    faces = shapely.polygonize([shapely.union_all(shapely.simplify(arcs, 1.1 * OVERSAMPLE))])
    outlines = {}
    for face in faces.geoms:
        if face.area > 12:
            inside = shapely.maximum_inscribed_circle(face).coords[0]
            name = canvas.names[canvas.cells[int(inside[1]), int(inside[0])]]
            outlines.setdefault(name, []).append(shapely.transform(face, lambda p: p / OVERSAMPLE))
    return outlines


def svg_path(polygons):
    rings = [ring for p in polygons for ring in (p.exterior, *p.interiors)]
    return "".join("M" + " ".join(f"{x:g},{y:g}" for x, y in r.coords[:-1]) + "Z" for r in rings)


def describe(polygons):
    circle = shapely.maximum_inscribed_circle(max(polygons, key=lambda p: p.area))
    return {"anchor": [round(v) for v in circle.coords[0]], "room": round(circle.length), "path": svg_path(polygons)}


def preview(board, seas):
    width, height = board["size"]
    out = [f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" fill-rule="evenodd">']
    out += [f'<path d="{d}" fill="{"#bbb" if n == OFF_LAND else "#e3edf3"}"/>' for n, d in board["scenery"].items()]
    for index, (name, p) in enumerate(board["provinces"].items()):
        fill = "#bfdcef" if name in seas else f"hsl({index * 47 % 360},45%,82%)"
        out.append(f'<path d="{p["path"]}" fill="{fill}" stroke="#333"/>')
    out += [f'<path d="{d}" fill="none" stroke="#27c" stroke-width="3"/>' for d in board["canals"].values()]
    for name, p in board["provinces"].items():
        x, y = p["anchor"]
        out.append(
            f'<text x="{x}" y="{y + 7}" font-size="21" font-family="DejaVu Sans" text-anchor="middle">{name}</text>'
        )
    return "\n".join([*out, "</svg>"])


def main(recipe_path, admin1, out_dir):
    recipe, out = tomllib.loads(Path(recipe_path).read_text()), Path(out_dir)
    canvas, seas = Canvas(recipe["frame"]), set(recipe["sea"]) - {OFF_WATER}
    paint_land(canvas, recipe, admin1)
    fill_lakes(canvas, recipe)
    for stroke in recipe.get("paint", []):
        canvas.paint(stroke["to"], stroke["over"], stroke["ring"])
    for name, ring in recipe["sea"].items():
        canvas.paint(name, [WATER], ring)
    canvas.cells[canvas.cells == 0] = canvas.number(OFF_WATER)
    tidy(canvas, recipe)
    tidy(canvas, recipe)

    outlines = trace(canvas)
    lines = {n: canvas.project(shapely.LineString(p)) for n, p in recipe.get("canals", {}).items()}
    board = {
        "size": canvas.size,
        "scenery": {n: svg_path(outlines.pop(n)) for n in (OFF_LAND, OFF_WATER) if n in outlines},
        "canals": {
            n: "M" + " ".join(f"{x / OVERSAMPLE:.0f},{y / OVERSAMPLE:.0f}" for x, y in line.simplify(2).coords)
            for n, line in lines.items()
        },
        "provinces": {n: describe(outlines[n]) for n in sorted(outlines)},
    }
    out.mkdir(parents=True, exist_ok=True)
    (out / "outlines.json").write_text(json.dumps(board, indent=1) + "\n")
    (out / "preview.svg").write_text(preview(board, seas))
    rows = sorted(drawn_borders(canvas, seas))
    with (out / "drawn-borders.tsv").open("w") as file:
        for a, b, length, meet_at_sea in rows:
            print(a, b, length, "coast" if meet_at_sea else "", sep="\t", file=file)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("recipe", "admin1", "out_dir"):
        parser.add_argument(name)
    arguments = parser.parse_args()
    main(arguments.recipe, arguments.admin1, arguments.out_dir)
