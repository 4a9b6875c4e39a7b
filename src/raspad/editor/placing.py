"""Changes picture.toml. Each function returns what it did, in words."""

import os
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from pathlib import Path

from raspad.draw.geometry import Point
from raspad.editor.canvas import canvas_of
from raspad.editor.commands import PlacePoint, PlayOnPicture, ShowName
from raspad.editor.documents import Documents, table_in
from raspad.editor.draft import Draft
from raspad.editor.files import Change, read_file
from raspad.model.board import province_of
from raspad.model.errors import RaspadError
from raspad.model.picture import ImageKind
from raspad.variants import picture_file
from raspad.variants.faults import quoted
from raspad.variants.spellings import place_spellings

ENDINGS: dict[ImageKind, str] = {"png": "png", "jpeg": "jpg"}


def place(documents: Documents, command: PlacePoint) -> str:
    draft, location = documents.draft, command.location
    province = draft.province(province_of(location))
    if location != province.id and location.partition("/")[2] not in province.coasts:
        raise RaspadError(f"{province.name} has no such coast as {quoted(location)}")
    if command.point is None:
        remove_points(documents, lambda place: place == location)
        return f"take {draft.board.name(location)} off the picture"
    put(documents, location, command.point)
    return f"place {draft.board.name(location)}"


def put(documents: Documents, location: str, point: Sequence[float]) -> None:
    canvas = canvas_of(documents.draft)
    (x, y), (width, height) = point, canvas.size
    if not (0 <= x <= width and 0 <= y <= height):
        raise RaspadError(f"[{x:g}, {y:g}] is off the picture, which runs from [0, 0] to [{width}, {height}]")
    # With no picture the other guesses are already right, and one point alone would be a fault.
    others = {} if documents.draft.picture_name else canvas.guesses
    _write(documents, {**others, location: (x, y)})


def accept_guesses(documents: Documents) -> str:
    guesses = canvas_of(documents.draft).guesses
    if not guesses:
        raise RaspadError("there is no guess to accept")
    _write(documents, guesses)
    return "place the rest"


def clear_points(documents: Documents) -> str:
    remove_points(documents, lambda _: True)
    return "clear the points"


def play_on_picture(documents: Documents, command: PlayOnPicture) -> str:
    if not documents.draft.picture_name:
        raise RaspadError("there is no picture; load one first")
    documents.picture["play"] = command.play
    return "play on the picture" if command.play else "keep the picture for checking"


def show_name(documents: Documents, command: ShowName) -> str:
    province = documents.draft.province(command.province)
    if not documents.draft.points:
        raise RaspadError(f"place {province.name} first")
    set_named(documents, province.id, command.shown)
    return f"{'show' if command.shown else 'hide'} the name of {province.name}"


def set_named(documents: Documents, id_: str, is_named: bool) -> None:
    """Add a province to those whose names are written on the picture, or take it off that list."""
    before = documents.draft.named
    after = before | {id_} if is_named else before - {id_}
    if after == before:
        return
    if after:
        documents.picture["named"] = sorted(after)
    else:
        del documents.picture["named"]


def remove_points(documents: Documents, is_unwanted: Callable[[str], bool]) -> None:
    if not documents.draft.points:
        return
    spellings = place_spellings(documents.draft.board)
    points = table_in(documents.picture, "points")
    for key in list(points):
        if is_unwanted(spellings.id_of(key)):
            del points[key]


def _write(documents: Documents, new: Mapping[str, Point]) -> None:
    """Write points to picture.toml. A point that is there already keeps its key, however that is spelt."""
    spellings = place_spellings(documents.draft.board)
    points = table_in(documents.picture, "points")
    keys = {spellings.id_of(key): key for key in points}
    for location, (x, y) in new.items():
        points[keys.get(location, location)] = [round(x), round(y)]


def load_picture(draft: Draft, raw: bytes, name: str) -> dict[str, Change]:
    """Return the changes that copy a picture into the folder. No picture is written over, so the last one stays."""
    new = picture_file.inspect(raw, name)
    if raw == draft.picture_bytes:
        return {}
    file = _name_for(draft.folder, raw, ENDINGS[new.kind])
    documents = Documents(draft)
    documents.picture["file"] = file
    if draft.outlines and not draft.picture_name:  # it has a map to play on, and this one may have units painted on it
        documents.picture["play"] = False
    all_fit = all(x <= new.width and y <= new.height for x, y in draft.points.values())
    if draft.image or not all_fit:  # it is most likely the same map at another size
        width, height = canvas_of(draft).size
        scaled = {at: (x * new.width / width, y * new.height / height) for at, (x, y) in draft.points.items()}
        _write(documents, scaled)
    copy = {} if (draft.folder / file).exists() else {file: Change(None, raw)}
    return {**copy, **documents.changes()}


def _name_for(folder: Path, raw: bytes, ending: str) -> str:
    for path in sorted(folder.iterdir()):
        if path.is_file() and not path.is_symlink() and path.stat().st_size == len(raw) and read_file(path) == raw:
            return path.name
    names = (f"map.{ending}" if number == 1 else f"map-{number}.{ending}" for number in count(1))
    return next(name for name in names if not os.path.lexists(folder / name))
