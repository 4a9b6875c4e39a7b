"""Runs with a language model: the budget, stopping, and carrying on without paying again."""

import json
import os
import random
import re
import shutil
import signal
import subprocess
import sys
import threading
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

import pytest

from raspad import Game, GameFileError, RaspadError
from raspad.bots import Answer, Call, Message, Offer, Proposal, RandomBot, RunStopped
from raspad.bots.language import LanguageModel
from raspad.bots.simulation import Setting, compare, paid_games, simulate
from raspad.cli import progress
from raspad.cli.own_bots import find_bot, shown_name
from tests.support.files import ROOT
from tests.support.language_model import Reply, StandIn, failing, never, well

slow = pytest.mark.slow
FORD = ROOT / "tests" / "samples" / "variant-v1"
COMMAND = f"simulate --variant {FORD} --years 1"
COST = 100
PAID = []  # the prompts that `Payer` has paid for


class Payer:
    """A bot of one's own that calls a model. Its orders depend on all that a resumed game must bring back."""

    def ask(self, view, purpose):
        journal = view.journal
        known = (view.power, view.round, view.position, journal.notes, journal.calls[-1:], view.messages, view.press)
        prompt = [{"role": "user", "content": str(random.Random(repr(known)).random())}]
        if not journal.recall(prompt):
            journal.admit(prompt)
            PAID.append(prompt[0]["content"])
        journal.record(Call(view.position.phase, purpose, prompt, "Yes", COST - 1, 1))
        journal.notes = prompt[0]["content"]
        view.random.seed(journal.notes)

    def talk(self, view):
        self.ask(view, "talk")
        offers = [Offer(to, Proposal({view.power: RandomBot().plan(view)})) for to in view.listeners[:1]]
        return [Message([], view.journal.notes), *offers, *(Answer(each, True) for each in view.unanswered)]

    def orders(self, view):
        self.ask(view, "orders")
        return [*RandomBot().orders(view), "A Nowhere - Else"]


@pytest.fixture(autouse=True)
def temporary(tmp_path, monkeypatch):
    """The folder in which a run with no `keep` makes its own."""
    PAID.clear()
    (folder := tmp_path / "temporary").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    monkeypatch.setenv("TMPDIR", str(folder))
    return folder


@pytest.fixture
def server(monkeypatch):
    with StandIn() as stand_in:
        monkeypatch.setenv("OPENAI_BASE_URL", stand_in.url)
        monkeypatch.setenv("OPENAI_API_KEY", "sk-a-key-for-the-stand-in")
        yield stand_in


def paying(tokens=10**6, **options):
    return simulate(**{"variant": FORD, "games": 1, "years": 2, "field": Payer, "tokens": tokens} | options)


def rows_of(folder, kind):
    lines = [line for path in sorted(Path(folder).glob("*.jsonl")) for line in path.read_text().splitlines()]
    return [row for row in map(json.loads, lines) if row["type"] == kind]


def spent_in(folder):
    return sum(row["prompt_tokens"] + row["answer_tokens"] for row in rows_of(folder, "call"))


def games_in(folder):
    return {path.name: path.read_bytes() for path in Path(folder).glob("*.json")}


# The budget, and carrying on


@slow
@pytest.mark.parametrize(("variant", "years", "step"), [(FORD, 2, 1), ("dissolution", 1, 17)])
def test_a_run_that_is_stopped_again_and_again_plays_the_same_game_for_the_same_price(tmp_path, variant, years, step):
    options = {"variant": variant, "years": years, "rename": 3}
    whole = paying(**options, keep=tmp_path / "whole")
    prompts = Counter(PAID)
    PAID.clear()
    for calls in range(1, prompts.total(), step):
        with pytest.raises(RunStopped, match="budget"):
            paying(calls * COST, **options, keep=tmp_path / "broken")
        assert len(PAID) == calls
    assert paying(**options, keep=tmp_path / "broken") == whole and Counter(PAID) == prompts
    for name in ("a-0000.json", "a-0000.jsonl"):
        assert (tmp_path / "broken" / name).read_bytes() == (tmp_path / "whole" / name).read_bytes()


@slow
def test_a_transcript_that_is_cut_off_anywhere_is_carried_on(tmp_path):
    whole, path = paying(keep=tmp_path), tmp_path / "a-0000.jsonl"
    content, game = path.read_bytes(), games_in(tmp_path)
    ends = [found.start() for found in re.finditer(b"\n", content)]
    for cut in random.Random(0).sample([end + more for end in ends[1:] for more in (-9, 0, 1)], 20):
        (tmp_path / "a-0000.json").unlink()
        path.write_bytes(content[:cut])
        lost = sum(b'"type":"call"' in line for line in content[cut:].splitlines())
        PAID.clear()
        assert paying(keep=tmp_path) == whole and (path.read_bytes(), games_in(tmp_path)) == (content, game)
        assert len(PAID) <= lost + 1


def test_a_stop_gives_the_finished_games_and_a_folder_to_carry_on_from(temporary):
    first = paying(years=1)
    assert not any(temporary.iterdir())
    price = len(PAID) * COST
    with pytest.raises(RunStopped) as stopped:
        paying(price + COST, games=2, years=1)
    folder = stopped.value.folder
    assert stopped.value.results == first and folder.parent == temporary and str(folder) in stopped.value.__notes__[0]
    PAID.clear()
    with pytest.raises(RunStopped):
        paying(price + COST, games=2, years=1, keep=folder)
    assert not PAID


@slow
def test_a_comparison_shares_one_budget(tmp_path):
    sides, options = [Setting(FORD), Setting(FORD, {"victory": 4})], {"years": 1, "field": Payer}
    whole = compare(*sides, 1, tokens=10**6, **options)
    price = len(PAID) * COST
    with pytest.raises(RunStopped) as stopped:
        compare(*sides, 2, tokens=price + COST, **options)
    assert stopped.value.results == whole and spent_in(stopped.value.folder) == price + COST


def test_a_bot_that_calls_a_model_needs_a_budget():
    with pytest.raises(RunStopped, match="--tokens"):
        paying(None)
    assert not PAID


def test_a_budget_is_refused_where_it_cannot_be_kept(temporary):
    with ProcessPoolExecutor(1) as pool, pytest.raises(RaspadError, match="ThreadPoolExecutor"):
        paying(executor=pool)
    assert not any(temporary.iterdir())


def test_a_bot_that_hides_the_stop_gets_no_phase_kept(tmp_path):
    class Hider:
        def orders(self, view):
            with suppress(Exception):
                return Payer().orders(view)

    with pytest.raises(RunStopped):
        paying(COST, field=Hider, keep=tmp_path)
    assert not rows_of(tmp_path, "judged")


def test_two_runs_cannot_pay_into_one_folder(tmp_path):
    def second_run(ending):
        with pytest.raises(RaspadError, match="another run is playing"):
            paying(years=1, games=2, keep=tmp_path)
        PAID.clear()

    paying(years=1, keep=tmp_path, on_game=second_run)
    assert not PAID


@slow
def test_a_damaged_transcript_is_refused_and_left_alone(tmp_path):
    paying(years=1, keep=tmp_path)
    (tmp_path / "a-0000.json").unlink()
    path = tmp_path / "a-0000.jsonl"
    path.write_bytes(content := path.read_bytes().replace(b'"report":{', b'"report":{"next":7},"x":{', 1))
    with pytest.raises(GameFileError, match="Move it away"):
        paying(years=1, keep=tmp_path)
    assert path.read_bytes() == content


def test_a_bots_own_settings_are_not_written_down(tmp_path):
    bot = Payer()
    bot.key = "sk-secret"
    paying(years=1, field=bot, keep=tmp_path)
    assert "sk-secret" not in (tmp_path / "run.toml").read_text()
    bot.key = "another"
    with pytest.raises(RaspadError, match="the field's settings changed"):
        paying(years=1, field=bot, keep=tmp_path)


def test_a_version_1_transcript_is_carried_on(tmp_path):
    sample = ROOT / "tests" / "samples" / "transcript-v1"
    folder = tmp_path / "run"
    with pytest.raises(RunStopped):
        paying(1, years=1, keep=folder)
    shutil.copy(sample / "a-0000.jsonl", folder)
    paying(years=1, keep=folder)
    assert not PAID and Game.load(folder / "a-0000.json").position == Game.load(sample / "a-0000.json").position


# With a language model


@slow
def test_the_budget_holds_however_many_games_play_at_once(server, tmp_path):
    server.answer = lambda request: Reply(well(request), delay=0.1)
    with ThreadPoolExecutor(4) as pool, pytest.raises(RunStopped):
        simulate("classic", 8, field=LanguageModel("m"), tokens=20_000, keep=tmp_path, executor=pool)
    calls = rows_of(tmp_path, "call")
    assert len(calls) == len(server.requests) and 10_000 < spent_in(tmp_path) <= 20_000


@slow
@pytest.mark.parametrize("how", ["ctrl-c", "kill"])
def test_a_run_that_is_interrupted_or_killed_carries_on(server, raspad, temporary, how):
    command = f"{COMMAND} --games 1 --field llm:org/m:8b --json"
    whole = raspad(f"{command} --keep whole")
    calls = len(server.requests)
    reached, released = threading.Event(), threading.Event()

    def answer(request):
        if request.number >= calls * 2 // 3:
            reached.set()
            released.wait(60)
        return well(request)

    with StandIn(answer) as first:
        arguments = [sys.executable, "-m", "raspad", *command.split()]
        environment = os.environ | {"OPENAI_BASE_URL": first.url}
        with subprocess.Popen(arguments, stderr=subprocess.PIPE, env=environment, preexec_fn=hear_ctrl_c) as process:
            assert reached.wait(60)
            process.send_signal(signal.SIGINT) if how == "ctrl-c" else process.kill()
            said = b"".join(takewhile(lambda line: b"Stopping" not in line, process.stderr))
            released.set()
            said = (said + process.stderr.read()).decode()
    (folder,) = temporary.iterdir()
    assert process.returncode != 0 and str(folder) in said and "Traceback" not in said
    recorded = len(rows_of(folder, "call"))
    assert len(rows_of(folder, "judged")) == 1 and recorded < calls
    assert recorded == len(first.requests) or how == "kill"

    server.requests.clear()
    again = raspad(f"{command} --keep {folder}")
    assert json_in(again) == json_in(whole) and games_in(folder) == games_in("whole")
    assert len(server.requests) == calls - recorded and spent_in(folder) == spent_in("whole")


def hear_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a test run in the background inherits an order to ignore it


def json_in(said):
    return json.JSONDecoder().raw_decode(said)[0]


@slow
def test_the_command_states_its_budget_and_how_to_carry_on(server, raspad, temporary, monkeypatch):
    monkeypatch.setattr(progress, "BETWEEN_PAID_LINES", 0)
    said = raspad(f"{COMMAND} --challenger llm:m --games 1 --keep one")
    assert "The budget is 2,000,000 tokens" in said and f"has spent {spent_in('one'):,} tokens" in said
    assert re.search(r"Game 0, F\d+M\. [\d,]+ of 2,000,000 tokens", said)

    server.requests.clear()
    command = f"{COMMAND} --challenger llm:m --games 2 --tokens {spent_in('one') * 3 // 2} --report study.html"
    said = raspad(command, 1)
    assert "1 of 2 games finished" in said and "Mean VP" in said and Path("study.html").exists()
    raspad(f"{command} {re.search('run the same command with (.*)', said)[1]}")
    (folder,) = temporary.iterdir()
    assert len(server.requests) == len(rows_of(folder, "call")) == 4 and not (folder / "second-bot").exists()
    assert "cannot be kept on a cluster" in raspad(f"{command} --cluster {server.url}", 2)


@slow
def test_a_second_bot_is_paid_from_the_same_budget(server, raspad):
    said = raspad(
        f"{COMMAND} --challenger llm:m --games 1 --keep kept --report s.html --field random --second-bot strategist"
    )
    assert f"has spent {spent_in('kept') + spent_in('kept/second-bot'):,} tokens" in said and spent_in(
        "kept/second-bot"
    )


@slow
def test_a_refused_key_stops_the_run_and_is_never_written(server, raspad, monkeypatch):
    key = os.environ["OPENAI_API_KEY"]
    server.answer = lambda request: well(request) if request.number < 3 else Reply(f"Bad key {request.key}", 401)
    command = f"{COMMAND} --field llm:m --games 1 --keep kept"
    said = raspad(command, 1)
    assert "refused the key" in said and key not in said
    with StandIn() as other:
        monkeypatch.setenv("OPENAI_API_KEY", "sk-another-key-altogether")
        raspad(command.replace("llm:m", f"llm:m,timeout=50,base_url={other.url}"))
        assert len(rows_of("kept", "call")) == 3 + len(other.requests)
    stored = "".join(path.read_text() for path in Path("kept").rglob("*") if path.is_file())
    assert "sk-" not in stored and "127.0.0.1" not in stored


@slow
def test_what_changes_a_models_play_makes_another_run(server, raspad):
    command = f"{COMMAND} --games 1 --keep kept --tokens 1 --field llm:m"
    raspad(command, 1)
    Path("prompts").mkdir()
    Path("prompts/system.txt").write_text("Win.")
    for change in ("2", ",advice=30", ",prompts=prompts", " --rounds 3", " --rename 0"):
        assert "holds another run's games" in raspad(command + change, 1)
    assert not server.requests


@slow
def test_one_short_game_with_no_answer_finishes_and_is_played_again_later(server, raspad):
    server.answer = never
    command = f"{COMMAND} --games 1 --keep kept --json --challenger llm:m,tries=1,timeout="
    said = raspad(f"{command}0.05")
    assert json_in(said)["faults"]["challenger"]["errors"] >= 2 and said.count("A call for the challenger failed") == 1
    assert json_in(said)["fault_examples"]["challenger"]["errors"].endswith("as Red: no answer came in 0.05 seconds")
    server.answer = well
    assert json_in(raspad(f"{command}60"))["faults"]["challenger"]["errors"] == 0


@slow
def test_a_long_outage_stops_the_run_and_leaves_no_holds_in_it(server, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(paid_games, "LONGEST_OUTAGE_PHASES", 3)
    options = {"variant": "classic", "games": 1, "years": 4, "challenger": LanguageModel("m", tries=1)}
    whole = simulate(**options)
    server.requests.clear()
    server.answer = lambda request: well(request) if request.number < 1 else failing(400)(request)
    with pytest.raises(RunStopped, match=r"not answered for 4 phases .*stand-in fails"):
        simulate(**options, keep=tmp_path)
    assert "stand-in fails" in caplog.text
    server.answer = well
    assert simulate(**options, keep=tmp_path) == whole


@slow
def test_an_outage_of_many_minutes_stops_the_run(server, monkeypatch):
    monkeypatch.setattr(paid_games, "LONGEST_OUTAGE_SECONDS", -1)
    server.answer = failing(400)
    with pytest.raises(RunStopped, match="not answered for 0 minutes"):
        simulate(FORD, challenger=LanguageModel("m"))


# Naming a model


def test_a_models_name_and_settings_are_read():
    name = "llm:org/name:8b, advice=200,Sandbox=2,max-tokens=9,temperature=0,schema=off,base_url=http://127.0.0.1:1/v1"
    options = {"temperature": 0.0, "response_format": None}
    expected = LanguageModel(
        "org/name:8b", "http://127.0.0.1:1/v1", advice=200, sandbox=2, max_tokens=9, options=options
    )
    assert find_bot(name) == expected and shown_name(name) == name.partition(",base_url")[0]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("llm", "llm:MODEL"),
        ("llm:", "needs the name"),
        ("llm:m,advice", "NAME=VALUE"),
        ("llm:m,key=sk-secret", "key_variable"),
        ("llm:m,advice=sk-secret", "whole number"),
        ("llm:m,schema=maybe", "on or off"),
        ("llm:m,tries=1,tries=2", "twice"),
        ("llm:m", "OPENAI_BASE_URL"),
    ],
)
def test_a_bad_name_for_a_model_is_explained(monkeypatch, name, words):
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    with pytest.raises(RaspadError, match=words) as refusal:
        find_bot(name)
    assert "sk-secret" not in str(refusal.value)
