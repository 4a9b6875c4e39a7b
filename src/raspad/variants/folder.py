"""Finds a variant's folder and reads its files."""

import json
import shutil
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from raspad.datafile import parse_json, parse_toml
from raspad.model.errors import RaspadError, VariantError
from raspad.model.variant import Variant
from raspad.textfile import read_text, with_plain_spaces
from raspad.variants import picture_file
from raspad.variants.build import build_variant, cache_key, image_data
from raspad.variants.faults import quoted, suggest
from raspad.variants.shapes import is_blank

HOME = Path(__file__).parent
BUILT_IN = {"dissolution": "dissolution-2.1", "dissolution-1": "dissolution-1", "classic": "classic"}
EXAMPLES = {"armed-neutrals": "armed-neutrals"}
BUNDLED = {**BUILT_IN, **EXAMPLES, "dissolution-2.1": "dissolution-2.1"}
OUTLINES_LIMIT = 5_000_000  # bytes


def find_folder(name: str | Path) -> Path:
    if isinstance(name, str) and name.lower() in BUNDLED:
        return HOME / BUNDLED[name.lower()]
    folder = Path(name)
    if folder.name in ("variant.toml", "board.toml"):
        folder = folder.parent
    if not (folder / "variant.toml").is_file():
        raise VariantError(
            f"no variant {str(name)!r}: give {', '.join(BUILT_IN)}, "
            f"or a folder that holds a variant.toml{suggest(str(name), BUNDLED)}"
        )
    return folder


def load_variant(name: str | Path, house: Mapping[str, Any] | None = None) -> Variant:
    """Load the bundled variant of this name, or the one in this folder."""
    if isinstance(name, str) and name in BUNDLED:
        return _bundled(name, cache_key(house or {}))
    return build_variant(_read_folder(find_folder(name)), house)


@lru_cache(maxsize=64)
def _bundled(name: str, house: str) -> Variant:
    return build_variant(_read_folder(HOME / BUNDLED[name]), json.loads(house))


def bundled_outlines(name: str) -> Any:
    """Read a bundled board's outlines.json. A variant's data has only its name."""
    return json.loads((HOME / name / "outlines.json").read_text(encoding="utf-8"))


def make_empty_folder(target: Path) -> None:
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise RaspadError(f"{target} already exists; name a new or empty folder")
    target.mkdir(parents=True, exist_ok=True)


def name_of_copy(name: str, target: Path) -> str:
    """Name a copy of a variant after its folder, as in `Dissolution 2.1 (my-board)`."""
    return f"{name} ({target.resolve().name})"


def copy_variant(name: str, target: Path) -> None:
    """Copy a variant into a new folder, under a name of its own."""
    source = find_folder(name)
    files = ["variant.toml", "board.toml", "outlines.json", "picture.toml"]
    named = _read_toml(source / "picture.toml", []).get("file")
    if isinstance(named, str):
        files.append(str(picture_path(source, named).relative_to(source)))
    make_empty_folder(target)
    for file in files:
        if (source / file).is_file():
            (target / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source / file, target / file)
    # A designer's folder that is only copied elsewhere, such as to a server, is still the same variant.
    if source.parent == HOME or source.resolve().name != target.resolve().name:
        _rename_copy(source, target)


def _rename_copy(source: Path, target: Path) -> None:
    import tomlkit  # loading a variant should not wait for it

    file = target / "variant.toml"
    name = _read_toml(file, []).get("name")
    if isinstance(name, str):
        document = tomlkit.parse(with_plain_spaces(read_text(file)))
        document["name"] = name_of_copy(name.removesuffix(name_of_copy("", source)), target)
        file.write_bytes(document.as_string().encode())


def picture_path(folder: Path, file: str) -> Path:
    """Locate picture.toml's `file`. It must be inside the folder, or a shared game could carry off another file."""
    path = folder / file.replace("\\", "/")
    is_plain = file.isprintable() and not Path(file).is_absolute() and ".." not in path.parts[len(folder.parts) :]
    if not (is_plain and path.resolve().is_relative_to(folder.resolve())):
        raise VariantError(f"picture.toml: file: {quoted(file)} is outside the variant's folder; copy it there")
    return path


def _read_folder(folder: Path) -> dict[str, Any]:
    """Read variant.toml, with the other files' contents under `board`, `outlines`, `picture` and `image`."""
    faults: list[str] = []
    data = _read_toml(folder / "variant.toml", faults)
    for key in ("picture", "image"):
        if key in data:
            faults.append(f"variant.toml: {key}: unknown key; a picture is named in picture.toml")
    if (folder / "picture.toml").exists():
        data.update(_read_picture(folder, faults))
    if "board" in data:  # it borrows a bundled board
        if str(data["board"]) not in BUILT_IN:
            raise VariantError(f"variant.toml: board: must be {' or '.join(BUILT_IN)}; leave it out to use board.toml")
        folder = HOME / BUILT_IN[data["board"]]
    if not faults or (folder / "board.toml").exists():
        data["board"] = _read_toml(folder / "board.toml", faults)
    outlines = folder / "outlines.json"
    if outlines.exists():
        data["outlines"] = _read_outlines(outlines, faults)
    if faults:
        raise VariantError(*faults)
    return data


def _read_toml(path: Path, faults: list[str]) -> dict[str, Any]:
    try:
        return parse_toml(read_text(path), path.name)
    except RaspadError as error:
        faults.append(str(error))
        return {}


def _read_picture(folder: Path, faults: list[str]) -> dict[str, Any]:
    picture = _read_toml(folder / "picture.toml", faults)
    file = picture.get("file")
    if not isinstance(file, str) or is_blank(file) or picture.get("play") is False:
        return {"picture": picture}
    try:
        image = picture_file.prepared(picture_file.read_bytes(picture_path(folder, file)), file)
    except VariantError as error:
        faults.append(str(error))
    except RaspadError as error:
        faults.append(f"picture.toml: file: {error}")
    else:
        return {"picture": picture, "image": image_data(image)}
    return {}


def _read_outlines(path: Path, faults: list[str]) -> object:
    """Read outlines.json. Bundled outlines are given by name, so that game files stay small."""
    if path.parent.parent == HOME and path.parent.name in BUILT_IN.values():
        return path.parent.name
    try:
        text = read_text(path, limit=OUTLINES_LIMIT)
        for bundled in BUILT_IN.values():
            ours = HOME / bundled / path.name
            if ours.exists() and ours.read_text(encoding="utf-8") == text:
                return bundled
        return parse_json(text, path.name)
    except RaspadError as error:
        faults.append(str(error))
        return {}
