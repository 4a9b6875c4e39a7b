"""Reads a folder's files as bytes, and replaces them whole, but only if nobody else has changed them."""

import os
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import tomlkit

from raspad import safe_write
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
    """Read a file, or return None if it is missing. It reads up to a picture's limit, which is the largest."""
    return read_bytes(path) if path.exists() else None


def read_files(folder: Path) -> Files:
    return {name: read_file(folder / name) for name in (VARIANT, BOARD, OUTLINES, PICTURE, PROGRESS)}


def start_folder(folder: Path) -> None:
    """Create the folder of a variant with no provinces or powers yet."""
    make_empty_folder(folder)
    variant = tomlkit.dumps({"format": FORMAT, "name": folder.resolve().name, "powers": {}})
    save(folder, {BOARD: Change(None, b"[provinces]\n\n[borders]\n"), VARIANT: Change(None, variant.encode())})


def save(folder: Path, changes: Mapping[str, Change]) -> None:
    """Save the changed files. All are written before any is put in place, so a full disk changes nothing.

    They are put in place in the given order.
    """
    try:
        with ExitStack() as cleanup:
            written = {}
            for name, change in changes.items():
                if change.after is not None:
                    temporary = safe_write.temporary_for(folder / name, safe_write.USUAL, f"{os.getpid()}.tmp")
                    written[name] = cleanup.enter_context(temporary)
                    safe_write.fill(written[name], change.after)
            for name, change in changes.items():
                if read_file(folder / name) != change.before:
                    raise ChangedMeanwhileError(name)
            for name in changes:
                if name in written:
                    safe_write.put_in_place(written[name], folder / name)
                else:
                    (folder / name).resolve().unlink()
    except OSError as error:
        raise RaspadError(f"cannot save in {folder}: {error.strerror}") from None
