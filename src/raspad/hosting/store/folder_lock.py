"""Keeps a data folder to one server. Each holds games in memory, so two would judge without the other's orders."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from raspad import RaspadError

FILE_NAME = "server.lock"
PATIENCE = 2  # seconds; `admin-link` holds the lock for a moment
LOCK_MODE = 0o666  # a lock that root's `admin-link` made must still open for the server's own user


class FolderInUseError(RaspadError):
    def __init__(self, folder: Path) -> None:
        super().__init__(f"another Raspad server is using {folder}; stop it, or give this one its own --data")


@contextmanager
def locked(folder: Path, patience: float = PATIENCE) -> Iterator[None]:
    """Hold the folder, making it if need be. The system frees it when the process ends, even in a crash."""
    lock = FileLock(folder / FILE_NAME, mode=LOCK_MODE)
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)  # it holds every secret order
        lock.acquire(timeout=patience)
    except Timeout:
        raise FolderInUseError(folder) from None
    except OSError as error:
        raise RaspadError(f"cannot write in {folder}: {error.strerror}; the server needs to, for its games") from None
    try:
        yield
    finally:
        lock.release()
