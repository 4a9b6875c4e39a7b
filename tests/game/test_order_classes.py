"""Orders behave as values, on the plain build and the compiled one."""

import copy
import pickle
from itertools import combinations

import pytest

from raspad import Build, Convoy, Disband, Game, Hold, Move, Retreat, StandBy, Support, Vote, Waive

VALUES = {
    "Hold(at='War')": Hold("War"),
    "Disband(at='War')": Disband("War"),
    "Move(at='War', to='Pra', path=(), via_convoy=False)": Move("War", "Pra"),
    "Move(at='War', to='Pra', path=(), via_convoy=True)": Move("War", "Pra", via_convoy=True),
    "Move(at='War', to='Pra', path=('Ram',), via_convoy=False)": Move(at="War", to="Pra", path=["Ram"]),
    "Support(at='War', origin='Pra', to=None, owner=None)": Support("War", "Pra"),
    "Support(at='N1q', origin='N0z', to='N1p', owner='PO')": Support("N1q", "N0z", "N1p", "PO"),
    "Convoy(at='Ram', origin='War', target='Pra')": Convoy("Ram", "War", "Pra"),
    "Retreat(at='War', to='Pra')": Retreat("War", "Pra"),
    "Build(kind='A', at='War')": Build("A", "War"),
    "Waive()": Waive(),
    "StandBy()": StandBy(),
    "Vote(points=2, order=Hold(at='Aus'))": Vote(2, Hold("Aus")),
}


@pytest.mark.parametrize(("shown", "value"), VALUES.items())
def test_an_order_is_a_read_only_value(shown, value):
    assert repr(value) == shown
    for twin in (copy.copy(value), copy.deepcopy(value), pickle.loads(pickle.dumps(value))):
        assert twin == value and hash(twin) == hash(value)
    field = "order" if isinstance(value, Vote) else "at"
    with pytest.raises(AttributeError):
        setattr(value, field, "Gda")
    with pytest.raises(AttributeError):
        delattr(value, field)


def test_orders_differ_by_kind_and_by_each_argument():
    assert not any(one == other for one, other in combinations([*VALUES.values(), ("War",), "War"], 2))


@pytest.mark.parametrize("value", [Hold(3), Move("War", None), Support("War", 3), Vote(1.5, Hold("Aus"))])
def test_an_argument_of_the_wrong_type_is_refused_in_the_read_back(value):
    game = Game.new()
    back = game.check([value, Hold("Gda")], "PO")
    assert back.orders == ["A Gda H"] and len(back.errors) == 1
    assert game.after({"PO": [value]}).position == game.after({}).position


def test_a_situation_and_its_choices_can_be_pickled():
    game = Game.new()
    choices = game.choices("PO")
    assert pickle.loads(pickle.dumps(choices)) == choices
    sit = pickle.loads(pickle.dumps(game.situation))
    assert (sit.position, sit.vp) == (game.position, game.situation.vp)
