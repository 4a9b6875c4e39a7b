"""Reads a map's powers, with their centres and units."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

from raspad.model.board import province_of
from raspad.variants.dpjudge.geography import location_of, unmarked
from raspad.variants.dpjudge.lines import MapLine, Remarks
from raspad.variants.faults import quoted, suggest

_POWER_LINE = re.compile(r"(?P<name>_*[^\W\d_][\w+.'-]*)\s*(?:\((?P<adjective>[^:()]*):?[^()]*\))?(?P<homes>[^()]*)")
_UNOWNED = ("UNOWNED", "NEUTRAL")
_OF_ONE_POWER = ("A", "F", "UNITS", "OWNS", "CENTERS", "INHABITS", "HOME", "HOMES")
_SPECIAL_HOMES = {"*": "a build site that is no centre", "&": "a home that is claimed later"}


@dataclass
class MapPower:
    line: MapLine  # where it is first named
    adjective: str = ""
    homes: list[str] = field(default_factory=list)
    owns: list[str] | None = None  # its homes, unless the map says otherwise
    inhabits: bool = False  # whether a line has replaced the homes that follow its name
    units: dict[str, tuple[str, MapLine]] = field(default_factory=dict)  # each one's label and line, by province
    dummy: MapLine | None = None


class Politics:
    def __init__(self, places: Collection[str], closed: Collection[str], remarks: Remarks) -> None:
        self.places = places
        self.closed = closed
        self.remarks = remarks
        self.powers: dict[str, MapPower] = {}  # by name, in capitals
        self.unowned: set[str] = set()
        self.lines: dict[str, MapLine] = {}  # where each centre is named
        self._current: str | None = None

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
        for word in line.listed:
            if word.startswith("-"):
                self.unowned.discard(word[1:])
            else:
                self.unowned.update(self._centers([word], line))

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
                self.remarks.fault(line, f"unknown power {quoted(name)}{suggest(name, self.powers)}")
        if means_the_rest:
            return [name for name in self.powers if name not in names]
        return [name for name in self.powers if name in names]

    def _select(self, line: MapLine) -> bool:
        """Read a line that introduces a power, and return whether it was one.

        Such a line has no keyword. It is known by its brackets, its centres, or a name met before.
        """
        found = _POWER_LINE.fullmatch(line.text)
        if not found:
            return False
        name, homes = found["name"].upper(), found["homes"].replace(",", " ").split()
        names_a_place = any(unmarked(word)[1] in self.places for word in homes)
        if homes and not (names_a_place or found["adjective"] is not None or name in self.powers):
            return False
        self._current = name
        power = self.powers.setdefault(name, MapPower(line))
        power.adjective = found["adjective"] or power.adjective
        self._change_homes(power, homes, line)
        return True

    def _describe(self, power: MapPower, line: MapLine) -> None:
        match line.keyword:
            case "A" | "F":
                self._place_unit(power, line)
            case "UNITS":
                power.units.clear()
            case "OWNS":
                power.owns = [*(power.owns or ()), *self._centers(line.listed, line)]
            case "CENTERS":
                power.owns = self._centers(line.listed, line)
            case _:
                if line.keyword != "INHABITS" or not power.inhabits:
                    self.unowned.update(power.homes)
                    power.homes = []
                power.inhabits = True
                self._change_homes(power, line.listed, line)

    def _change_homes(self, power: MapPower, words: list[str], line: MapLine) -> None:
        for word in words:
            mark, at = unmarked(word)
            if mark != "-":
                power.homes += self._centers([word], line)
            elif at in power.homes:
                power.homes.remove(at)
                self.unowned.add(at)

    def _centers(self, words: list[str], line: MapLine) -> list[str]:
        found = []
        for word in words:
            mark, at = unmarked(word)
            if mark:
                self.remarks.depart(line, f"{quoted(word)}, {_SPECIAL_HOMES.get(mark, 'a special home')}, is left out")
            elif self._is_known(at, line):
                found.append(province_of(at))
                self.lines[province_of(at)] = line
        return found

    def _place_unit(self, power: MapPower, line: MapLine) -> None:
        """Place a starting unit, replacing any other in that province."""
        if len(line.listed) != 1:
            self.remarks.fault(line, "write one unit on a line, like `F STP/SC`")
            return
        at = location_of(line.listed[0])
        if self._is_known(at, line):
            for other in self.powers.values():
                other.units.pop(province_of(at), None)
            power.units[province_of(at)] = (f"{line.keyword} {at}", line)

    def _is_known(self, at: str, line: MapLine) -> bool:
        if at in self.places:
            return True
        if at in self.closed:
            self.remarks.depart(line, f"{at} is impassable or dropped, so it has no centre or unit")
        else:
            self.remarks.fault(line, f"unknown place {quoted(at)}{suggest(at, self.places)}")
        return False
