import re
from pathlib import Path

from casefile import CASES, read_cases

TITLES = " ".join(case.title for path in CASES.glob("*.txt") for case in read_cases(path))
RULINGS = Path(__file__).parents[1] / "docs" / "rulings.md"


def test_every_ruling_has_a_case():
    rulings = set(re.findall(r"^\| \**([A-Z]{1,2}\d+)\b", RULINGS.read_text(encoding="utf-8"), re.M))
    rulings = {ruling for ruling in rulings if ruling[0] != "E"}  # errata
    assert len(rulings) > 120
    assert rulings - set(re.findall(r"\b[A-Z]{1,2}\d+\b", TITLES)) == set()
