"""Reads a folder's files as bytes, and replaces them whole, but only if nobody else has changed them."""

import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import tomlkit

from raspad.editor.refusals import ChangedMeanwhileError
from raspad.model.errors import RaspadError
from raspad.variants.build import FORMAT
from raspad.variants.folder import make_empty_folder
from raspad.variants.picture_file import read_bytes

VARIANT, BOARD, OUTLINES, PICTURE = "variant.toml", "board.toml", "outlines.json", "picture.toml"
PROGRESS = "checking.json"

Files = Mapping[str, bytes | None]  # by name; None for one that does not exist


class Change(NamedTuple):
    before: bytes | None
    after: bytes | None


def read_file(path: Path) -> bytes | None:
    """A picture has the largest limit, so this reads enough of any file to take or refuse it."""
    return read_bytes(path) if path.exists() else None


def read_files(folder: Path) -> Files:
    return {name: read_file(folder / name) for name in (VARIANT, BOARD, OUTLINES, PICTURE, PROGRESS)}


def start_folder(folder: Path) -> None:
    """A variant with no provinces or powers yet."""
    make_empty_folder(folder)
    variant = tomlkit.dumps({"format": FORMAT, "name": folder.resolve().name, "powers": {}})
    save(folder, {BOARD: Change(None, b"[provinces]\n\n[borders]\n"), VARIANT: Change(None, variant.encode())})


def save(folder: Path, changes: Mapping[str, Change]) -> None:
    """All are written out before any takes its place, so a full disk changes nothing. They do so in the given order."""
    paths = {name: (folder / name).resolve() for name in changes}
    spares = {name: path.with_name(f".{path.name}.{os.getpid()}.tmp") for name, path in paths.items()}
    try:
        for name, change in changes.items():
            if change.after is not None:
                _write_spare(spares[name], change.after, like=paths[name])
        for name, change in changes.items():
            if read_file(paths[name]) != change.before:
                raise ChangedMeanwhileError(name)
        for name, change in changes.items():
            if change.after is None:
                paths[name].unlink()
            else:
                spares[name].replace(paths[name])
    except OSError as error:
        raise RaspadError(f"cannot save in {folder}: {error.strerror}") from None
    finally:
        for spare in spares.values():
            with suppress(OSError):
                spare.unlink()


def _write_spare(spare: Path, content: bytes, like: Path) -> None:
    with spare.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    if like.exists():
        shutil.copymode(like, spare)
