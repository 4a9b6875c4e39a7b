import random

import pytest

from raspad import Game
from raspad.bots import RandomBot
from raspad.bots.protocol import view_for
from raspad.model.errors import RaspadError
from raspad.model.orders import Convoy, Hold, Move, Support, Vote


def random_plan(game, power, chance):
    """Legal values, and now and then a move that is probably not."""
    texts = RandomBot().orders(view_for(game, power, chance.random()))
    lines = [line for line in game.check(texts, power).lines if line.order] if texts else []
    plan = [Vote(line.points, line.order) if line.points else line.order for line in lines]
    if plan and game.position.phase.is_movement and chance.random() < 0.3:
        plan[0] = Move(lines[0].order.at, chance.choice([*game.variant.board.provinces, "Atlantis"]))
    return plan


@pytest.mark.parametrize(("variant", "phases"), [("classic", 30), ("dissolution", 9)])
def test_after_equals_submit_and_judge(variant, phases):
    game, chance = Game.new(variant), random.Random(1)
    for _ in range(phases):
        plans = {power: plan for power in game.variant.players if (plan := random_plan(game, power, chance))}
        before = game.position
        later = game.after(plans)
        assert game.position == before
        for power, plan in plans.items():
            game.submit(plan, power)
        game.judge()
        assert later.position == game.position
        assert later.history == []


@pytest.mark.parametrize(
    "value",
    [
        Hold("Atlantis"),
        Move("War", "Atlantis"),
        Move("War", "Pra", ("Atlantis",)),
        Support("War", "Atlantis"),
        Convoy("War", "Gda", "Atlantis"),
        Vote(0, Move("War", "Pra")),
    ],
)
def test_a_value_that_cannot_be_read_holds(value):
    game = Game.new()
    assert game.after({"PO": [value]}).position == game.after({"PO": [Hold("War")]}).position


def test_powers_and_places_are_named_as_in_submit():
    game = Game.new()
    by_name = game.after({"poland": [Move("Warsaw", "Pra")]}).position
    assert by_name == game.after({"PO": [Move("War", "Pra")]}).position
    with pytest.raises(RaspadError, match="not a player"):
        game.after({"Atlantis": []})
    with pytest.raises(RaspadError, match="two lists"):
        game.after({"PO": [], "Poland": []})


@pytest.mark.parametrize("plan", ["A War H", ["A War H"], [None], [Vote(1, "A Aus H")]])
def test_what_is_not_a_value_is_refused(plan):
    with pytest.raises(TypeError, match="takes order values"):
        Game.new().after({"PO": plan})


def test_orders_on_file_play_no_part():
    game = Game.new("classic")
    untouched = game.after({}).position
    assert game.submit("A Par - Bur", "France").ok
    later = game.after({})
    assert later.position == untouched
    assert later.submissions == {}


@pytest.mark.parametrize(("variant", "phases"), [("classic", 12), ("dissolution", 4)])
def test_choices_are_the_legal_orders_as_values(variant, phases):
    game, chance = Game.new(variant), random.Random(2)
    for _ in range(phases):
        for power in game.variant.players[:3]:
            texts, values = game.legal_orders(power), game.choices(power)
            assert list(values) == list(texts)
            assert view_for(game, power).choices() == values
            for key in texts:
                text, value = chance.choice(list(zip(texts[key], values[key], strict=True)))
                assert game.check([value], power).orders == game.check(text, power).orders
        game = game.after({power: random_plan(game, power, chance) for power in game.variant.players})


def test_vote_choices_are_the_legal_votes_as_values():
    game = Game.new()
    texts, values = game.legal_votes("PO"), view_for(game, "PO").vote_choices()
    assert values == game.vote_choices("PO")
    assert list(values) == list(texts) != []
    for key in texts:
        assert game.check([Vote(1, values[key][-1])], "PO").orders == game.check(f"1: {texts[key][-1]}", "PO").orders
