"""Writes files all or nothing: the content goes to a temporary file, which then takes the real file's name."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

OWNER_ONLY = 0o600
USUAL = 0o666  # the umask narrows it


def write(path: Path, content: bytes, mode: int = OWNER_ONLY) -> None:
    """Replace a file's content. A new file gets `mode`, and an existing one keeps its own."""
    with temporary_for(path, mode) as temporary:
        fill(temporary, content)
        put_in_place(temporary, path)


@contextmanager
def temporary_for(path: Path, mode: int = OWNER_ONLY, suffix: str = "tmp") -> Iterator[Path]:
    """Make an empty hidden file beside `path`, and remove it afterwards unless it was put in place.

    Writers that share no lock must each pass a `suffix` of their own.
    """
    temporary = hidden_beside(path, suffix)
    temporary.unlink(missing_ok=True)  # left by a writer that was killed
    open(os.open(temporary, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb").close()
    try:
        yield temporary
    finally:
        with suppress(OSError):
            temporary.unlink()


def fill(temporary: Path, content: bytes) -> None:
    """Write the content, and wait until it is on the disk."""
    with temporary.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def put_in_place(temporary: Path, path: Path) -> None:
    """Rename the temporary file to `path`. If `path` is a link, the file that it points to is replaced."""
    real = path.resolve()
    with suppress(FileNotFoundError):
        shutil.copymode(real, temporary)
    temporary.replace(real)
    with suppress(OSError):  # Windows cannot sync a folder
        folder = os.open(real.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def hidden_beside(path: Path, suffix: str) -> Path:
    """Name a hidden file in the same folder, such as `.game.json.lock` for `game.json`."""
    real = path.resolve()
    return real.with_name(f".{real.name}.{suffix}")
