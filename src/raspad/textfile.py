"""Reads text files however they were saved."""

from pathlib import Path

from raspad.model.errors import RaspadError, TooLargeError

LIMIT = 1_048_576
# Left to choose among all that it knows, charset_normalizer misreads texts as short as a set of orders.
ENCODINGS = ["utf_8", "cp1252"]
UTF_16 = ["utf_16", "utf_16_le", "utf_16_be"]
# At its usual 0.2, it takes short UTF-8 texts that hold a zero-width space for Windows-1252.
MOST_NOISE = 0.1


def decode(raw: bytes, name: str = "the text") -> str:
    """Decode UTF-8 or UTF-16, with or without a byte-order mark, or Windows-1252. Line ends become `\\n`."""
    from charset_normalizer import from_bytes  # `import raspad` stays quick without it

    # Any even number of bytes reads as UTF-16, but a real text in it has a mark, or a zero byte in each space.
    encodings = ENCODINGS + UTF_16 if b"\0" in raw or raw.startswith((b"\xff\xfe", b"\xfe\xff")) else ENCODINGS
    # Not preemptive: a pasted mail header may name an encoding that the file is no longer in.
    match = from_bytes(raw, cp_isolation=encodings, threshold=MOST_NOISE, preemptive_behaviour=False).best()
    if match is None:
        raise RaspadError(f"{name} cannot be read as text; save it as plain text, in UTF-8")
    text = str(match).removeprefix("\N{BYTE ORDER MARK}")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def with_plain_spaces(text: str) -> str:
    """Replace no-break spaces, which text pasted from a web page may have, and which TOML refuses."""
    return text.replace("\N{NO-BREAK SPACE}", " ")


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


def storable(text: str) -> str:
    """Drop what UTF-8 cannot encode: half of a surrogate pair, such as a cut-off emoji leaves."""
    return text if text.isascii() else text.encode(errors="ignore").decode()
