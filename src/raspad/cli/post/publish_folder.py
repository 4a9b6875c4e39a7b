"""Fills the folder that `publish` writes to. A manifest lets it replace its own files, and no others."""

import os
import re
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import Literal

import msgspec

from raspad import RaspadError, safe_write
from raspad.datafile import parse_json
from raspad.game.file import storage
from raspad.textfile import read_text

PUBLIC = "public"
PRIVATE = "private"
MANIFEST = ".raspad-published.json"
_FILE_MODES = {PUBLIC: safe_write.USUAL, PRIVATE: safe_write.OWNER_ONLY}
_FOLDER_MODES = {PUBLIC: 0o777, PRIVATE: 0o700}
_NAME = re.compile(rf"({PUBLIC}|{PRIVATE})/[^/\\\0]+")


class _Manifest(msgspec.Struct):
    format: Literal["raspad-published"]
    version: Literal[1]
    files: dict[str, str]  # each file's SHA-256, by a name such as public/report.txt


def fill(folder: Path, files: Mapping[str, bytes]) -> None:
    """Put these files in place of the last ones. If anyone else's file is in the way, nothing changes."""
    written = _last_written(folder)
    _require_clear(folder, written, files)
    for part, mode in _FOLDER_MODES.items():
        (folder / part).mkdir(mode, parents=True, exist_ok=True)
    for name in written:
        (folder / name).unlink(missing_ok=True)
    # Write the manifest first, so that an interrupted run leaves no file that the next would take for someone else's.
    manifest = _Manifest("raspad-published", 1, {name: _digest(content) for name, content in files.items()})
    storage.write(folder / MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)).decode() + "\n")
    for name, content in files.items():
        _create(folder / name, content)


def others_in(folder: Path, files: Mapping[str, bytes]) -> list[str]:
    """List the other files in the folder, which might be posted by mistake."""
    found = [f"{part}/{path.name}" for part in (PUBLIC, PRIVATE) for path in (folder / part).glob("[!.]*")]
    return sorted(name for name in found if name not in files)


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()


def _last_written(folder: Path) -> dict[str, str]:
    path = folder / MANIFEST
    if not os.path.lexists(path):
        return {}
    try:
        return msgspec.convert(parse_json(read_text(path), MANIFEST), _Manifest).files
    except (msgspec.ValidationError, RaspadError) as error:
        raise RaspadError(f"{path} is damaged, or from a newer Raspad ({error}); publish to another folder") from None


def _require_clear(folder: Path, written: Mapping[str, str], files: Mapping[str, bytes]) -> None:
    for part in (PUBLIC, PRIVATE):
        path = folder / part
        if path.is_symlink() or path.is_file():
            raise RaspadError(f"{path} is a file or a link, not a folder; move it, or publish to another folder")
    faults = []
    for name in sorted({*written, *files}):
        path = folder / name
        if not _NAME.fullmatch(name):
            raise RaspadError(f"{name[:60]!r} is not a file that publish can keep in {folder}")
        if not os.path.lexists(path):
            continue
        if name not in written:
            faults.append(f"{path} was not written by publish")
        elif path.is_symlink() or not path.is_file() or _digest(storage.read(path)) != written[name]:
            faults.append(f"{path} has been changed since it was published")
    if faults:
        raise RaspadError("\n".join([*faults, "Nothing was written. Move what is in the way, or name another folder."]))


def _create(path: Path, content: bytes) -> None:
    try:
        safe_write.write(path, content, _FILE_MODES[path.parent.name])
    except OSError as error:
        raise RaspadError(f"cannot write {path}: {error.strerror}; the folder is incomplete") from None
