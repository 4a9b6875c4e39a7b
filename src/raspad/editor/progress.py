"""Reads and writes checking.json: which provinces have been checked, and the board as it was before any were."""

import msgspec

from raspad.datafile import parse_json
from raspad.editor.files import PROGRESS
from raspad.model.errors import RaspadError
from raspad.textfile import decode
from raspad.variants.shapes import BoardShape

FORMAT = 1


class _Versioned(msgspec.Struct, frozen=True):
    format: int


class Progress(_Versioned, frozen=True):
    checked: tuple[str, ...]
    original: BoardShape  # the board that running games have
    changed: tuple[str, ...] = ()  # such as `Gda-War`: borders that once differed from it, as a game's may still
    guessed: tuple[str, ...] = ()  # the new borders whose kind the editor chose, and nobody has yet confirmed

    def to_bytes(self) -> bytes:
        return msgspec.json.format(msgspec.json.encode(self), indent=1) + b"\n"


def read_progress(raw: bytes) -> Progress:
    try:
        data = parse_json(decode(raw, PROGRESS), PROGRESS)
        written = msgspec.convert(data, _Versioned).format
        if written <= FORMAT:
            return msgspec.convert(data, Progress)
    except (msgspec.ValidationError, RaspadError) as error:
        raise RaspadError(f"{PROGRESS} is damaged ({error}); restore it, or delete it to check afresh") from None
    raise RaspadError(f"{PROGRESS}: format: {written} is from a newer Raspad; upgrade to read it")
