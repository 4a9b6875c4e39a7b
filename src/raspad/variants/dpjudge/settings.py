"""Reads a map's start, victory and rules."""

from typing import Any

from raspad.model.rules import BuildSites
from raspad.variants.dpjudge.lines import MapLine, Remarks
from raspad.variants.faults import quoted
from raspad.variants.shapes import LARGEST

_NOT_PLAYED = {
    "NOTIFY": "NOTIFY is left out: it says whom the DPjudge mails",
    "FLAGS": "FLAGS is left out: it chooses the DPjudge's pictures",
    "LEAGUE": "LEAGUE is left out: powers belong to no leagues",
    "FLOW": "FLOW is left out: a year has Spring, Fall and Winter, as in classic",
    "REFLOW": "REFLOW is left out: a year has Spring, Fall and Winter, as in classic",
    "FLAG": "FLAG is left out: it chooses the DPjudge's pictures",
    "TEXTONLY": "TEXTONLY is left out: it turns off the DPjudge's pictures",
    "RESERVES": "RESERVES is left out: a power has one unit for each centre",
    "MILITIA": "MILITIA is left out: a power has one unit for each centre",
    "NEWHOMES": "NEWHOMES is left out: home centres never change",
    "CONTROL": "CONTROL is left out: no player orders a dummy's units",
    "ROTATE": "ROTATE is left out: no player orders a dummy's units",
    "TEAM": "TEAM is left out: each power has its own player",
    "TEAMS": "TEAMS is left out: each power has its own player",
}


class Settings:
    def __init__(self, remarks: Remarks) -> None:
        self.remarks = remarks
        self._rules: dict[str, Any] = {}

    def rules(self, centers: int) -> dict[str, Any]:
        """Build the table `[rules]`."""
        return {"start_year": 1901, "victory": centers // 2 + 1, **self._rules}

    def take(self, line: MapLine) -> bool:
        """Read a line if it is about settings, and return whether it was."""
        if line.keyword in ("RULE", "RULES"):
            self._choose(line)
        elif line.keyword == "BEGIN":
            self._begin(line)
        elif line.keyword == "VICTORY":
            self._victory(line)
        elif line.keyword in _NOT_PLAYED:
            self.remarks.depart(line, _NOT_PLAYED[line.keyword])
        else:
            return False
        return True

    def _choose(self, line: MapLine) -> None:
        for rule in line.listed:
            if rule == "BUILD_ANY":
                self._rules["builds"] = BuildSites.ANYWHERE.value
            elif rule == "!BUILD_ANY":
                self._rules["builds"] = BuildSites.HOME.value
            else:
                self.remarks.depart(line, f"the rule {quoted(rule)} is not played")

    def _begin(self, line: MapLine) -> None:
        if len(line.listed) != 3 or not _is_count(line.listed[1]):
            self.remarks.fault(line, f"write it like `BEGIN SPRING 1901 MOVEMENT`, with a year from 1 to {LARGEST}")
            return
        season, year, kind = line.listed
        self._rules["start_year"] = int(year)
        if (season, kind) != ("SPRING", "MOVEMENT"):
            self.remarks.depart(line, f"the game begins with the moves of Spring {year}")

    def _victory(self, line: MapLine) -> None:
        counts = line.listed
        if not counts or not all(map(_is_count, counts)):
            self.remarks.fault(line, "write it like `VICTORY 18`")
            return
        self._rules["victory"] = int(counts[-1])
        if len(set(counts)) > 1:
            self.remarks.depart(line, f"victory does not change with the year: it is always {counts[-1]} centres")


def _is_count(word: str) -> bool:
    return word.isdecimal() and len(word) <= len(str(LARGEST)) and int(word) > 0
