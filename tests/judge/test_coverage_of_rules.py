"""Every ruling has a case, and the rule choices that no built-in variant makes are tried here."""

import re

from raspad import Game
from tests.support.casefile import CASES, read_cases
from tests.support.files import ROOT

TITLES = " ".join(case.title for path in CASES.glob("*.txt") for case in read_cases(path))
RULINGS = ROOT / "docs" / "rulings.md"


def test_every_ruling_has_a_case():
    rulings = set(re.findall(r"^\| \**([A-Z]{1,2}\d+)\b", RULINGS.read_text(encoding="utf-8"), re.M))
    rulings = {ruling for ruling in rulings if ruling[0] != "E"}  # errata
    assert len(rulings) > 120
    assert rulings - set(re.findall(r"\b[A-Z]{1,2}\d+\b", TITLES)) == set()


FIXED_DP = """
format = 1
name = "Fixed points"
board = "classic"

[dp]
allotment = "fixed"

[minors]
Belgium = { units = ["A Bel"] }

[powers.France]
color = "#56a9e0"
homes = ["Par"]
units = ["A Par"]
dp = 4

[powers.Germany]
color = "#3b3d42"
homes = ["Ber", "Kie", "Mun"]
units = ["A Ber", "F Kie", "A Mun"]
dp = 2
"""


def test_fixed_dp_depends_on_neither_units_nor_centres(tmp_path):
    (tmp_path / "variant.toml").write_text(FIXED_DP, encoding="utf-8")
    game = Game.new(tmp_path)
    game.submit("5: A Bel - Ruh", "France")
    game.submit("5: A Bel - Pic", "Germany")
    game.judge()
    votes = {vote["power"]: (vote["counted"], vote["fate"]) for vote in game.votes()}
    assert votes == {"France": (4, "won"), "Germany": (2, "lost")}
