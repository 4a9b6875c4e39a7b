"""Reads a map's places and adjacencies, as provinces and borders."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from raspad.model.board import Passage, Terrain, province_of
from raspad.variants.board_data import PROVINCE_ID
from raspad.variants.dpjudge.lines import MapLine, Remarks
from raspad.variants.faults import quoted, suggest

TERRAINS = {"LAND": Terrain.INLAND, "COAST": Terrain.COAST, "WATER": Terrain.SEA, "PORT": Terrain.HYBRID}
_IMPASSABLE = "SHUT"
_COASTS = ("nc", "sc", "ec", "wc")
_MARKED = re.compile(r"(?P<mark>\W*)(?P<code>.*)")
_SPECIAL_BORDERS = {"*": "half-strength"}

Way = tuple[str, str]  # from one location to another


def location_of(code: str) -> str:
    """Convert a map's code to a location: `stp/NC` gives `STP/nc`."""
    province, slash, coast = code.partition("/")
    return province.upper() + slash + coast.lower()


def unmarked(word: str) -> tuple[str, str]:
    """Split a word into its mark and location: `*MAO` gives `*` and `MAO`."""
    found = _MARKED.match(word)
    assert found
    return found["mark"], location_of(found["code"])


class _Place(NamedTuple):
    """A province, or one coast of it."""

    line: MapLine
    terrain: Terrain
    bars_fleets: bool  # its code is in lower case
    abuts: list[str]  # as written, since case matters


class Geography:
    def __init__(self, remarks: Remarks) -> None:
        self.remarks = remarks
        self.places: dict[str, _Place] = {}
        self.closed: set[str] = set()  # impassable or dropped, so naming one is not a fault
        self._names: dict[str, MapLine] = {}

    def take(self, line: MapLine) -> bool:
        """Read a line if it is about geography, and return whether it was. A place's later line replaces an earlier."""
        if "=" in line.text:
            self._name(line)
        elif line.keyword in (*TERRAINS, _IMPASSABLE):
            self._place(line)
        elif line.keyword == "DROP":
            for code in line.listed:
                self._close(location_of(code))
        else:
            return False
        return True

    def _name(self, line: MapLine) -> None:
        name, _, codes = line.text.partition("=")
        if name.strip() and codes.strip():
            self._names[location_of(codes.split()[0])] = line
        else:
            self.remarks.fault(line, "write a place's name like `Norwegian Sea = nwg norwegian`")

    def _place(self, line: MapLine) -> None:
        _, *rest = line.words
        if not rest or (rest[1:] and rest[1].upper() != "ABUTS"):
            self.remarks.fault(line, f"write a place like `{line.keyword} BER ABUTS KIE mun`")
            return
        location = location_of(rest[0])
        province, _, coast = location.partition("/")
        if line.keyword == _IMPASSABLE:
            self._close(location)
        elif not PROVINCE_ID.fullmatch(province):
            self.remarks.fault(line, f"{quoted(province)}: a code is 2 to 8 letters or digits, the first two letters")
        elif coast and coast not in _COASTS:
            self.remarks.fault(line, f"{quoted(location)}: a coast must be NC, SC, EC or WC")
        else:
            self.places[location] = _Place(line, TERRAINS[line.keyword], rest[0].islower(), rest[2:])

    def _close(self, location: str) -> None:
        gone = [at for at in self.places if location in (at, province_of(at))]
        for at in gone:
            del self.places[at]
        self.closed.update([location, *gone])

    def provinces(self) -> dict[str, dict[str, Any]]:
        """Build the table `[provinces]`, as yet without centres."""
        coasts: dict[str, list[str]] = {}
        for location, place in self.places.items():
            province, _, coast = location.partition("/")
            if province not in self.places:
                self.remarks.fault(place.line, f"this coast needs a line for {province.lower()} itself")
            elif coast:
                coasts.setdefault(province, []).append(coast)
        ids = sorted(at for at in self.places if at == province_of(at))
        return {id_: self._province(id_, coasts.get(id_, [])) for id_ in ids}

    def _province(self, id_: str, coasts: list[str]) -> dict[str, Any]:
        place = self.places[id_]
        terrain = place.terrain
        if coasts and terrain != Terrain.COAST:
            self.remarks.depart(place.line, f"{id_} has split coasts, so it is played as an ordinary coast")
            terrain = Terrain.COAST
        elif place.bars_fleets and not coasts and terrain in (Terrain.COAST, Terrain.HYBRID):
            self.remarks.depart(
                place.line, f"no fleet may enter {id_}, so it is played as inland: no convoy lands there"
            )
            terrain = Terrain.INLAND
        self.places[id_] = place._replace(terrain=terrain, bars_fleets=bool(coasts) or terrain == Terrain.INLAND)
        name, aliases = self._names_of(id_)
        row = {"name": name, "terrain": terrain.value, "coasts": coasts, "aliases": aliases}
        return {key: value for key, value in row.items() if value}

    def _names_of(self, id_: str) -> tuple[str, list[str]]:
        line = self._names.get(id_)
        if line is None:
            return "", []
        written, _, codes = line.text.partition("=")
        name = " ".join(written.replace("+", "").split())  # in a name, a plus only marks a capital
        aliases = []
        for word in codes.split()[1:]:
            alias = word.replace("+", " ").strip()
            if alias.endswith("?"):
                self.remarks.depart(line, f"the ambiguous alias {quoted(alias[:-1])} is left out")
            elif alias and alias.casefold() not in (name.casefold(), id_.casefold()):
                aliases.append(alias)
        return name, aliases

    def borders(self) -> dict[str, dict[str, str]]:
        """Build the table `[borders]`. Call `provinces` first, which settles each terrain."""
        marches: dict[Way, MapLine] = {}
        voyages: dict[Way, MapLine] = {}
        for here, place in self.places.items():
            for word, there in self._neighbours(here, place):
                if self._army_may_cross(here, there, word):
                    marches[province_of(here), province_of(there)] = place.line
                if self._fleet_may_cross(here, there, word):
                    voyages[here, there] = place.line
        by_land, by_sea = self._both_ways(marches, "armies"), self._both_ways(voyages, "fleets")
        passages = dict.fromkeys(by_land, Passage.ARMY)
        for a, b in by_sea:
            ends = _sorted(province_of(a), province_of(b))
            passages.pop(ends, None)
            passages[a, b] = Passage.BOTH if ends in by_land else Passage.FLEET
        return {f"{a}-{b}": {"by": by.value} for (a, b), by in sorted(passages.items())}

    def _neighbours(self, here: str, place: _Place) -> Iterator[tuple[str, str]]:
        """Yield each neighbour of a place, as it is written and as a location."""
        for word in place.abuts:
            mark, there = unmarked(word)
            if there not in self.places:
                if there not in self.closed:
                    self.remarks.fault(place.line, f"unknown place {quoted(word)}{suggest(there, self.places)}")
            elif mark:
                kind = _SPECIAL_BORDERS.get(mark, "special")
                self.remarks.depart(place.line, f"the {kind} border from {here} to {mark}{there} is left out")
            elif province_of(there) != province_of(here) and province_of(there) in self.places:
                yield word, there

    def _army_may_cross(self, here: str, there: str, word: str) -> bool:
        needs_convoy = province_of(word).istitle() and not province_of(word).isupper()
        ends = (self.places[here], self.places[province_of(there)])
        return here == province_of(here) and not needs_convoy and all(end.terrain != Terrain.SEA for end in ends)

    def _fleet_may_cross(self, here: str, there: str, word: str) -> bool:
        ends = (self.places[here], self.places[there])
        return not word.islower() and not any(end.bars_fleets for end in ends)

    def _both_ways(self, ways: dict[Way, MapLine], units: str) -> set[Way]:
        for (here, there), line in ways.items():
            if (there, here) not in ways:
                self.remarks.depart(line, f"{units} may go from {here} to {there} but not back; here they go both ways")
        return {_sorted(*way) for way in ways}


def _sorted(a: str, b: str) -> Way:
    return min(a, b), max(a, b)
