"""A control character in a name reaches no terminal, spreadsheet or picture."""

import re
from pathlib import Path

from raspad import Game
from raspad.report.years import spreadsheet_text
from tests.support.editor import BOARD, VARIANT, isle

CODES = r"\u001b]0;x\u0007\u009b2J\u202e"  # as TOML writes them
CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202e]")
COMMANDS = [
    "variant check isle",
    "new game.json --variant isle",
    "roster game.json roster.csv",
    "submit game.json orders.txt",
    "status game.json",
    "show game.json",
    "judge game.json --force",
    "report game.json --format markdown",
    "report game.json --format bbcode",
    "standings game.json",
    "standings game.json --format csv",
    "borders Mid --variant isle",
    "rules board --variant isle",
    "map game.json -o out.svg",
    "simulate --variant isle --games 1 --years 1 --jobs 1 --csv out.csv --chart out-chart.svg",
]


def test_no_command_passes_one_on(raspad):
    variant = VARIANT.replace('"Isle"', f'"Isle{CODES}"').replace("gently", CODES)
    isle(
        Path("isle"),
        variant.replace('homes = ["Nor"]', f'homes = ["Nor"]\nname = "Upper{CODES}"'),
        BOARD.replace("Midland", f"Midland{CODES}"),
    )
    Path("roster.csv").write_text("North, Anna\x07 Smith, anna@example.org\n")
    Path("orders.txt").write_text("North:\nA Nor - Mid\n")
    for command in COMMANDS:
        assert not CONTROL.search(raspad(command)), command
    assert "\x1b" in Game.load("game.json").variant.name
    for name in ("out.csv", "out.svg", "out-chart.svg"):
        assert not CONTROL.search(Path(name).read_text(encoding="utf-8")), name


def test_one_cannot_hide_a_formula():
    assert spreadsheet_text("\x00=1+1") == "' =1+1"
