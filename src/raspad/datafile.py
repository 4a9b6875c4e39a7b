"""Parses the TOML, JSON and gzip that users supply. Input that would exhaust time, memory or the stack is refused."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader
from pathlib import Path
from typing import Any

from raspad.model.errors import RaspadError, TooLargeError
from raspad.textfile import with_plain_spaces, within_limit

MOST_LEVELS = 64  # of lists and tables within one another
MOST_DIGITS = 100  # in a whole number
# A parsed value takes some 70 bytes, however short it was written. So long JSON may be only as dense as real files are.
VALUES_ALWAYS_ALLOWED = 3_000_000
FEWEST_CHARACTERS_PER_VALUE = 6

_TOO_DEEP = f"lists and tables may be nested at most {MOST_LEVELS} deep"
_TOO_MANY_DIGITS = f"a number may have at most {MOST_DIGITS} digits"
_SMALLEST_TOO_LONG = 10**MOST_DIGITS
_CHUNK = 1_000_000  # characters
_GZIP_SIGNATURE = b"\x1f\x8b"
_NOT_BLANK = re.compile(r"\S")
# A string that is never closed still matches, so that the text is scanned only once.
_TOML_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#.*"
)
_TOO_MANY_KEY_PARTS = re.compile(rf"(?:\.[\w \t-]*+){{{MOST_LEVELS}}}")


def parse_toml(text: str, name: str) -> dict[str, Any]:
    """Parse TOML text. `name` says in a refusal where the text came from."""
    import tomllib  # only a new game needs it, and judging should start fast

    text = with_plain_spaces(text)
    # tomllib's time and memory grow with the square of a dotted key's length, so this cannot wait until it has run.
    if _TOO_MANY_KEY_PARTS.search(_TOML_STRING_OR_COMMENT.sub("", text)):
        raise TooLargeError(f"{name}: a key may have at most {MOST_LEVELS} dotted parts")
    with _explaining_errors(name, "TOML", tomllib.TOMLDecodeError):
        table = tomllib.loads(text)
    _check_depth_and_numbers(table, name)
    return table


def parse_json(text: str, name: str, *, unique_keys: bool = False) -> Any:
    """Parse JSON text. With `unique_keys`, an object that gives a key twice is refused."""

    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        table = dict(pairs)
        if len(table) < len(pairs):
            ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
            raise RaspadError(f"{name} gives {key!r} twice in one object")
        return table

    _check_density(text, name)
    with _explaining_errors(name, "JSON", json.JSONDecodeError):
        value = json.loads(text, object_pairs_hook=without_repeats if unique_keys else None)
    _check_depth_and_numbers(value, name)
    return value


def parse_json_sequence(text: str, name: str) -> Iterator[Any]:
    """Parse JSON values that follow one another, such as one on each line."""
    _check_density(text, name)
    decoder, end = json.JSONDecoder(), 0
    while start := _NOT_BLANK.search(text, end):
        with _explaining_errors(name, "JSON", json.JSONDecodeError):
            value, end = decoder.raw_decode(text, start.start())
        _check_depth_and_numbers(value, name)
        yield value


def read_unpacked(path: Path, limit: int) -> bytes:
    """Read a file, and unpack it if it is gzipped. Unpacking stops at `limit` bytes."""
    try:
        with path.open("rb") as file:
            return unpacked(file, str(path), limit)
    except OSError as error:
        raise RaspadError(f"cannot read {path}: {error.strerror}") from None


def unpacked(file: BufferedReader, name: str, limit: int) -> bytes:
    """Read an open file as `read_unpacked` does."""
    import gzip
    import zlib

    try:
        source = gzip.GzipFile(fileobj=file) if file.peek().startswith(_GZIP_SIGNATURE) else file
        raw = source.read(limit + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise RaspadError(f"{name} is a damaged gzip file: {error}") from None
    return within_limit(raw, name, limit)


@contextmanager
def _explaining_errors(name: str, language: str, syntax_error: type[ValueError]) -> Iterator[None]:
    try:
        yield
    except RaspadError:
        raise
    except syntax_error as error:
        raise RaspadError(f"{name}: not valid {language}: {error}") from None
    except RecursionError:
        raise TooLargeError(f"{name}: {_TOO_DEEP}") from None
    except ValueError:  # Python's own limit on the digits of a number
        raise TooLargeError(f"{name}: {_TOO_MANY_DIGITS}") from None


def _check_depth_and_numbers(value: object, name: str) -> None:
    """Refuse a value that the parser managed, but that later code could not walk through or print."""
    containers: list[Any] = [[value]]
    for _ in range(MOST_LEVELS + 1):
        inner = []
        for container in containers:
            for item in container.values() if type(container) is dict else container:
                kind = type(item)
                if kind is dict or kind is list:
                    inner.append(item)
                elif kind is int and abs(item) >= _SMALLEST_TOO_LONG:
                    raise TooLargeError(f"{name}: {_TOO_MANY_DIGITS}")
        if not inner:
            return
        containers = inner
    raise TooLargeError(f"{name}: {_TOO_DEEP}")


def _check_density(text: str, name: str) -> None:
    """Refuse JSON with too many values for its length, before any is built. Commas and brackets count them."""
    allowed = max(VALUES_ALWAYS_ALLOWED, len(text) // FEWEST_CHARACTERS_PER_VALUE)
    if len(text) <= allowed:
        return
    values = 0
    for chunk in _outside_strings(text):
        values += sum(map(chunk.count, ",[{"))
        if values > allowed:
            raise TooLargeError(f"{name}: JSON of this length may hold at most {allowed:,} values")


def _outside_strings(text: str) -> Iterator[str]:
    """Yield JSON text without its strings, a chunk at a time."""
    unescaped = text.replace("\\\\", "").replace('\\"', "")
    quotes = 0
    for start in range(0, len(unescaped), _CHUNK):
        pieces = unescaped[start : start + _CHUNK].split('"')
        yield "".join(pieces[quotes % 2 :: 2])
        quotes += len(pieces) - 1
