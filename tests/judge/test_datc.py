"""The Diplomacy Adjudicator Test Cases, by Lucas B. Kruijswijk."""

import re

import pytest

from raspad import Game
from raspad.model.rules import ONLINE_PRACTICE
from raspad.notation.lexicon import lexicon
from raspad.variants import load_variant
from tests.support.files import outside

DATC_CASES = 177
OTHER_TESTS = 2
FOLDER = outside("corpus/datc", cases=DATC_CASES + OTHER_TESTS)
CLASSIC = load_variant("classic")
# The file garbles these cases' earlier phase, so it is restated from the DATC's text.
BLACK_SEA = ["Russia: F Con S F Bla - Ank", "Russia: F Bla - Ank", "Turkey: F Ank H"]
REPAIRS = {
    "6.H.5": BLACK_SEA,
    "6.H.5.mod": BLACK_SEA,
    "6.H.14": [
        *("England: A Pic H", "England: F Eng S A Pic - Bel", "France: A Par - Pic", "France: A Bre S A Par - Pic"),
        *("France: A Bur H", "Germany: A Mun S A Mar - Bur", "Germany: A Mar - Bur"),
    ],
    "6.H.15": ["England: F Por H", "France: F Spa/sc - Por", "France: F Mid S F Spa/sc - Por"],
    "6.H.16": [
        *("France: F Mid - Spa/nc", "France: F Gas - Spa/nc", "France: F Wes H"),
        *("Italy: F Tun S F Tyn - Wes", "Italy: F Tyn - Wes"),
    ],
}
# In these two it also leaves the victors where they started.
VICTORS = {
    "6.H.14": ["England: F Eng", "France: A Pic", "France: A Bre", "Germany: A Mun", "Germany: A Bur"],
    "6.H.15": ["France: F Por", "France: F Mid"],
}


def read(name):
    cases = []
    for raw in (FOLDER / name).read_text(encoding="latin-1").splitlines():
        line = raw.partition("#")[0].strip().replace("Germnay", "Germany")
        key, _, value = line.partition(" ")
        if key == "CASE":
            cases.append({"name": value.strip()})
        elif re.fullmatch(r"(PRE|POST)STATE\w*|ORDERS|END", key):
            block = cases[-1][key] = [value] if value else []
        elif line and cases:
            block.append(re.sub(r"^(SUCCESS|FAILURE): *", "", line))
    for case in cases:
        if case["name"] in VICTORS:
            case["PRESTATE"] = case["POSTSTATE"] = VICTORS[case["name"]]
    return cases


CASES = read("datc-2.4.txt") + read("datc-3.2-additions.txt")


def placed(lines):
    """Each line's power and unit."""
    found = [re.match(r"(\w+):?\s+([AF]) (\w+)(/\w+)?", line, re.I).groups("") for line in lines]
    return sorted(
        (power, f"{kind.upper()} {lexicon(CLASSIC).exact[at.lower()]}{coast}") for power, kind, at, coast in found
    )


def grouped(pairs):
    return {power: [item for owner, item in pairs if owner == power] for power, _ in pairs}


def play(game, orders):
    back = game.submit("\n".join(orders))
    assert not [line for line in back.lines if not line.order and (not line.fault or line.fault.kind != "illegal")]
    return game.judge().data


def result(case, rules=ONLINE_PRACTICE):
    """The units on the board afterwards, and those dislodged."""
    position = {"units": grouped(placed(case["PRESTATE"]))}
    if "PRESTATE_SUPPLYCENTER_OWNERS" in case:
        owners = [(power, unit[2:5]) for power, unit in placed(case["PRESTATE_SUPPLYCENTER_OWNERS"])]
        position.update(phase="W1901A", centers=grouped(owners))
    earlier = REPAIRS.get(case["name"], case.get("PRESTATE_RESULTS"))
    game = Game.new("classic", {"units": grouped(placed(earlier))} if earlier else position, rules=rules)
    if earlier:
        play(game, earlier)
        assert pairs(game) == placed(case["PRESTATE"])
    report = play(game, case["ORDERS"]) if not earlier or game.phase == "S1901R" else {"orders": [], "destroyed": []}
    dislodged = {(row["power"], row["unit"]) for row in report["orders"] if row["dislodged"]}
    return pairs(game), dislodged, {(row["power"], row["unit"]) for row in report["destroyed"]}


def pairs(game):
    return sorted((unit.power, unit.label) for unit in game.position.units.values())


def passes(case, rules=ONLINE_PRACTICE):
    units, dislodged, destroyed = result(case, rules)
    listed = set(placed(case.get("POSTSTATE_DISLODGED", [])))
    expected = placed(case["PRESTATE" if "POSTSTATE_SAME" in case else "POSTSTATE"])
    # The files do not always list a dislodged unit that has nowhere to go.
    return (units, listed - destroyed) == (expected, dislodged - destroyed) and listed <= dislodged


def test_every_case_is_read():
    assert len(CASES) == DATC_CASES


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_datc(case):
    assert passes(case), result(case)


def test_rule_21_changes_only_pandins_extended_paradox():
    assert [case["name"].split()[0] for case in CASES if not passes(case, {"strict_disorder": False})] == ["6.F.17"]
