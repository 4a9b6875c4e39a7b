"""What a model does when its endpoint fails, and what becomes of the key."""

import asyncio
import logging
import os
import pickle
import subprocess
import sys
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor

import pytest

from raspad import Game, RaspadError
from raspad.bots import Call, Journal, RunStopped, Searcher, SentMessage, view_for
from raspad.bots.asking import ask, ask_all
from raspad.bots.journal import metered
from raspad.bots.language import LanguageModel, Prompts
from tests.support.language_model import Reply, failing, never, slowly, well

pytestmark = pytest.mark.slow

KEY = "sk-test-0123456789abcdef"
HOLDS = {"orders": ["A Par H", "A Mar H", "F Bre H"]}


@pytest.fixture
def view():
    return view_for(Game.new("classic"), "France", 1)


def first(reply, then=well):
    return lambda request: then(request) if request.number else reply


def test_a_slow_answer_is_waited_for(server, view):
    server.answer = slowly(0.05)
    assert len(ask(LanguageModel("m").orders, view)) == 3


def test_a_timeout_is_tried_again_and_its_prompt_counts_against_the_budget(server, view):
    server.answer = never
    with pytest.raises(RaspadError, match=r"no answer came in 0\.05 seconds"):
        ask(LanguageModel("m", timeout=0.05, tries=2).orders, view)
    assert [(call.prompt_tokens > 500, call.answer_tokens) for call in view.journal.calls] == [(True, 0)] * 2


@pytest.mark.parametrize("status", [429, 500, 503])
def test_a_passing_error_is_retried_and_a_lasting_one_is_raised(server, view, status):
    server.answer = first(Reply("Busy", status))
    assert len(ask(LanguageModel("m", tries=1).orders, view)) == 3
    server.answer = failing(status, "Busy")
    with pytest.raises(RaspadError, match=f"answered {status}: Busy") as raised:
        ask(LanguageModel("m", tries=2).orders, view)
    assert not isinstance(raised.value, RunStopped)
    assert [bool(call.failure) for call in view.journal.calls] == [False, True, True]


def test_a_rate_limit_that_names_no_time_is_waited_out(server, view, monkeypatch):
    waits = []

    async def sleep(seconds):
        waits.append(seconds)

    monkeypatch.setattr("raspad.bots.language.conversation.sleep", sleep)
    server.answer = first(Reply("Slow down", 429, headers={"x-should-retry": "false"}))
    assert len(ask(LanguageModel("m").orders, view)) == 3 and waits == [20]


@pytest.mark.parametrize("raw", [b"<html>A proxy</html>", b"", b'{"choices": []}', b'{"error": "x"}', b"\xff"])
def test_a_body_that_is_no_completion_is_a_failed_call(server, view, raw):
    server.answer = first(Reply(raw=raw))
    assert len(ask(LanguageModel("m").orders, view)) == 3
    assert "no chat completion" in view.journal.calls[0].failure


@pytest.mark.parametrize("status", [401, 402, 403, 404])
def test_a_refused_key_account_or_model_stops_the_run(server, view, status):
    server.answer = failing(status)
    with pytest.raises(RunStopped, match=str(status)):
        ask(LanguageModel("m").orders, view)
    assert len(server.requests) == 1


def test_a_429_for_a_spent_quota_stops_the_run(server, view):
    server.answer = lambda request: Reply(status=429, raw=b'{"error": {"message": "No", "code": "insufficient_quota"}}')
    with pytest.raises(RunStopped, match="no credit left"):
        ask(LanguageModel("m").orders, view)


def test_a_refused_schema_is_dropped_without_using_a_try(server, view):
    refusal = Reply("Invalid schema for response_format: In context=(), 'maxLength' is not permitted", 400)
    server.answer = lambda request: refusal if request.schema else well(request)
    assert len(ask(LanguageModel("m", tries=1).orders, view)) == 3 and len(server.requests) == 2
    server.answer = failing(400, "No")
    with pytest.raises(RaspadError, match="400: No"):
        ask(LanguageModel("m").orders, view)
    assert len(server.requests) == 4


def test_the_cap_takes_its_newer_name_where_the_endpoint_asks(server, view):
    refusal = Reply("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.", 400)
    server.answer = lambda request: refusal if "max_tokens" in request.body else well(request)
    ask(LanguageModel("m", max_tokens=900).orders, view)
    assert server.requests[-1].body["max_completion_tokens"] == 900 and server.requests[-1].schema


def test_options_add_to_the_request_or_take_from_it(server, view):
    server.answer = lambda request: HOLDS
    ask(LanguageModel("m", options={"temperature": 0, "response_format": None}).orders, view)
    assert server.requests[0].body.keys() == {"model", "messages", "max_tokens", "temperature"}


def test_an_overflow_is_retried_with_less(server):
    game = Game.new()
    messages = [SentMessage(game.position.phase, "UK", ("PO",), f"{number} " * 100) for number in range(100)]
    overflow = Reply("the request exceeds the available context size, try increasing it", 400)
    server.answer = lambda request: overflow if len(request.text) > 11_000 else well(request)
    assert ask(LanguageModel("m", tries=1).orders, view_for(game, "PO", messages=messages))
    sizes = [len(request.text) for request in server.requests]
    assert len(sizes) > 1 and sizes == sorted(set(sizes), reverse=True) and server.requests[-1].schema

    server.answer = lambda request: overflow
    with pytest.raises(RaspadError, match="context size"):
        ask(LanguageModel("m").orders, view_for(game, "PO"))


def test_an_answer_past_the_cap_is_cut_off_even_if_the_endpoint_ignores_the_cap(server, view):
    server.answer = lambda request: {"reasoning": "x" * 100_000, **HOLDS}
    with pytest.raises(RaspadError, match="cut off"):
        ask(LanguageModel("m", max_tokens=100, tries=1).orders, view)
    assert len(view.journal.calls[0].answer) == 1_600


def test_tokens_are_the_endpoints_count_or_else_a_high_estimate(server, view):
    for usage in (True, False):
        server.answer = lambda request, usage=usage: Reply(HOLDS, usage=usage)
        ask(LanguageModel("m").orders, view)
    counted, estimated = view.journal.calls
    assert counted.prompt_tokens == len(server.requests[0].text) // 4 < estimated.prompt_tokens
    assert 0 < counted.answer_tokens < estimated.answer_tokens


class Meter:
    def __init__(self, paid=(), allowed=0):
        self.paid, self.allowed = paid, allowed

    def recall(self, prompt) -> Call | None:
        return next((call for call in self.paid if call.prompt == prompt), None)

    def admit(self, prompt):
        if not self.allowed:
            raise RunStopped("spent")
        self.allowed -= 1

    def record(self, call):
        pass


def test_the_budget_is_asked_before_each_call_and_a_paid_answer_is_not_bought_again(server):
    answers = [Reply("{", finish="length"), {"orders": ["A Par - Mun"], "notes": "Hm."}, HOLDS]
    server.answer = lambda request: answers[request.number]
    game, stopped, resumed = Game.new("classic"), Journal(), Journal()
    with metered({stopped: Meter(allowed=2)}), pytest.raises(RunStopped):
        ask(LanguageModel("m").orders, view_for(game, "France", journal=stopped))
    with metered({resumed: Meter(stopped.calls, allowed=1)}):
        assert len(ask(LanguageModel("m").orders, view_for(game, "France", journal=resumed))) == 3
    assert len(server.requests) == 3 and resumed.calls[:2] == stopped.calls


@pytest.mark.parametrize("status", [200, 400, 401, 404, 500])
def test_the_key_is_sent_and_is_kept_nowhere_even_if_the_endpoint_echoes_it(server, view, monkeypatch, caplog, status):
    monkeypatch.setenv("OPENAI_API_KEY", f"{KEY}\n")
    caplog.set_level(logging.DEBUG)
    server.answer = lambda request: Reply(f"Your key is {request.key}", status)
    bot = LanguageModel("m", tries=2)
    with pytest.raises(RaspadError) as raised:
        ask(bot.orders, view)
    assert {request.key for request in server.requests} == {KEY}
    kept = [bot, pickle.dumps(bot), view.journal.calls, traceback.format_exception(raised.value), caplog.text]
    assert KEY not in repr([*kept, [request.body for request in server.requests]])


def test_a_malformed_key_is_refused_without_being_quoted(server, view, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", f"{KEY}\N{ZERO WIDTH SPACE}")
    with pytest.raises(RunStopped, match="OPENAI_API_KEY") as raised:
        ask(LanguageModel("m").orders, view)
    assert KEY not in str(raised.value) and not server.requests


def test_the_default_key_is_not_sent_when_another_variable_is_named(server, view, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("OTHER_KEY", "")
    ask(LanguageModel("m", key_variable="OTHER_KEY").orders, view)
    assert server.requests[0].key == "none"


@pytest.mark.parametrize(
    "settings, words",
    [
        ({"base_url": None}, "OPENAI_BASE_URL"),
        ({"base_url": "127.0.0.1:8080"}, "not a web address"),
        ({"base_url": "http://127.0.0.1:port"}, "not a web address"),
        ({"base_url": f"http://me:{KEY}@127.0.0.1/v1"}, "no password"),
        ({"base_url": f"http://127.0.0.1/v1?key={KEY}"}, "no password"),
        ({"key_variable": KEY}, "name of an environment variable"),
        ({"options": {"api_key": KEY}}, "cannot set"),
        ({"options": {"seed": object()}}, "plain JSON"),
        ({"tries": 0}, "from 1 up"),
        ({"advice": True}, "whole number"),
        ({"timeout": float("nan")}, "seconds"),
        ({"prompts": "folder"}, "Prompts.read"),
    ],
)
def test_a_bad_setting_is_refused_at_once(server, monkeypatch, settings, words):
    monkeypatch.delenv("OPENAI_BASE_URL")
    with pytest.raises(RaspadError, match=words) as raised:
        LanguageModel("m", **{"base_url": server.url, **settings})
    assert KEY not in str(raised.value)


def test_without_the_extra_the_error_says_what_to_install(server, monkeypatch):
    monkeypatch.setitem(sys.modules, "openai", None)
    with pytest.raises(RaspadError, match=r"\.\[llm\]"):
        LanguageModel("m")


def test_its_identity_is_its_way_of_playing_and_is_the_same_in_another_process(server):
    bot = LanguageModel("m", options={"temperature": 0, "seed": 1})
    assert pickle.loads(pickle.dumps(bot)) == bot and hash(bot)
    code = (
        "import sys; from raspad.bots.language import LanguageModel as M; "
        f"print(M('m', '{server.url}/other', timeout=9, options=dict(seed=1, temperature=0)), 'openai' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True, env=os.environ) == f"{bot!r} False\n"
    others = [{}, {"advice": 9}, {"sandbox": 1}, {"tries": 1}, {"prompts": Prompts(system="")}, {"options": {"a": 1}}]
    assert len({repr(LanguageModel("m", **settings)) for settings in others}) == len(others)


def test_one_instance_serves_several_event_loops_and_threads(server):
    bot, game = LanguageModel("m", advice=5), Game.new("classic")

    def france(_):
        return asyncio.run(bot.orders(view_for(game, "France", 1)))

    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(france, range(4))) == [france(0)] * 4


def test_a_search_does_not_hold_up_another_seats_call(server, monkeypatch):
    answered, game = threading.Event(), Game.new("classic")

    async def quick(view):
        await LanguageModel("m").orders(view)
        answered.set()

    waited = []
    monkeypatch.setattr(Searcher, "orders", lambda self, view: waited.append(answered.wait(30)) or [])
    turns = {"France": LanguageModel("m", advice=5).orders, "Italy": quick}
    ask_all(lambda view: turns[view.power](view), [view_for(game, power) for power in turns])
    assert waited == [True]
