import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from raspad import Game, GameFileError, RaspadError
from raspad.bots import RandomBot, Searcher
from raspad.bots.simulation import Setting, compare, simulate
from raspad.bots.simulation.run import Run
from raspad.cli import progress, workers
from tests.support.files import ROOT

QUICK = {"variant": "classic", "years": 1, "field": RandomBot()}
COMMAND = "simulate --variant classic --games 2 --years 1 --jobs 1 --field random"
NO_FAULTS = {"unreadable": 0, "illegal": 0, "errors": 0}
SAMPLE = ROOT / "tests" / "samples" / "run-v1"


class Says:
    def __init__(self, orders):
        self.said = orders

    def orders(self, view):
        return self.said


class Broken:
    def orders(self, view):
        return 1 / 0


class Exits:
    def orders(self, view):
        sys.exit(3)


class Unmakeable(Broken):
    def __init__(self):
        raise OSError("no weights")


class Babbles:
    def orders(self, view):
        return []

    def talk(self, view):
        return [7]


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


# Faults


@pytest.mark.parametrize(
    ("bot", "kind", "count", "words"),
    [
        (Says("I think we should attack the north, and then make peace."), "unreadable", 2, "attack the north"),
        (Says("Hello everyone!"), "unreadable", 2, "Hello"),
        (Says("A Vie - Lon"), "illegal", 2, "A Vie - Lon"),
        (Says(7), "errors", 2, "TypeError"),
        (Broken, "errors", 2, "ZeroDivisionError: division by zero (at line"),
        (Exits, "errors", 2, "SystemExit"),
        (Unmakeable, "errors", 1, "no weights"),
    ],
)
def test_a_bots_faults_are_counted_and_its_seat_holds(tmp_path, bot, kind, count, words):
    results = simulate("classic", 1, years=1, field=Says([]), challenger=bot, keep=tmp_path)
    assert results["faults"] == {"field": NO_FAULTS, "challenger": NO_FAULTS | {kind: count}}
    example = results["fault_examples"]["challenger"][kind]
    assert example.startswith("game 0, S1901M, as Austria") and words in example
    game = Game.load(tmp_path / "a-0000.json")
    assert game.position.units == game.start.units
    assert "missed" not in game.report("S1901M").data


def test_an_error_in_talk_is_counted():
    assert simulate("classic", 1, years=1, field=Babbles)["faults"]["field"]["errors"] == 14


@pytest.mark.slow
@pytest.mark.parametrize("bot", [None, RandomBot(), Searcher(5)])
def test_our_own_bots_make_no_fault(bot):
    assert simulate("dissolution", 1, years=3, field=bot)["faults"]["field"] == NO_FAULTS


def test_the_table_shows_the_first_fault(raspad, monkeypatch):
    monkeypatch.setattr("sys.path", list(sys.path))
    said = raspad(f"{COMMAND} --challenger {__name__}:Broken")
    assert "The challenger had 4 failed calls. The first was in game 0, S1901M" in said


# The stream


def test_only_a_few_games_are_in_flight_and_they_come_in_order():
    submitted, numbers = [], []

    class Counting(ThreadPoolExecutor):
        def submit(self, *arguments):
            submitted.append(arguments)
            assert len(submitted) - len(numbers) <= 3
            return super().submit(*arguments)

    with Counting(2) as pool:
        results = simulate(**QUICK, games=8, executor=pool, in_flight=3, on_game=lambda end: numbers.append(end.number))
    assert numbers == list(range(8)) and results == simulate(**QUICK, games=8)


def test_windows_gets_no_more_processes_than_it_allows(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os, "cpu_count", lambda: 128)
        patch.setattr(sys, "platform", "linux")
        elsewhere = workers.process_count(None)
        patch.setattr(sys, "platform", "win32")
        on_windows = [workers.process_count(jobs) for jobs in (None, 100, 2)]
    assert (elsewhere, on_windows) == (128, [61, 61, 2])


def test_a_log_gets_lines_of_progress(raspad, monkeypatch):
    monkeypatch.setattr(progress, "BETWEEN_LINES", 0)
    assert "Playing: 1 of 2 games. About 0:00:" in raspad(COMMAND)
    assert progress.time_left(60, played=2, to_play=10) == "About 0:05:00 left"


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_results(raspad):
    from distributed import LocalCluster

    command = "simulate --variant classic --games 3 --years 1 --json"
    with LocalCluster(host="127.0.0.1", dashboard_address=None, n_workers=1, threads_per_worker=1) as cluster:
        arguments = f"-m raspad {command} --keep kept --cluster {cluster.scheduler_address}".split()
        done = subprocess.run([sys.executable, *arguments], capture_output=True, check=True)
    assert json.loads(done.stdout) == json.loads(raspad(f"{command} --jobs 1"))
    assert Game.load("kept/a-0002.json").phase == "S1902M"


# Favor


def test_each_pair_has_its_own_favor_setup():
    run = Run({"a": Setting(), "b": Setting(rules={"victory": 25})}, favor="random")
    a, b = ([series.start(number).position.embassies for number in range(3)] for series in run.series.values())
    other_seed = Run({"a": Setting()}, favor="random", seed=1).series["a"].start(0).position.embassies
    assert a == b and len({*a, other_seed, Game.new().position.embassies}) == 5
    with pytest.raises(RaspadError, match="no Favor Map"):
        simulate("classic", favor="random")


# Keeping


@pytest.mark.slow
def test_a_stopped_run_carries_on(tmp_path):
    def stop(side, ending):
        if (side, ending.number) == ("b", 1):
            raise KeyboardInterrupt

    sides, options = {"a": Setting("classic"), "b": Setting("classic", {"victory": 5})}, {"years": 1, "seed": 3}
    with pytest.raises(KeyboardInterrupt):
        compare(*sides.values(), 3, keep=tmp_path, on_game=stop, **options)
    run, unstopped = Run(sides, 3, keep=tmp_path, **options), Run(sides, 3, **options)
    assert list(run.play()) == list(unstopped.play())
    assert run.carried_over == 4 and run.comparison() == unstopped.comparison()


@pytest.mark.slow
@pytest.mark.parametrize("name", ["a-0001.json", "facts/a-0001.facts"])
@pytest.mark.parametrize("left", [None, 0, 200])
def test_a_missing_or_half_written_file_is_played_again(tmp_path, name, left):
    simulate(**QUICK, games=2, keep=tmp_path)
    whole, file = contents(tmp_path), tmp_path / name
    file.unlink() if left is None else file.write_bytes(whole[file][:left])
    run = Run({"a": Setting("classic")}, 2, years=1, field=RandomBot(), keep=tmp_path)
    list(run.play())
    assert run.carried_over == 1 and contents(tmp_path) == whole


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"seed": 1}, "the seed was 0, and is now 1"),
        ({"years": 2}, "the limit of years was 1, and is now 2"),
        ({"field": Searcher(7)}, "the field was RandomBot(), and is now Searcher(effort=7)"),
        ({"challenger": Broken}, "the challenger's code changed"),
        ({"rules": {"victory": 9}}, "the house rule victory was not set, and is now 9"),
        ({"position": {"units": {}}}, "the starting position changed"),
        ({"variant": "dissolution"}, "the variant's board changed"),
    ],
)
def test_another_runs_folder_is_refused_and_left_alone(tmp_path, change, words):
    simulate(**QUICK, games=1, keep=tmp_path)
    before = contents(tmp_path)
    with pytest.raises(RaspadError) as refusal:
        simulate(**QUICK | change, keep=tmp_path)
    assert words in str(refusal.value) and contents(tmp_path) == before


def test_a_kept_game_that_was_played_on_is_not_overwritten(tmp_path):
    simulate(**QUICK, games=1, keep=tmp_path)
    game = Game.load(tmp_path / "a-0000.json")
    game.judge()
    game.save(tmp_path / "a-0000.json")
    before = contents(tmp_path)
    with pytest.raises(GameFileError, match=r"a-0000\.json has been changed"):
        simulate(**QUICK, games=1, keep=tmp_path)
    assert contents(tmp_path) == before


def test_games_that_nothing_accounts_for_are_not_overwritten(tmp_path):
    (tmp_path / "a-0000.json").write_text("mine")
    with pytest.raises(RaspadError, match=r"no run\.toml"):
        simulate(**QUICK, keep=tmp_path)
    (tmp_path / "run.toml").write_text("= mine")
    with pytest.raises(GameFileError, match="damaged"):
        simulate(**QUICK, keep=tmp_path)
    assert (tmp_path / "a-0000.json").read_text() == "mine"


def test_a_version_1_folder_opens(tmp_path, monkeypatch):
    monkeypatch.setattr("raspad.bots.simulation.keeping.__version__", "0.1.0")
    folder = shutil.copytree(SAMPLE, tmp_path / "run")
    run = Run({"a": Setting(SAMPLE.with_name("variant-v1"))}, 1, years=1, field=RandomBot(), keep=folder)
    (played,) = run.play()
    assert run.carried_over == 1 and played["a"].ending.vp == Game.load(folder / "a-0000.json").situation.vp


@pytest.mark.slow
def test_a_study_is_written_and_carried_on(raspad):
    command = f"{COMMAND} --versus-rule victory=4 --report study.html --keep kept"
    raspad(command)
    page = Path("study.html").read_text(encoding="utf-8")
    assert "kept/a-000" in page and "strategist" in page
    carried_on = [line for line in raspad(command).splitlines() if "from 4 of the 4 games, already kept" in line]
    assert [line.split()[0] for line in carried_on] == ["Playing:", "Checking"]
    assert Path("study.html").read_text(encoding="utf-8") == page
    assert "needs --report" in raspad(f"{COMMAND} --second-bot searcher", 2)
