"""Collects what is wrong with a file, each fault with its key."""

import json
import re
import sys
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace

QUOTED_LENGTH = 40  # of a user's text within a message
_LONGEST_KEY = 100  # the longest key that a message gives in full
_LIKENESS = 60  # out of 100: how near a spelling must be to be suggested
_PLANES = range(0, sys.maxunicode, 0x10000)
_PLANE_ENDS = "".join(chr(start + 0xFFFE) + chr(start + 0xFFFF) for start in _PLANES)
# Surrogates and noncharacters, which UTF-8 or XML cannot hold.
_NOT_A_CHARACTER = re.compile(rf"[\ud800-\udfff\ufdd0-\ufdef{_PLANE_ENDS}]")


def quoted(value: object) -> str:
    return repr(str(value)[:QUOTED_LENGTH])


def _shortened(key: str) -> str:
    return key if len(key) <= _LONGEST_KEY else f"{key[:QUOTED_LENGTH]}..."


def suggest(word: str, known: Iterable[str]) -> str:
    """Return a "did you mean" to append to a message, or an empty string."""
    from rapidfuzz import fuzz, process  # sound files never need it

    nearest = process.extractOne(
        word[:QUOTED_LENGTH], sorted(known), scorer=fuzz.ratio, processor=str.casefold, score_cutoff=_LIKENESS
    )
    return f"; did you mean {nearest[0]}?" if nearest else ""


@dataclass(frozen=True)
class Faults:
    """A place in a file. Every place reached from it with `at` adds to the same list of messages."""

    file: str
    messages: list[str] = field(default_factory=list)
    keys: tuple[str, ...] = ()
    reasons: list[tuple[str, str, str]] = field(default_factory=list)  # each message's file, path and reason

    @property
    def path(self) -> str:
        return ".".join(_shortened(key) for key in self.keys)

    @property
    def is_reported(self) -> bool:
        """Return whether there is a fault at this very key."""
        return any((file, path) == (self.file, self.path) for file, path, _ in self.reasons)

    def at(self, *keys: str) -> "Faults":
        return replace(self, keys=self.keys + keys)

    def in_file(self, file: str) -> "Faults":
        return replace(self, file=file, keys=())

    def add(self, fault: str) -> None:
        self.reasons.append((self.file, self.path, fault))
        message = ": ".join(part for part in (self.file, self.path, fault) if part)
        self.messages.append(_NOT_A_CHARACTER.sub(lambda found: ascii(found[0]).strip("'"), message))

    def keep_known(self, names: Iterable[str], known: Collection[str], what: str) -> tuple[str, ...]:
        """Return the names that are known, and report a fault for each of the others."""
        kept = []
        for name in names:
            if name in known:
                kept.append(name)
            else:
                self.add(f"unknown {what} {quoted(name)}{suggest(name, known)}")
        return tuple(kept)


def check_characters(data: object, faults: Faults) -> None:
    """Report any key or text, however deep, that holds a code which is not a character."""
    found = _NOT_A_CHARACTER.search(json.dumps(data, ensure_ascii=False))
    if not found:
        return
    if isinstance(data, str):
        faults.add(f"holds U+{ord(found[0]):04X}, which is not a character")
    elif isinstance(data, Mapping):
        for key, value in data.items():
            here = faults.at(key)
            check_characters(key, here)
            check_characters(value, here)
    elif isinstance(data, list):
        for item in data:
            check_characters(item, faults)
