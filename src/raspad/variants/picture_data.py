"""Validates picture.toml: a point for each province, on the picture if there is one."""

from collections.abc import Collection, Mapping
from typing import Any

from raspad.model.board import Board, province_of
from raspad.model.errors import VariantError
from raspad.model.frozen import FrozenDict
from raspad.model.picture import Image, Picture
from raspad.variants.faults import Faults, check_characters, quoted, suggest
from raspad.variants.fitting import fit
from raspad.variants.shapes import LARGEST_PICTURE, PictureShape
from raspad.variants.spellings import place_spellings

FORMAT = 1
MOST_NAMED = 12  # provinces in one message

Points = Mapping[str, tuple[float, float]]


def read_picture(data: Mapping[str, Any], image: Image | None, board: Board, faults: Faults) -> Picture | None:
    """Read picture.toml. One that is only for checking need not be complete, and counts for nothing until it is."""
    check_characters(data, faults)
    written = fit(data, PictureShape, faults)
    if written.format > FORMAT:
        raise VariantError(f"{faults.file}: format: {written.format} is from a newer Raspad; upgrade to read it")
    here = faults.at("points")
    points = _by_place(written.points, board, here)
    if written.play and not here.is_reported:
        _check_all_placed(data.get("points", {}), board, here)
    _check_within(points, image, here)
    _check_apart(points, here)
    named = faults.at("named").keep_known(map(place_spellings(board).id_of, written.named), board.provinces, "province")
    if not (written.play or points.keys() >= board.provinces.keys()):
        return None
    return Picture(FrozenDict(points), image if written.play else None, has_labels=written.labels, named=named)


def _by_place(written: Points, board: Board, faults: Faults) -> Points:
    """Key the points by the board's own ids, and report unknown or repeated places."""
    spellings = place_spellings(board)
    coasts = [f"{province.id}/{coast}" for province in board.provinces.values() for coast in province.coasts]
    places = {*board.provinces, *coasts}
    points = {}
    for key, point in written.items():
        place = spellings.id_of(key)
        if place not in places:
            faults.at(key).add(f"unknown province or coast {quoted(key)}{suggest(key, places)}")
        elif place in points:
            faults.at(key).add(f"is a second point for {place}")
        else:
            points[place] = point
    return points


def _check_all_placed(keys: Collection[str], board: Board, faults: Faults) -> None:
    """Report the provinces with no point. A point that is written wrongly has its own fault, so it is not missing."""
    placed = set(map(place_spellings(board).id_of, keys))
    missing = [id_ for id_ in board.provinces if id_ not in placed]
    if missing:
        more = f" and {len(missing) - MOST_NAMED} more" if len(missing) > MOST_NAMED else ""
        faults.add(f"no point for {', '.join(missing[:MOST_NAMED])}{more}; `raspad variant edit` places them")


def _check_within(points: Points, image: Image | None, faults: Faults) -> None:
    width, height = (image.width, image.height) if image else (LARGEST_PICTURE, LARGEST_PICTURE)
    for place, (x, y) in points.items():
        if not (0 <= x <= width and 0 <= y <= height):
            faults.at(place).add(f"[{x:g}, {y:g}] is off the picture, which runs from [0, 0] to [{width}, {height}]")


def _check_apart(points: Points, faults: Faults) -> None:
    """Report points that coincide. A coast may share the point of its own province."""
    first_at: dict[tuple[int, int], str] = {}
    for place, (x, y) in points.items():
        other = first_at.setdefault((round(x), round(y)), place)
        if province_of(other) != province_of(place):
            faults.at(place).add(f"is the same point as {other}")
