import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest

from raspad import Game, PositionError
from raspad.bots import RandomBot
from raspad.bots.simulation import Setting, compare, simulate
from raspad.bots.simulation.estimates import Sums, estimate_rate_difference
from raspad.variants import load_variant

QUICK = "simulate --variant classic --games 2 --years 1 --jobs 1 --field random"
OWN_BOTS = """
import threading

class Turtle:
    def __init__(self):
        self.lock, self.powers = threading.Lock(), set()
    def orders(self, view):
        self.powers.add(view.power)
        assert len(self.powers) == 1
        return []

class Needy(Turtle):
    def __init__(self, depth): ...

turtle = Turtle()
"""


class Sleeper:
    def orders(self, view):
        return []


def rows(path):
    return list(csv.DictReader(Path(path).read_text(encoding="utf-8-sig").splitlines()))


def test_a_share_is_of_the_squares_unless_somebody_wins():
    endings = []
    asleep = {"field": Sleeper(), "challenger": Sleeper(), "years": 1}
    results = simulate("classic", 7, on_game=endings.append, **asleep)
    assert [ending.challenger_share for ending in endings] == [9 / 70] * 5 + [16 / 70, 9 / 70]
    assert results["challenger_share"] == {"mean": 0.1429, "low": 0.1079, "high": 0.1778}
    endings.clear()
    results = simulate("classic", 2, first=4, rules={"victory": 4}, on_game=endings.append, **asleep)
    assert [(end.number, end.challenger, end.challenger_share) for end in endings] == [
        (4, "Italy", 0),
        (5, "Russia", 1),
    ]
    assert results["challenger_wins"]["count"] == 1


@pytest.mark.parametrize("players", [2, 3, 5])
def test_a_challenger_takes_only_the_seats_that_are_played(players):
    endings = []
    simulate(
        "classic",
        players,
        years=1,
        field=Sleeper,
        challenger=Sleeper,
        rules={"players": players},
        on_game=endings.append,
    )
    assert len({ending.challenger for ending in endings}) == players


def test_games_start_from_a_position():
    position = {"phase": "F1910M", "units": {"Italy": ["A Tun"]}, "centers": {"Italy": ["Rom"]}}
    results = simulate("classic", 1, field=Sleeper(), position=position, rules={"victory": 2})
    assert (results["start"], results["median_years_to_win"]) == ("F1910M", 1)
    assert results["powers"]["Italy"]["wins"]["count"] == 1
    with pytest.raises(PositionError, match="over"):
        simulate("classic", position={"outcome": {"winner": "Italy"}})


def test_the_same_setting_on_the_same_seeds_differs_in_nothing():
    same = compare(Setting("classic"), Setting("classic"), 3, years=2, field=RandomBot())
    assert same["a"] == same["b"] and same["a"]["powers"]["Italy"]["vp"]["low"] is not None
    assert all(row["vp"] == {"mean": 0, "low": 0, "high": 0} for row in same["differences"]["powers"].values())


def test_a_few_equal_shares_do_not_pass_for_certainty():
    assert Sums([0] * 7).estimate_share() == {"mean": 0, "low": 0, "high": 0.4096}  # as Clopper and Pearson's
    assert Sums([0.1] * 3).estimate_share(most=0.5) == {"mean": 0.1, "low": 0.0292, "high": 0.383}


def test_intervals_on_differences():
    assert Sums([-1, -2, -3]).estimate_difference() == {"mean": -2, "low": -4.4841, "high": 0.4841}
    assert estimate_rate_difference(0, 0, 8) == {"mean": 0, "low": -0.196, "high": 0.196}
    assert estimate_rate_difference(6, 1, 18) == {"mean": 0.2778, "low": -0.0046, "high": 0.5046}


def test_a_comparison_is_b_less_a(raspad):
    Path("p.json").write_text(json.dumps({"units": {}}))
    command = f"{QUICK} --position p.json --versus-rule victory=4"
    differences = json.loads(raspad(f"{command} --json --csv g.csv"))["differences"]
    assert differences["won"]["mean"] == differences["powers"]["Russia"]["wins"]["mean"] == 1
    assert [(row["side"], row["game"], row["winner"]) for row in rows("g.csv")] == [
        ("a", "0", ""),
        ("b", "0", "Russia"),
        ("a", "1", ""),
        ("b", "1", "Russia"),
    ]
    assert "Games won: +100%" in raspad(command)
    assert "not compared" in raspad(f"{QUICK} --games 1 --versus dissolution")


def test_a_variants_name_stays_text_in_a_spreadsheet(raspad):
    raspad("variant copy classic mine")
    toml = Path("mine/variant.toml")
    toml.write_text(toml.read_text().replace(load_variant("mine").name, "=1+é"), encoding="utf-8")
    raspad(f"{QUICK} --variant mine --csv g.csv")
    assert Game.new("mine").variant.name == "=1+é" and rows("g.csv")[0]["variant"] == "'=1+é"


@pytest.mark.slow
@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_own_bots_reach_worker_processes(tmp_path, start):
    (tmp_path / "own.py").write_text(OWN_BOTS)
    script = f"import multiprocessing as m, raspad.cli as c; m.set_start_method({start!r}); c.main()"
    arguments = f"{QUICK} --jobs 2 --field own:Turtle --json".split()
    done = subprocess.run([sys.executable, "-P", "-c", script, *arguments], cwd=tmp_path, capture_output=True)
    assert json.loads(done.stdout)["powers"]["Russia"]["vp"] == {"mean": 4, "low": 4, "high": 4}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--field clever", "names no bot"),
        ("--field own.py:Turtle", "my_bots:Turtle"),
        ("--field absent:Turtle", "there is no module absent"),
        ("--field own:Hare", "no attribute 'Hare'"),
        ("--field own:threading", "no method orders"),
        ("--field own:Needy", "no arguments"),
        ("--field own:turtle --jobs 2", "--jobs 1"),
        ("--field needs:Bot", "No module named 'absent', at line 1"),
        ("--rule victry=3", "victory"),
        ("--versus-rule victory=many", "victory"),
    ],
)
def test_a_bad_bot_or_rule_is_named(raspad, monkeypatch, arguments, words):
    monkeypatch.delenv("RASPAD_DEBUG")
    monkeypatch.setattr("sys.path", list(sys.path))
    Path("own.py").write_text(OWN_BOTS)
    Path("needs.py").write_text("import absent")
    assert words in " ".join(raspad(f"{QUICK} {arguments}", 1).split())
    sys.modules.pop("own", None)
