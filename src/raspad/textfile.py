"""Reads text files however they were saved."""

import codecs
from pathlib import Path

from raspad.model.errors import RaspadError, TooLargeError

LIMIT = 1_048_576


def decode(raw: bytes, name: str = "the text") -> str:
    """UTF-8 or UTF-16, with or without a byte-order mark; else Windows-1252. Line ends become `\\n`."""
    if raw.startswith((b"PK\x03\x04", b"%PDF", b"{\\rtf", b"\xd0\xcf\x11\xe0")):
        raise RaspadError(f"{name} is a word processor or PDF document; save it as plain text")
    try:
        if raw.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
            text = raw.decode("utf-32")
        elif raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            text = raw.decode("utf-16")
        elif raw.count(0) > len(raw) // 4:
            text = raw.decode("utf-16-le" if raw[1::2].count(0) >= raw[::2].count(0) else "utf-16-be")
        else:
            text = raw.removeprefix(codecs.BOM_UTF8).decode("utf-8", "raspad-windows")
    except UnicodeError:
        raise RaspadError(f"{name} is not a text file, or is cut short; save it as UTF-8") from None
    text = text.rstrip("\0\x1a")
    if "\0" in text:
        raise RaspadError(f"{name} is not a text file; save it as UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    """Read just the bytes that are not UTF-8 as Windows-1252, so that a pasted mixture works too."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.start + 1].decode("cp1252", "replace"), error.start + 1


codecs.register_error("raspad-windows", _as_windows)


def within_limit(raw: bytes, name: str, limit: int = LIMIT) -> bytes:
    if len(raw) > limit:
        raise TooLargeError(f"{name} is larger than the limit of {limit // 1_000_000} MB")
    return raw


def read_text(path: Path, limit: int = LIMIT) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(limit + 1)
    except OSError as error:
        raise RaspadError(f"cannot read {path}: {error.strerror}") from None
    return decode(within_limit(raw, str(path), limit), str(path))
