"""Reads and writes a game file safely: one writer at a time, and each write all or nothing."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from raspad import safe_write
from raspad.model.errors import GameFileError

LARGEST = 200_000_000
LOCK_WAIT = 60


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold the game file's lock. The system releases it if the process is killed."""
    from filelock import FileLock, Timeout  # readers never need it

    if not path.resolve().parent.is_dir():
        raise GameFileError(f"cannot write {path}: there is no folder {path.parent}")
    lock = FileLock(safe_write.hidden_beside(path, "lock"), timeout=LOCK_WAIT)
    try:
        lock.acquire()
    except Timeout:
        raise GameFileError(f"{path} has been in use for {LOCK_WAIT} seconds; try again") from None
    except OSError as error:
        raise GameFileError(f"cannot lock {path}: {error.strerror}") from None
    try:
        yield
    finally:
        lock.release()


def read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            if os.fstat(file.fileno()).st_size <= LARGEST:
                return file.read(LARGEST)
    except OSError as error:
        raise GameFileError(f"cannot read {path}: {error.strerror}") from None
    raise GameFileError(f"{path} is larger than the limit of {LARGEST // 1_000_000} MB")


def digest(content: str | bytes) -> bytes:
    """Hash a file's content, so that a later change to it can be noticed."""
    return hashlib.sha256(content.encode(errors="replace") if isinstance(content, str) else content).digest()


def require_unchanged(path: Path, *expected: bytes | None) -> None:
    """Refuse unless the file is missing, is empty, or has one of these digests. Call it under the lock."""
    if path.exists() and (content := read(path)) and digest(content) not in expected:
        raise GameFileError(
            f"{path} holds something else, or has changed since this game was loaded or saved; it was not overwritten. "
            "Load it again and repeat the change, or replace it on purpose with save(path, overwrite=True)"
        )


def write(path: Path, text: str) -> None:
    """Write a game file; call it under the lock. A new file is private to its owner, since it holds secret orders."""
    try:
        safe_write.write(path, text.encode(errors="replace"))
    except OSError as error:
        raise GameFileError(f"cannot write {path}: {error.strerror}; it is unchanged") from None
