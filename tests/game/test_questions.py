"""A question stays on file until it is answered or replaced."""

import pytest

from raspad import Game, Hold, Move, RaspadError
from raspad.game.orders.submission import Submission
from raspad.game.present import put_on_file
from raspad.model.lines import Fault, FaultKind, Line


def doubt(number, text, *orders, as_written=False):
    readings = tuple(Line(number, text, "PO", order) for order in orders)
    fault = Fault("it is unclear", kind=FaultKind.AMBIGUOUS)
    return Line(number, text, "PO", None, fault=fault, readings=readings, as_written=as_written)


def reloaded(game):
    return Game.from_json(game.to_json())


@pytest.fixture
def game():
    """No reader could take these texts for orders, so an answer must come from the stored values."""
    game = Game.new()
    errors = (
        doubt(2, "one", Move("War", "Lvi"), Move("War", "Poz")),
        doubt(3, "two", Hold("Gda"), as_written=True),
        doubt(4, "three", as_written=True),
    )
    put_on_file(game, "PO", Submission("# my plan\none\ntwo\nthree", (), errors, only_ahead=True))
    return reloaded(game)


def texts(game, power="PO"):
    return [question.text for question in reloaded(game).questions.get(power, ())]


def test_an_answer_files_the_stored_reading_once(game):
    first = game.questions["PO"][0]
    assert (first.line, first.why, first.readings) == (2, "it is unclear", ["A War - Lvi", "A War - Poz"])
    assert "PO" in game.awaited
    for reading in (2, -1):
        with pytest.raises(RaspadError, match="no such reading"):
            game.answer("PO", first, reading)
    assert game.answer("Poland", first, 1).orders == ["A War - Poz"]
    assert game.submissions["PO"] == "# my plan\nA War - Poz" and "PO" not in game.awaited
    with pytest.raises(RaspadError, match="has been answered"):
        game.answer("PO", first, 0)
    assert texts(game) == ["two", "three"]


def test_yes_settles_only_what_can_be_taken_as_written(game):
    assert game.confirm("PO").orders == ["A Gda H"]
    assert texts(game) == ["one"]
    assert game.answer("PO", game.questions["PO"][0], None).ok


def test_an_amendment_settles_the_question_about_its_unit_and_a_new_set_settles_all(game):
    assert [question.text for question in game.submit("A War H", "PO", amend=True).questions] == ["two", "three"]
    assert texts(game) == ["two", "three"]
    game.submit("A War H", "PO")
    assert not game.questions


def test_a_withdrawal_settles_the_question_about_its_unit(game):
    assert game.submit("cancel Gda", "PO", amend=True).ok
    assert texts(game) == ["one", "three"] and not game.confirm("PO").orders


def test_a_program_may_judge_with_a_question_open(game):
    assert game.judge() and not game.questions


def test_a_text_with_no_line_kept_leaves_the_orders_and_stores_its_question():
    game = Game.new()
    game.submit("Warsaw to Lviv", "PO")
    for _ in range(2):
        assert not game.submit("Gda - Xyzzy", "PO").ok
    assert texts(game) == ["Gda - Xyzzy"] and game.submissions == {"PO": "Warsaw to Lviv"}


def test_each_power_of_a_shared_text_is_asked_only_about_its_own_lines():
    game = Game.new()
    game.submit("Poland:\nA War H\nGda - Xyzzy\nA Kyv - Lvi\n\nEgypt:\nCai - Plugh")
    assert (texts(game), texts(game, "EG")) == (["Gda - Xyzzy"], ["Cai - Plugh"])
    assert "Plugh" not in str(game.briefing("PO")) and "Kyv" not in game.submissions["PO"] + str(game.on_file("PO"))
    assert "Xyzzy" not in str(game.briefing("EG")) + game.submissions["EG"]


def test_only_what_stands_is_among_the_orders():
    back = Game.new().check([Move("War", "Lvi"), Move("War", "Poz"), Move("Gda", "Cai"), Hold("Kyv")], "PO")
    assert back.orders == ["A War - Poz"]
    assert [line.number for line in back.void] == [1, 3, 4]


def test_a_replacement_names_what_it_dropped():
    game = Game.new()
    game.submit("A War - Lvi\nA Gda - Poz\n1: A Aus H", "PO")
    back = game.submit("A War H", "PO")
    assert back.dropped == back.to_dict()["dropped"] == {"PO": ["A Gda - Poz", "1: A Aus H"]}
    assert "A Gda - Poz" in str(back)


def test_all_others_hold_amends_the_units_that_are_not_named():
    game = Game.new()
    game.submit("A War - Lvi\nA Gda - Poz\n1: A Aus H", "PO")
    back = game.submit("A War - Blr\nAll others hold", "PO", amend=True)
    assert sorted(back.orders) == ["1: A Aus H", "A War - Blr", "All hold"]
