"""`raspad serve --discord`. Whenever it has a token, discord.py is first pointed at the stand-in."""

import os
import signal
import subprocess
import sys
from functools import partial

import httpx
import pytest

from raspad.cli.server import discord_option
from raspad.hosting import WorkerProcess
from tests.support.discord.gateway import TOKEN, served_at, stand_in, until
from tests.support.hosting import address_in

VARIABLE = "RASPAD_DISCORD_TOKEN"


@pytest.fixture
def discord(monkeypatch):
    monkeypatch.setattr("raspad.discord.service.LONGEST_CHECK", 120)
    with stand_in() as service:
        yield service


@pytest.mark.parametrize(
    ("token", "advice"),
    [(" ", "needs the bot's token"), ("Bot abc", "one word"), ("żeton", "one word"), ("wrong", "Discord refused")],
)
def test_a_missing_or_wrong_token_is_refused_before_anything_is_made(
    raspad, monkeypatch, tmp_path, discord, token, advice
):
    monkeypatch.setenv(VARIABLE, token)
    printed = raspad("serve --discord --port 0", status=1)
    assert advice in printed
    assert "Reset Token" in printed
    assert list(tmp_path.iterdir()) == []


def test_without_the_extra_it_says_what_to_install(raspad, monkeypatch, discord):
    monkeypatch.setenv(VARIABLE, TOKEN)
    monkeypatch.setitem(sys.modules, "discord", None)
    assert "pip install '.[discord]'" in raspad("serve --discord --port 0", status=1)


def test_a_token_may_come_with_quotes_and_a_line_end(monkeypatch, discord):
    monkeypatch.setenv(VARIABLE, f'"{TOKEN}"\r\n')
    assert discord_option.take_token(True) == TOKEN


@pytest.mark.slow
@pytest.mark.parametrize("is_wanted", [True, False])
def test_workers_do_not_inherit_the_token(monkeypatch, discord, is_wanted):
    monkeypatch.setenv(VARIABLE, TOKEN)
    discord_option.take_token(is_wanted)
    worker = WorkerProcess()
    assert worker.run(partial(os.getenv, VARIABLE)) is None
    worker.close()


@pytest.mark.slow
def test_a_plain_serve_loads_no_discord_py(tmp_path):
    script = """
import sys, raspad.web.running
from raspad.cli import main
raspad.web.running.run = lambda *_: print(sorted({"discord", "raspad.discord", "raspad.web"} & set(sys.modules)))
main(["serve", "--port", "0", "--data", sys.argv[1]])
"""
    done = subprocess.run([sys.executable, "-c", script, str(tmp_path)], capture_output=True, text=True, check=True)
    assert done.stdout.endswith("['raspad.web']\n")


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_the_bot_runs_beside_the_web_keeps_its_token_to_itself_and_stops_cleanly(tmp_path, discord, stop):
    with served_at(discord, tmp_path) as process:
        url, _ = address_in(process.stdout)
        until(lambda: discord.greetings)
        assert httpx.get(url, trust_env=False, timeout=60).status_code == 200
        process.send_signal(stop)
        printed = process.stdout.read()
    introduction, link, *rest = printed.splitlines()
    assert "add the bot" in introduction
    assert f"client_id={discord.backend.application_id}&" in link
    assert "".join(rest) in ("", "Aborted!")
    assert until(lambda: discord.close_codes) == [1000]
    assert not any(TOKEN.encode() in file.read_bytes() for file in tmp_path.rglob("*") if file.is_file())
