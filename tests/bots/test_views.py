"""No view leads to another seat's secrets, by any attribute or in a pickle."""

import gc
import pickle
import random
import re
from types import FunctionType, ModuleType

import pytest

from raspad import Game, Hold, Vote
from raspad.bots import Answer, Call, Exchange, Message, Offer, Proposal, SentMessage, view_for
from raspad.bots.simulation.table import Table
from raspad.game.orders.submission import Submission
from raspad.game.step import Step
from raspad.model.variant import Variant
from tests.support.talkers import Scripted

SECRET = re.compile(r"secret of ([\w ]+);")


def reachable(root):
    """Yield every object that a chain of attributes, items or closures leads to. A variant is public."""
    seen, waiting = set(), [root]
    while waiting:
        each = waiting.pop()
        if id(each) not in seen and not isinstance(each, type | ModuleType | Variant):
            seen.add(id(each))
            yield each
            waiting += each.__closure__ or () if isinstance(each, FunctionType) else gc.get_referents(each)
            waiting += each if isinstance(each, dict) else ()


def secret(*knowers):
    return f"secret of {' '.join(knowers)};"


class SharedMeter:
    def __init__(self):
        self.calls = []

    def record(self, call):
        self.calls.append(call)


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 4))])
def test_no_view_leads_to_another_seats_message_notes_call_or_proposal(seed):
    game = Game.new("dissolution")
    chance, players, found = random.Random(seed), game.variant.players, set()

    def talk(view):
        power = view.power
        view.journal.notes = secret(power)
        view.journal.record(Call(view.position.phase, "talk", [{"content": secret(power)}], secret(power)))
        for size in (1, 2, 3):
            group = chance.sample(view.talkers, size)
            yield Message(group, secret(power, *group))
        yield Message([], secret(*players))
        for each in view.unanswered:
            yield Answer(each, chance.random() < 0.5, secret(power, each.sender))
        if view.listeners:
            yield Offer(chance.choice(view.listeners), Proposal(against=chance.choice(players)))
        if seed:
            look(view)

    def look(view):
        for each in reachable(view):
            assert not isinstance(each, Game | Step | Submission | Table | SharedMeter)
            if isinstance(each, Exchange):
                assert view.power in (each.sender, each.to)
            if isinstance(each, str) and (knowers := SECRET.fullmatch(each)):
                assert view.power in knowers[1].split()
                found.add(len(knowers[1].split()))

    def orders(view):
        assert list(view.messages) == [each for each in table.messages if view.power in each.text[:-1].split()]
        if view.position.phase != game.start.phase and (seed or view.power in players[:2]):
            look(view)

    table = Table(game, dict.fromkeys(players, Scripted(talk, orders)), meters=dict.fromkeys(players, SharedMeter()))
    table.play_phase()
    table.play_phase()
    assert found == {1, 2, 3, 4, len(players)}


def test_a_view_and_its_pickle_have_the_same_last_turn_whatever_others_voted():
    def view_after(points):
        game = Game.new("dissolution")
        game.submit(["All hold", Vote(1, Hold("Aus"))], "PO")
        game.submit(["All hold", Vote(points, Hold("Aus"))], "YU")
        game.judge()
        assert len(game.votes()) == 2
        return view_for(game, "PO", 0)

    one, other = view_after(1), pickle.loads(pickle.dumps(view_after(2)))
    assert one.last_turn == other.last_turn
    assert len(one.last_turn.reports) == len(one.last_turn.receipts) == 1


def test_no_report_is_made_for_a_bot_that_does_not_ask(monkeypatch):
    game = Game.new("classic")
    game.judge()
    monkeypatch.setattr(Step, "published", lambda step: pytest.fail("a report was made"))
    assert view_for(game, "France").legal_orders()


def test_a_view_forgets_messages_as_it_does_proposals():
    game = Game.new("classic", {"phase": "S1907M", "units": {"France": ["A Par"], "Italy": ["A Rom"]}})
    messages = [SentMessage(game.position.phase.spring(year), "Italy", (), str(year)) for year in (1901, 1902)]
    assert [each.text for each in view_for(game, "France", messages=messages).messages] == ["1902"]
