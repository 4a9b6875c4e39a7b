"""A stage is made only for a new game or from its row, and changes only through its own methods."""

import ast
from dataclasses import fields
from pathlib import Path

import raspad.hosting
from raspad.hosting.stage import Stage

HOSTING = Path(raspad.hosting.__file__).parent


def test_no_other_module_sets_a_field_of_a_stage():
    names = {field.name for field in fields(Stage)} | {"stage"}
    setters = {
        file.relative_to(HOSTING).as_posix()
        for file in HOSTING.rglob("*.py")
        for call in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(call, ast.Call) and ast.unparse(call.func) in ("replace", "dataclasses.replace", "Stage")
        if names & {keyword.arg for keyword in call.keywords}
    }
    assert setters == {"stage.py", "store/tables/games.py", "game/hosted_game.py", "lobby/create.py"}
