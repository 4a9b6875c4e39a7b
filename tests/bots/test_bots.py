import copy
import json
import subprocess
import sys
from pathlib import Path

import pytest

from raspad import Game
from raspad.bots import Bargainer, RandomBot, Searcher, Strategist, order_for
from raspad.bots.simulation import play, simulate
from raspad.model.frozen import thaw
from raspad.variants import build_variant, load_variant
from tests.support.files import ROOT


@pytest.mark.parametrize("bot", [Strategist(), RandomBot()], ids=lambda bot: type(bot).__name__)
@pytest.mark.parametrize(
    ("variant", "rules"),
    [("dissolution", {}), ("dissolution-1", {}), ("classic", {}), ("classic", {"players": 2}), ("armed-neutrals", {})],
)
def test_bots_give_only_legal_orders(bot, variant, rules):
    game = Game.new(variant, rules=rules, seed=1)
    while len(game.history) < 16 and not game.outcome:
        for power in game.awaited:
            back = order_for(game, power, bot, 1)
            assert back.kept and not any(line.fault for line in back.lines), back
        game.judge()
        if type(bot) is Strategist:
            assert [vote for vote in game.votes() if vote["counted"] < vote["points"]] == []


@pytest.mark.slow
def test_the_strategist_plays_all_of_dissolution():
    rows, kicks, burnt, favor = [], 0, 0, []
    for seed in range(3):
        game = Game.new()
        play(game, dict.fromkeys(game.variant.players, Strategist()), 6, seed)
        reports = [step.report.data for step in game.history]
        rows += [row for report in reports for row in report["orders"]]
        kicks += sum(kick["from"][0] != "U" for report in reports for kick in report["kicks"])
        burnt += sum("retaliation" in row["why"] for report in reports for row in report["destroyed"])
        favor += [sum(row["favor"].values()) for row in reports[-1]["standings"] if not row["exile"]]
    done = [row for row in rows if row["result"] == "succeeded"]
    wins = sum(row.get("cause") == "dislodged" and row["unit"][0] != "E" for row in done)
    assert {"convoy", "support", "build", "retreat"} <= {row["type"] for row in done}
    assert any(row["power"] in ("NA", "RU") and row["type"] == "support" for row in done)
    assert kicks < wins / 3 and burnt <= 1
    assert sum(favor) / len(favor) > 10  # it starts near 6


@pytest.mark.slow
@pytest.mark.parametrize(("variant", "games"), [("dissolution", 10), ("classic", 7)])
def test_the_strategist_beats_random_bots_from_any_seat(variant, games):
    results = simulate(variant, games, years=25, field=RandomBot(), challenger=Strategist())
    assert results["challenger_wins"]["count"] >= games - 1


def test_a_bot_is_shown_no_secret():
    class Spy:
        def orders(self, view):
            seen.append((view.position, view.situation.variant.setup, dict(view.situation.variant.house)))

    seen = []
    for toss, order in ((0, "A Ber - Kie"), (1, "A Ber H")):
        game = Game.new("classic", rules={"players": 2, "toss": toss})
        game.submit(order, "Germany")
        order_for(game, "France", Spy())
    assert seen[0] == seen[1]


def test_bots_order_only_for_the_absent(raspad):
    raspad("new g.json")
    raspad("submit g.json - --power PO", 0, "A War - Ols")
    preview = raspad("judge g.json --bots --dry-run")
    report = raspad("judge g.json --bots")
    assert report.partition("A bot")[0] == preview.partition("A bot")[0]
    assert "A War - Ols" in report and report.count("No order was given") == 1


def test_a_bot_cannot_be_foreseen_from_a_copy_of_the_game(raspad):
    for name in "abcde":
        raspad(f"new {name}.json")
    assert len({raspad(f"judge {name}.json --bots --dry-run") for name in "abcde"}) > 1
    assert len({raspad(f"judge {name}.json --bots --seed 0") for name in "abcde"}) == 1


def run(*arguments, seed="0"):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, check=True, env={"PYTHONHASHSEED": seed})
    return json.loads(done.stdout)


@pytest.mark.slow
def test_a_seed_gives_the_same_results_on_any_executor():
    alone = simulate("dissolution", 3)
    assert run("-m", "raspad", "simulate", "--games", "3", "--jobs", "2", "--json", seed="5") == alone
    assert simulate("dissolution", 3, seed=1)["powers"] != alone["powers"]
    assert run(str(ROOT / "examples" / "on_dask.py"), "3", seed="9") == alone


def test_the_table_and_chart(raspad):
    said = raspad("simulate --variant classic --games 10 --years 1 --jobs 1 --chart c.svg")
    assert "0% (0%-28%)" in said and "100% (72%-100%)" in said and "about bots" in said
    assert "Mean VP" in Path("c.svg").read_text(encoding="utf-8")
    raspad("simulate --games 0", 2)


def test_the_progress_bar_is_for_a_terminal_only(raspad, monkeypatch):
    command = "simulate --variant classic --games 2 --years 1 --jobs 1 --json"
    assert json.loads(raspad(command))["games"] == 2
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    said = raspad(command)
    assert "Playing" in said and "1/2" in said and "2/2" in said


def armed_neutrals_with(**dp_rules):
    data = thaw(load_variant("armed-neutrals").data)
    data["dp"].update(dp_rules)
    return build_variant(data)


@pytest.mark.parametrize("dp_rules", [{"unit_cap": 1}, {"maximum": 1}, {"deception": False}], ids=str)
def test_the_strategist_wastes_no_vote_under_other_dp_rules(dp_rules):
    variant = armed_neutrals_with(**dp_rules)
    game = Game(variant, variant.opening)
    votes = []
    while game.position.phase.year < 1904:
        for power in game.awaited:
            order_for(game, power, Strategist(), 1)
        game.judge()
        votes += game.votes()
    assert len(votes) > 10
    assert [vote for vote in votes if vote["counted"] < vote["points"]] == []


@pytest.mark.parametrize(
    ("bundled", "arguments"), [(RandomBot, ()), (Strategist, ()), (Searcher, (5,)), (Bargainer, (Searcher(5),))]
)
def test_a_subclass_of_a_bundled_bot_keeps_attributes_of_its_own(bundled, arguments):
    class Counting(bundled):
        def __init__(self):
            super().__init__(*arguments)
            self.turns = 0

        def orders(self, view):
            self.turns += 1
            return super().orders(view)

    bot = Counting()
    orders = order_for(Game.new("classic"), "France", bot, 1).orders
    assert orders == order_for(Game.new("classic"), "France", bundled(*arguments), 1).orders
    assert copy.deepcopy(bot).turns == 1
