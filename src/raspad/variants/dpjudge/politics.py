"""Reads a map's powers, with their centres and units."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

from raspad.model.board import province_of
from raspad.variants.dpjudge.codes import Codes, location_of
from raspad.variants.dpjudge.lines import MapLine, Remarks
from raspad.variants.faults import quoted

_POWER_LINE = re.compile(
    r"(?:(?P<old>\S+)\s+->\s+)?(?P<name>_*+[^\W\d_][\w+.'-]*+)\s*+(?:\((?P<adjective>[^:()]*+):?[^()]*+\))?(?P<homes>.*)"
)
_CENTER = re.compile(r"(?P<marks>[^\w\s,]*+)(?P<code>[^\s,(]*+)(?:\([^()]*+\))?")  # such as `PAR` or `~@CAL(NYO,BOS)`
_UNOWNED = ("UNOWNED", "NEUTRAL")
_OF_ONE_POWER = ("A", "F", "UNITS", "OWNS", "CENTERS", "INHABITS", "HOME", "HOMES")
_NO_CENTER = {"*": "a build site that is no centre", "+": "a build site that is no centre", "&": "a home claimed later"}
_SPECIAL_HOMES = {"~": "its builds are not hidden", "@": "building there takes no other home's turn"}
_FREE_BUILDS = ("SC!", "SC?")


@dataclass
class MapPower:
    line: MapLine  # where it is first named
    adjective: str = ""
    homes: set[str] = field(default_factory=set)
    owns: set[str] | None = None  # its homes, unless the map says otherwise
    inhabits: bool = False  # whether a line has replaced the homes that follow its name
    units: dict[str, tuple[str, MapLine]] = field(default_factory=dict)  # each one's label and line, by province
    dummy: MapLine | None = None


class Politics:
    def __init__(self, places: Collection[str], closed: Collection[str], codes: Codes, remarks: Remarks) -> None:
        self.codes = codes
        self.places = places
        self.closed = closed
        self.remarks = remarks
        self.powers: dict[str, MapPower] = {}  # by name, in capitals
        self.unowned: set[str] = set()
        self.lines: dict[str, MapLine] = {}  # where each centre is named
        self._current: str | None = None
        self._occupiers: dict[str, MapPower] = {}  # who last placed a unit in each province

    @property
    def centers(self) -> set[str]:
        held = [at for power in self.powers.values() for at in (*power.homes, *(power.owns or ()))]
        return self.unowned.union(held)

    def take(self, line: MapLine) -> bool:
        """Read a line if it is about powers, and return whether it was."""
        if line.keyword in _UNOWNED or (line.keyword == "CENTERS" and self._current is None):
            self._list_unowned(line)
        elif line.keyword in ("DUMMY", "DUMMIES"):
            for name in self._named(line):
                self.powers[name].dummy = line
        elif line.keyword == "UNPLAYED":
            for name in self._named(line):
                del self.powers[name]
            self._current = None
        elif line.keyword not in _OF_ONE_POWER:
            return self._select(line)
        elif self._current is None:
            self.remarks.fault(line, "this needs a power's name on a line above it")
        else:
            self._describe(self.powers[self._current], line)
        return True

    def _list_unowned(self, line: MapLine) -> None:
        self._current = None
        self._change_centers(self.unowned, _after_keyword(line), line)

    def _named(self, line: MapLine) -> list[str]:
        """List the powers that a DUMMY or UNPLAYED line means."""
        names = line.listed
        if not names:
            if self._current is None:
                self.remarks.fault(line, "this needs a power's name")
            return [self._current] if self._current else []
        means_the_rest = names[0] == "ALL"
        if means_the_rest:
            names = names[2:]  # after ALL EXCEPT
        for name in names:
            if name not in self.powers:
                self.remarks.unknown(line, "power", name, self.powers)
        if means_the_rest:
            return [name for name in self.powers if name not in names]
        return [name for name in dict.fromkeys(names) if name in self.powers]

    def _select(self, line: MapLine) -> bool:
        """Read a line that introduces a power, and return whether it was one.

        Such a line has no keyword. It is known by its brackets, its centres, or a name met before.
        """
        found = _POWER_LINE.fullmatch(line.text)
        if not found:
            return False
        name, homes = found["name"].upper(), found["homes"]
        codes = [center["code"] for center in _CENTER.finditer(homes) if center["code"]]
        names_a_place = any(at is None or at in self.places for at in (self.codes.place(code, line) for code in codes))
        if found["old"]:
            self._rename(found["old"].upper(), name, line)
        elif homes and not (names_a_place or found["adjective"] is not None or name in self.powers):
            return False
        self._current = name
        power = self.powers.setdefault(name, MapPower(line))
        power.adjective = found["adjective"] or power.adjective
        self._change_homes(power, homes, line)
        return True

    def _rename(self, old: str, new: str, line: MapLine) -> None:
        if old not in self.powers:
            self.remarks.unknown(line, "power", old, self.powers)
        elif new != old and new in self.powers:
            self.remarks.fault(line, f"{quoted(new)} is already another power's name")
        else:
            self.powers[new] = self.powers.pop(old)

    def _describe(self, power: MapPower, line: MapLine) -> None:
        match line.keyword:
            case "A" | "F":
                self._place_unit(power, line)
            case "UNITS":
                power.units.clear()
            case "OWNS" | "CENTERS":
                if line.keyword == "CENTERS" or power.owns is None:
                    power.owns = set()
                self._change_centers(power.owns, _after_keyword(line), line)
            case _:
                if line.keyword != "INHABITS" or not power.inhabits:
                    self.unowned.update(power.homes)
                    power.homes = set()
                power.inhabits = True
                self._change_homes(power, _after_keyword(line), line)

    def _change_homes(self, power: MapPower, text: str, line: MapLine) -> None:
        self.unowned.update(self._change_centers(power.homes, text, line))

    def _change_centers(self, centers: set[str], text: str, line: MapLine) -> list[str]:
        """Add the centres that a text lists, and remove those after a dash. Return the ones that were removed."""
        removed = []
        for found in _CENTER.finditer(text):
            word, marks, code = found[0], found["marks"], found["code"]
            if not word:
                continue
            if "-" in marks:
                at = province_of(self.codes.place(code, line) or "")
                if at in centers:
                    centers.remove(at)
                    removed.append(at)
            elif code.upper() in _FREE_BUILDS:
                self.remarks.depart(line, f"{quoted(word)}, a build in a centre that is not owned, is left out")
            elif others := [mark for mark in marks if mark not in _SPECIAL_HOMES]:
                self.remarks.depart(line, f"{quoted(word)}, {_NO_CENTER.get(others[0], 'a special home')}, is left out")
            elif location := self._known(code, line):
                centers.add(province_of(location))
                self.lines[province_of(location)] = line
                for mark in marks:
                    self.remarks.depart(line, f"{quoted(word)} is an ordinary home: {_SPECIAL_HOMES[mark]}")
        return removed

    def _place_unit(self, power: MapPower, line: MapLine) -> None:
        """Place a starting unit, replacing any other in that province."""
        if len(line.listed) != 1:
            self.remarks.fault(line, "write one unit on a line, like `F STP/SC`")
            return
        if at := self._known(line.listed[0], line):
            province = province_of(at)
            self._occupiers.get(province, power).units.pop(province, None)
            self._occupiers[province] = power
            power.units[province] = (f"{line.keyword} {at}", line)

    def _known(self, code: str, line: MapLine) -> str | None:
        """Return the location that a code means, if it is on the board."""
        at = self.codes.place(code, line)
        if at is None or at in self.places:
            return at
        if at in self.closed:
            self.remarks.depart(line, f"{at} is impassable or dropped, so it has no centre or unit")
        else:
            self.remarks.unknown(line, "place", location_of(code), self.places)
        return None


def _after_keyword(line: MapLine) -> str:
    return " ".join(line.words[1:])
