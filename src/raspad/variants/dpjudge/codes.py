"""Follows each place's code through the lines that rename or drop it."""

from bisect import bisect_right
from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

from raspad.model.board import province_of
from raspad.variants.dpjudge.lines import MapLine, Remarks
from raspad.variants.faults import quoted

TERRAIN_WORDS = ("LAND", "COAST", "WATER", "PORT", "SHUT")


def location_of(code: str) -> str:
    """Convert a map's code to a location: `stp/NC` gives `STP/nc`."""
    province, slash, coast = code.partition("/")
    return province.upper() + slash + coast.lower()


class Naming(NamedTuple):
    """A line like `PIE -> Savoy = sav pie`."""

    old: str  # the location that it renames, if any
    name: str
    location: str
    aliases: list[str]


def naming_of(line: MapLine) -> Naming | None:
    """Read a line that names a place. Return None for any other line."""
    written, _, codes = line.text.partition("=")
    old, _, name = written.rpartition("->")
    if not (name.strip() and codes.strip()):
        return None
    code, *aliases = codes.split()
    return Naming(location_of(old.strip()), name, location_of(code), aliases)


class Codes:
    """Says which place of the finished board a code means on a given line.

    Renaming or dropping a place changes what every line above means by its code, and frees the code for those below.
    A coast follows its province.
    """

    def __init__(self, lines: Sequence[MapLine], remarks: Remarks) -> None:
        # By code, latest first: the negated position of each line that changes it, and what it ends up as.
        self._changes: dict[str, list[tuple[int, str | None]]] = {}
        self._dropped_coasts: dict[str, int] = {}  # the position of the last line that drops each
        for line in reversed(lines):
            self._record(line)
        _check_renamings(lines, remarks)

    def place(self, code: str, line: MapLine) -> str | None:
        """Return the location that a code on this line ends up as, or None if a later line drops it."""
        province, slash, coast = location_of(code).partition("/")
        changes = self._changes.get(province, [])
        later = bisect_right(changes, -line.position - 1, key=itemgetter(0))
        final = changes[later - 1][1] if later else province
        if final is None or self._dropped_coasts.get(final + slash + coast, -1) > line.position:
            return None
        return final + slash + coast

    def _record(self, line: MapLine) -> None:
        if naming := naming_of(line):
            if naming.old and "/" not in naming.old + naming.location:
                self._change(naming.old, self.place(naming.location, line), line)
        elif line.keyword == "DROP":
            for code in line.listed:
                if "/" not in code:
                    self._change(code, None, line)
                elif coast := self.place(code, line):
                    self._dropped_coasts[coast] = line.position

    def _change(self, code: str, final: str | None, line: MapLine) -> None:
        self._changes.setdefault(code, []).append((-line.position, final))


def _check_renamings(lines: Sequence[MapLine], remarks: Remarks) -> None:
    """Report a renaming of no place, and one that would make two places one."""
    named: set[str] = set()
    placed: set[str] = set()
    for line in lines:
        if naming := naming_of(line):
            if "/" in naming.old + naming.location:
                _check_coast(naming, line, remarks)
                continue
            old, new = naming.old, naming.location
            if old and old not in named and old not in placed:
                remarks.unknown(line, "place", old, placed)
            elif old and old != new:
                if new in named and new in placed:
                    remarks.fault(line, f"{quoted(new)} is already another place's code")
                elif new in placed and old in placed:
                    remarks.depart(line, f"{old} and {new} each have a terrain above, so only the later one counts")
                if old in placed:
                    placed.add(new)
                named.discard(old)
                placed.discard(old)
            named.add(new)
        elif line.keyword in TERRAIN_WORDS:
            placed.update(map(province_of, line.listed[:1]))
        elif line.keyword == "DROP":
            named.difference_update(line.listed)
            placed.difference_update(line.listed)


def _check_coast(naming: Naming, line: MapLine, remarks: Remarks) -> None:
    if not naming.old:
        return
    old, new = naming.old.partition("/")[2], naming.location.partition("/")[2]
    if not (old and new):
        remarks.fault(line, "a coast can only be renamed as a coast, and a province as a province")
    elif old != new:
        remarks.depart(line, f"the coast {quoted(naming.old)} keeps its letters")
