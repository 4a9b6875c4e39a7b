"""Bots that are `async`, their journals' meters, and the stop of a run."""

import asyncio
import subprocess
import sys
import threading

import pytest

from raspad import Game
from raspad.bots import Call, Message, RunStopped, Strategist, asking, event_loop, order_for
from raspad.bots.simulation import play
from raspad.model.phase import Phase
from tests.support.talkers import Scripted, Silent, classic_table

SPRING = Phase.spring(1901)


class AsyncStrategist:
    async def orders(self, view):
        await asyncio.sleep(0)
        return Strategist().orders(view)


class ListMeter:
    def __init__(self, is_spent=False, error=None):
        self.is_spent, self.error, self.calls = is_spent, error, []

    def recall(self, prompt):
        return next((call for call in self.calls if call.prompt == prompt), None)

    def admit(self, prompt):
        if self.is_spent:
            raise RunStopped("the budget is spent")

    def record(self, call):
        if self.error:
            raise self.error
        self.calls.append(call)


async def calling(view):
    prompt = [{"role": "user", "content": view.power}]
    view.journal.admit(prompt)
    for _ in range(5):
        await asyncio.sleep(0.001)
    view.journal.record(Call(view.position.phase, "orders", prompt))


def test_an_async_bot_plays_the_same_game_even_inside_a_running_loop():
    def played(bot):
        game = Game.new("classic")
        play(game, dict.fromkeys(game.variant.players, Silent()) | {"France": bot}, 1)
        return game.position, order_for(game, "France", bot, 1).orders

    async def notebook():
        return played(AsyncStrategist())

    assert asyncio.run(notebook()) == played(Strategist())


def test_all_seats_think_at_once_and_are_recorded_in_seat_order():
    italy_spoke, all_ordering = asyncio.Event(), asyncio.Barrier(2)

    async def late(view):
        await asyncio.wait_for(italy_spoke.wait(), 20)
        return [Message([], "late")]

    async def early(view):
        yield Message([], "early")
        italy_spoke.set()

    async def orders(view):
        await asyncio.wait_for(all_ordering.wait(), 20)

    table = classic_table(rounds=1, France=Scripted(late, orders), Italy=Scripted(early, orders))
    table.play(1)  # the barrier would fail in a second phase, if that had another loop
    assert [each.text for each in table.messages] == ["late", "early"] * 2


def test_an_async_bot_can_ask_another():
    async def orders(view):
        return order_for(view.game(), view.power, AsyncStrategist(), 1).orders

    expected = order_for(Game.new("classic"), "France", Strategist(), 1).orders
    assert order_for(Game.new("classic"), "France", Silent(orders)).orders == expected


@pytest.mark.parametrize("error", [ValueError("no"), SystemExit(2), asyncio.CancelledError()])
def test_an_async_failure_makes_only_its_own_seat_hold(error):
    async def failing(view):
        raise error

    table = classic_table(counting=True, France=Silent(failing), Italy=AsyncStrategist())
    table.play_phase()
    assert table.held == {(SPRING, "France")}
    assert [power for power, faults in table.faults.items() if faults.examples] == ["France"]


def test_a_bot_that_never_returns_is_cancelled_and_holds(monkeypatch):
    cancelled = threading.Event()

    async def endless(view):
        try:
            await asyncio.Event().wait()
        finally:
            cancelled.set()

    monkeypatch.setattr(asking, "LONGEST_THOUGHT", 0.02)
    table = classic_table(counting=True, France=Silent(endless))
    table.play_phase()
    assert "no answer in 0.02 seconds" in table.faults["France"].examples["errors"]
    assert table.game.phase == "F1901M" and cancelled.wait(20)


def test_a_bot_that_blocks_the_loop_does_not_stop_later_calls(monkeypatch):
    release = threading.Event()

    async def blocking(view):
        release.wait()

    try:
        with monkeypatch.context() as hurried, pytest.raises(TimeoutError):
            hurried.setattr(asking, "LONGEST_THOUGHT", 0.02)
            hurried.setattr(event_loop, "GRACE", 0.01)
            order_for(Game.new("classic"), "France", Silent(blocking))
        assert order_for(Game.new("classic"), "France", AsyncStrategist()).orders
    finally:
        release.set()


def test_a_stop_waits_for_the_calls_that_are_being_paid_for_and_is_no_fault():
    meters = {"Austria": ListMeter(is_spent=True), "Italy": ListMeter()}
    table = classic_table(counting=True, meters=meters, Austria=Silent(calling), Italy=Silent(calling))
    with pytest.raises(RunStopped, match="budget"):
        table.play_phase()
    assert len(meters["Italy"].calls) == 1 and meters["Italy"].calls == table.journals["Italy"].calls
    assert table.game.phase == "S1901M" and not table.game.submissions
    assert not any(faults.examples for faults in table.faults.values())


def test_a_call_that_cannot_be_recorded_stops_the_run():
    table = classic_table(counting=True, meters={"Italy": ListMeter(error=OSError("full"))}, Italy=Silent(calling))
    with pytest.raises(RunStopped, match="could not be recorded: full"):
        table.play_phase()


def test_a_journal_recalls_from_its_own_meter_and_only_during_a_phase():
    prompt, meter, recalled = [{"role": "user", "content": "Well?"}], ListMeter(), {}
    meter.record(paid := Call(SPRING, "orders", prompt, "Yes"))
    bot = Silent(lambda view: recalled.update({view.power: view.journal.recall(prompt)}))
    table = classic_table(meters={"Italy": meter}, France=bot, Italy=bot)
    table.play_phase()
    assert recalled == {"France": None, "Italy": paid}
    assert table.journals["Italy"].recall(prompt) is None


@pytest.mark.slow
def test_ordinary_bots_do_not_import_asyncio():
    code = (
        "import sys\n"
        "from raspad.bots.simulation import simulate\n"
        "simulate('classic', games=1, years=1)\n"
        "sys.exit('asyncio' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
