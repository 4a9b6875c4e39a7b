"""What must hold on the plain and the compiled build alike. scripts/check-compiled runs this on the compiled one."""

import ast
import copy
import importlib
import os
import pickle
import runpy
import subprocess
import sys
import tomllib

import cloudpickle
import numpy as np
import pytest

from raspad import Build, Convoy, Disband, Game, Hold, Move, RaspadError, Retreat, StandBy, Support, Vote, Waive
from raspad.bots import Bargainer, RandomBot, Searcher, Strategist, view_for
from raspad.cli import build
from tests.support.files import ROOT

BUILD = os.environ.get("RASPAD_TESTED_BUILD", "plain")
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
HOOK = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["hooks"]["custom"]
SOURCES = runpy.run_path(ROOT / "hatch_build.py")["compiled_sources"](ROOT / "src" / "raspad", HOOK)
MODULES = {".".join(path.relative_to(ROOT / "src").with_suffix("").parts): path for path in SOURCES}
COPIERS = {
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "pickle": lambda value: pickle.loads(pickle.dumps(value)),
    "dask": lambda value: pickle.loads(cloudpickle.dumps(value)),
}


def test_the_modules_imported_are_those_of_the_build_under_test():
    compiled = {name for name in MODULES if not importlib.import_module(name).__file__.endswith(".py")}
    assert "raspad.judge.resolver.resolve" in MODULES
    assert compiled == (set(MODULES) if BUILD == "compiled" else set())


def test_the_version_names_the_build(raspad):
    assert raspad("--version").endswith(f" ({BUILD} build)\n")


def test_only_a_long_simulation_on_the_plain_build_mentions_the_other_and_only_once(raspad, monkeypatch):
    command = "simulate --variant classic --field random --games 3 --years 1 --jobs 1 --json"
    monkeypatch.setattr(build, "LONG_RUN", float("inf"))
    quiet = raspad(command)
    assert "RASPAD_COMPILE" not in quiet
    monkeypatch.setattr(build, "LONG_RUN", 0)
    # The fixture puts standard error last, so advice on standard output would come first.
    assert raspad(command) == quiet + (f"{build.ADVICE}\n" if BUILD == "plain" else "")


def test_no_compiled_module_uses_what_mypyc_silently_changes():
    """Compiled, a cached property is worked out at every use, and a struct loses options such as `frozen`."""
    used = {
        (name, word)
        for name, path in MODULES.items()
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if (word := getattr(node, "id", None) or getattr(node, "attr", None)) in ("cached_property", "Struct")
    }
    assert used == set()


def build_wheel(folder, target="wheel", **environment):
    command = [sys.executable, "-m", "hatchling", "build", "--target", target, "--directory", folder]
    return subprocess.run(command, cwd=ROOT, env=os.environ | environment, capture_output=True, text=True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("value", "target", "complaint"),
    [("1", "wheel", "needs a C compiler"), ("1", "wheel:editable", "--editable"), ("yes", "wheel", "not 'yes'")],
)
def test_a_build_that_cannot_compile_says_why(tmp_path, value, target, complaint):
    result = build_wheel(tmp_path, target, RASPAD_COMPILE=value, CC=str(tmp_path / "no-compiler"))
    assert result.returncode == 1 and complaint in result.stderr and "Traceback" not in result.stderr
    assert not list(tmp_path.glob("*.whl"))


@pytest.mark.slow
def test_the_plain_build_needs_no_compiler(tmp_path):
    assert build_wheel(tmp_path, RASPAD_COMPILE="", CC=str(tmp_path / "no-compiler")).returncode == 0
    assert len(list(tmp_path.glob("*-py3-none-any.whl"))) == 1


@pytest.mark.parametrize("copied", COPIERS.values(), ids=COPIERS)
def test_values_can_be_copied_and_sent_to_another_process(copied):
    orders = [Hold("War"), Move("War", "Spa/nc", ("Bal",), True), Support("Gda", "War", "Pra", "PO"), Waive()]
    orders += [Convoy("Bal", "Gda", "Kal"), Retreat("War", "Poz"), Disband("War"), Build("A", "War"), StandBy()]
    for value in (*orders, Vote(2, orders[1]), Game.new().position, Searcher(effort=7)):
        assert copied(value) == value and hash(copied(value)) == hash(value)
    assert copied(orders[1]).target == "Spa"


@pytest.mark.parametrize("copied", COPIERS.values(), ids=COPIERS)
def test_a_game_and_what_it_returns_can_be_copied_and_sent_to_another_process(copied):
    game = Game.new()
    choices, votes = game.choices("PO"), game.vote_choices("PO", relevant=True)
    assert copied(choices) == choices and copied(votes) == votes
    back = game.submit("A War - Pra\n2: A Aus S A War - Pra\nA Gda - Kyv", "PO")
    assert str(copied(back)) == str(back)
    assert str(copied(game.briefing("PO"))) == str(game.briefing("PO"))
    assert copied(game.situation).vp == game.situation.vp
    assert Game.new(copied(game.variant)).legal_orders("PO") == game.legal_orders("PO")
    twin, report = copied(game), game.judge()
    assert str(twin.judge()) == str(copied(report)) == str(report) == str(copied(game.step()).report)


@pytest.mark.parametrize("copied", COPIERS.values(), ids=COPIERS)
@pytest.mark.parametrize("bot", [RandomBot(), Strategist(), Searcher(effort=10), Bargainer(Searcher(effort=10))])
def test_a_bot_and_its_view_can_be_copied_and_sent_to_another_process(copied, bot):
    game = Game.new()
    orders = bot.orders(view_for(game, "PO", seed=1))  # which fills the situation's caches
    assert copied(bot).orders(copied(view_for(game, "PO", seed=1))) == orders


@pytest.mark.parametrize("base", [RandomBot, Strategist, Searcher, Bargainer])
def test_a_bot_can_be_subclassed(base):
    class Cautious(base):
        def orders(self, view):
            return super().orders(view)[:1]

    class OwnGame(Game):
        pass

    game = OwnGame.new("classic")
    assert len(game.submit(Cautious().orders(view_for(game, "France", seed=1)), "France").orders) == 1
    assert type(game.after({})) is OwnGame


@pytest.mark.parametrize("phase", ["S1992M", "W1992A"])
@pytest.mark.parametrize(
    "plans", [{"PO": ["A War H"]}, {"PO": "A War H"}, {"PO": [None]}, {"PO": [Vote(1, 3)]}, {3: []}]
)
def test_after_refuses_a_wrong_type_in_its_own_words(phase, plans):
    with pytest.raises(RaspadError, match=r"takes order values|is not a player"):
        Game.new(position={"phase": phase}).after(plans)


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (lambda: Hold(3), "'3' is not a place"),
        (lambda: Move("War", None), "is not a place"),
        (lambda: Move("War", "Pra", [3]), "'3' is not a place"),
        (lambda: Support("War", "Gda", "Poz", 3), "'3' is not a power"),
        (lambda: Vote(2.5, Hold("Aus")), "whole number"),
    ],
)
def test_a_value_with_a_wrong_type_in_it_is_read_back_and_counts_for_nothing(make, complaint):
    game = Game.new()
    assert complaint in str(game.check([make()], "PO"))
    assert game.after({"PO": [make()]}).position == game.after({}).position


def test_numpys_numbers_and_strings_serve_as_pythons_do():
    game = Game.new()
    game.edit("remove Bra")  # so that the vote decides Prague
    plan = [Move("War", "Pra"), Vote(2, Support("Aus", "War", "Pra"))]
    same = [Move(np.str_("War"), "Pra", [], np.False_), Vote(np.int64(2), Support("Aus", "War", "Pra"))]
    assert game.after({np.str_("PO"): same}).position == game.after({"PO": plan}).position != game.after({}).position
    assert game.check(same, "PO").orders == game.check(plan, "PO").orders
    choices = game.choices("PO", relevant=True)["A War"]
    assert game.choices("PO", relevant=np.True_)["A War"][np.int64(2)] == choices[2]
    assert view_for(game, "PO").choices(relevant=1)["A War"] == choices
    assert game.convoy_paths("Gda", "Kal", np.int64(1)) == game.convoy_paths("Gda", "Kal", 1)
    thought = [Searcher(effort=10).deliberate(view_for(game, "PO", seed=1), {"PO": given}) for given in (plan, same)]
    assert thought[0] == thought[1]
