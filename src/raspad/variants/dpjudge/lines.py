"""Reads a map file's lines, with those of the files that it includes, and collects remarks about them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from raspad.model.errors import VariantError
from raspad.textfile import read_text
from raspad.variants.faults import quoted, suggest

MOST_FILES = 20
MOST_LINES = 20_000
_MOST_SUGGESTIONS = 20  # each one searches the whole board
_INCLUDES = ("MAP", "USE", "USES")
_DIRECTIVES = re.compile(r"(?:(?P<games>\w+)\s+)?DIRECTIVES?", re.IGNORECASE)
_PHASES = re.compile(r"(?P<phases>(?:IN|FROM)\s[^:=]*)(?::(?P<rest>.*))?", re.IGNORECASE)


class MapLine(NamedTuple):
    file: str
    number: int
    text: str
    position: int = 0  # among the lines of all the files, in the order of reading

    @property
    def words(self) -> list[str]:
        return self.text.split()

    @property
    def keyword(self) -> str:
        return self.words[0].upper()

    @property
    def listed(self) -> list[str]:
        """List what follows the keyword, in capitals. Commas may separate the items."""
        return self.text.upper().replace(",", " ").split()[1:]

    @property
    def where(self) -> str:
        return f"{self.file}, line {self.number}"


@dataclass
class Remarks:
    """The faults, which stop the import, and the departures: what Raspad will play otherwise, or not at all."""

    faults: list[tuple[MapLine, str]] = field(default_factory=list)
    departures: list[tuple[MapLine, str]] = field(default_factory=list)

    def fault(self, line: MapLine, what: str) -> None:
        self.faults.append((line, what))

    def unknown(self, line: MapLine, noun: str, word: str, known: Iterable[str]) -> None:
        hint = suggest(word, known) if len(self.faults) < _MOST_SUGGESTIONS else ""
        self.fault(line, f"unknown {noun} {quoted(word)}{hint}")

    def depart(self, line: MapLine, what: str) -> None:
        self.departures.append((line, what))


def in_order(remarks: list[tuple[MapLine, str]]) -> list[str]:
    """Write the remarks in file order. One that holds for several lines of a file is written once."""
    numbers: dict[tuple[str, str], list[str]] = {}
    for line, what in sorted(set(remarks)):
        numbers.setdefault((line.file, what), []).append(f"line {line.number}")
    return [f"{file}, {', '.join(lines)}: {what}" for (file, what), lines in numbers.items()]


def read_lines(path: Path, remarks: Remarks) -> list[MapLine]:
    """Read the lines that hold in every phase of every game. The others are noted as left out."""
    lines: list[MapLine] = []
    for line in _lines_of(path, [], remarks):
        lines.append(line._replace(position=len(lines)))
    if len(lines) + len(remarks.departures) > MOST_LINES:
        raise VariantError(f"{path.name} has more than the limit of {MOST_LINES:,} lines")
    return lines


def _lines_of(path: Path, opened: list[Path], remarks: Remarks) -> Iterator[MapLine]:
    opened.append(path)
    texts = enumerate(map(str.strip, read_text(path).split("\n")), start=1)
    written = (MapLine(path.name, number, text) for number, text in texts if text and not text.startswith("#"))
    for line in _unconditional(written, remarks):
        if line.keyword not in _INCLUDES or "=" in line.text:
            yield line
            continue
        for name in line.words[1:]:
            yield from _lines_of(_included(name, line, path.parent, opened), opened, remarks)


def _unconditional(lines: Iterable[MapLine], remarks: Remarks) -> Iterator[MapLine]:
    """Pass over what one file has under DIRECTIVES, IN or FROM. Each of these may run to the end of the file."""
    directives = phases = ""  # the heading of each that is open
    for line in lines:
        if found := _DIRECTIVES.fullmatch(line.text):
            directives = "" if line.keyword == "END" else " ".join(line.words).upper()
        elif directives in ("DIRECTIVE", "DIRECTIVES") and line.keyword in ("RULE", "RULES"):
            yield line  # a rule for every kind of game
        elif directives:
            remarks.depart(line, f"{quoted(' '.join(line.words))}, under {quoted(directives)}, is left out")
        elif found := _PHASES.fullmatch(line.text):
            heading, rest = " ".join(found["phases"].upper().split()), (found["rest"] or "").strip()
            is_always = heading == "FROM START"
            phases = "" if is_always or rest else heading
            if not is_always:
                remarks.depart(line, _only_in(heading))
            elif rest:
                yield line._replace(text=rest)
        elif phases:
            remarks.depart(line, _only_in(phases))
        else:
            yield line


def _only_in(heading: str) -> str:
    return f"all under {quoted(heading)} is left out: the map does not change during a game"


def _included(name: str, line: MapLine, folder: Path, opened: list[Path]) -> Path:
    if Path(name).name != name:
        raise VariantError(f"{line.where}: {quoted(name)} must be the name of a file beside this one")
    path = folder / (name if "." in name else f"{name}.map")
    if not path.is_file():
        raise VariantError(f"{line.where}: it needs {quoted(path.name)}; put that file beside it")
    if path in opened:
        raise VariantError(f"{line.where}: {quoted(path.name)} has been read already")
    if len(opened) >= MOST_FILES:
        raise VariantError(f"{line.where}: a map may be made of at most {MOST_FILES} files")
    return path
