"""What a short second message does to the orders and questions on file."""

import pytest

from raspad import Game


def reloaded(game):
    return Game.from_json(game.to_json())


@pytest.mark.parametrize("text", ["Thanks!", "Hi Tom,\n\nCheers,\nSam", "Poland\nThanks!"])
@pytest.mark.parametrize("power", ["PO", None])
@pytest.mark.parametrize("on_file", ["", "War - Pra"])
def test_a_text_of_courtesies_is_not_ok_and_stores_nothing(text, power, on_file):
    game = Game.new("dissolution")
    if on_file:
        game.submit(on_file, "PO")
    before = game.to_json()
    back = game.submit(text, power)
    assert not back.ok
    assert not back.questions
    assert game.to_json() == before


@pytest.mark.parametrize(
    ("first", "then", "is_settled"),
    [
        ("Gda - Xyzzy", "Gda - Poz", True),
        ("A Gda S War - Xyzzy", "Gda H", True),
        ("Gda - Teh blorp", "Gda - Poz", True),
        ("Gda - Xyzzy", "cancel Gda", True),
        ("2: Aus S War - Xyzzy", "2: Aus S War - Pra", True),
        ("Gda - Xyzzy", "War H", False),
        ("A Gda S War - Xyzzy", "War H", False),
        ("Gda R Xyzzy", "Gda - Poz", False),
        ("Gda - Xyzzy War - Pra", "Gda - Poz", False),
    ],
)
def test_a_new_order_settles_only_its_own_units_question(first, then, is_settled):
    game = Game.new("dissolution")
    game.submit(f"War - Pra\n{first}", "PO")
    game = reloaded(game)
    assert game.questions
    game.submit(then, "PO", amend=True)
    assert bool(game.questions) != is_settled


def test_no_builds_takes_back_the_builds_and_leaves_the_embassies():
    game = Game.new("dissolution")
    game.submit("Riy - Irq\nDmm S Riy - Irq", "SA")
    while not game.position.phase.is_winter:
        game.judge()
    assert "Build A Riy" in game.submit("Build A Riy\nI0z - I1p", "SA").orders
    orders = game.submit("No builds", "SA", amend=True).orders
    assert sorted(orders) == ["All hold", "E I0z - I1p"]


def test_no_builds_leaves_the_moves():
    game = Game.new("dissolution")
    game.submit("War - Pra", "PO")
    assert "A War - Pra" in game.submit("No builds", "PO", amend=True).orders


def test_points_before_a_comma_are_not_offered_for_the_next_vote():
    back = Game.new("dissolution").check("DP: Taj H 2, Tkm H 1", "KA")
    assert back.questions
    assert "2: A Tkm H" not in [*back.orders, *(each for asked in back.questions for each in asked.readings)]


def test_no_builds_takes_back_a_build_sent_ahead():
    game = Game.new("dissolution")
    game.submit("Riy - Irq\nDmm S Riy - Irq\nWinter:\nBuild A Riy", "SA")
    while not game.position.phase.is_winter:
        game.judge()
    assert "Build A Riy" in game.submit("I0z - I1p", "SA", amend=True).orders
    assert sorted(game.submit("No builds", "SA", amend=True).orders) == ["All hold", "E I0z - I1p"]


def test_a_change_never_brings_back_a_quoted_order():
    game = Game.new("dissolution")
    game.submit("War - Blr\nGda - Poz", "PO")
    back = game.submit("Change War-Blr to War-Pra\n\n> A War - Blr\n> A Gda - Ols", "PO")
    assert back.ok
    assert game.confirm("PO").orders == ["A War - Pra", "A Gda - Poz"]
