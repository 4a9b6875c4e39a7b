"""Reads a map file's lines, with those of the files that it includes, and collects remarks about them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from raspad.model.errors import VariantError
from raspad.textfile import read_text
from raspad.variants.faults import quoted

MOST_FILES = 20
MOST_LINES = 20_000
_INCLUDES = ("MAP", "USE", "USES")


class MapLine(NamedTuple):
    file: str
    number: int
    text: str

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

    def depart(self, line: MapLine, what: str) -> None:
        self.departures.append((line, what))


def in_order(remarks: list[tuple[MapLine, str]]) -> list[str]:
    """Write the remarks in file order. One that holds for several lines of a file is written once."""
    numbers: dict[tuple[str, str], list[str]] = {}
    for line, what in sorted(set(remarks)):
        numbers.setdefault((line.file, what), []).append(f"line {line.number}")
    return [f"{file}, {', '.join(lines)}: {what}" for (file, what), lines in numbers.items()]


def read_lines(path: Path) -> list[MapLine]:
    """Read a map's lines, without comments and blank lines."""
    lines = list(_lines_of(path, []))
    if len(lines) > MOST_LINES:
        raise VariantError(f"{path.name} has more than the limit of {MOST_LINES:,} lines")
    return lines


def _lines_of(path: Path, opened: list[Path]) -> Iterator[MapLine]:
    opened.append(path)
    for number, text in enumerate(read_text(path).split("\n"), start=1):
        line = MapLine(path.name, number, text.strip())
        if not line.text or line.text.startswith("#"):
            continue
        if line.keyword not in _INCLUDES or "=" in line.text:
            yield line
            continue
        for name in line.words[1:]:
            yield from _lines_of(_included(name, line, path.parent, opened), opened)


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
