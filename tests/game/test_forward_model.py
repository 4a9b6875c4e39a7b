"""`choices` and `after`: values in and out, by the same judge."""

import random
from collections import Counter

import pytest

from raspad import Build, Game, GameOverError, Hold, Move, RaspadError, Support, Vote
from raspad.bots import RandomBot, View
from raspad.bots.protocol import view_for
from raspad.game.forward import situation_after_movement, vet_plan
from raspad.judge.choices.sampling import Sampler
from raspad.judge.vetting import vet
from raspad.notation.canonical.write import write

SET_UPS = [
    ("classic", {}),
    ("classic", {"players": 2, "toss": 0}),
    ("classic", {"strict_disorder": True}),
    ("dissolution", {}),
    ("dissolution-1", {}),
]


def random_plans(game, chance):
    return {power: RandomBot().plan(View(power, game.situation, chance)) for power in game.variant.players}


def positions(variant, rules, phases, seed=0):
    game, chance = Game.new(variant, rules=rules), random.Random(seed)
    for _ in range(phases):
        yield game
        game = game.after(random_plans(game, chance))


@pytest.mark.parametrize(("variant", "rules"), SET_UPS)
def test_after_agrees_with_submitting_and_judging_even_for_wrong_and_repeated_orders(variant, rules):
    chance, stale = random.Random(1), {}
    for game in positions(variant, rules, phases=14):
        fresh = random_plans(game, chance)
        now = game.position.phase.kind
        plans = {power: [*plan, *stale.get((now, power), [])[:2]] for power, plan in fresh.items()}
        stale |= {(now, power): plan for power, plan in fresh.items()}
        before, played = game.position, game.copy()
        for power, plan in plans.items():
            played.submit(plan, power)
        played.judge()
        assert game.after(plans).position == played.position
        assert game.position == before


@pytest.mark.parametrize(("variant", "rules"), SET_UPS)
def test_choices_are_the_legal_orders_as_the_judge_would_keep_them(variant, rules):
    for number, game in enumerate(positions(variant, rules, phases=7)):
        power = game.variant.players[number]
        listings = [(game.choices(power), game.legal_orders(power), 0)]
        if number == 3:
            listings.append((game.vote_choices(power), game.legal_votes(power), 1))
        for values, texts, points in listings:
            assert {name: [write(order, game.position) for order in each] for name, each in values.items()} == texts
            for orders in values.values():
                assert [vet(game.situation, power, order, points) for order in orders] == orders


def test_a_vetted_plan_serves_many_trials():
    game, chance = Game.new(), random.Random(2)
    one, other = random_plans(game, chance), random_plans(game, chance)
    vetted = {power: vet_plan(game.situation, power, plan) for power, plan in one.items()}
    for power, plan in other.items():
        trial = situation_after_movement(game.situation, {**vetted, power: vet_plan(game.situation, power, plan)})
        assert trial.position == game.after({**one, power: plan}).position


def test_deception_voids_a_vote_in_a_vetted_plan():
    sit, vote = Game.new().situation, Vote(1, Move("Pra", "Aus"))
    for order, counted in ((Hold("War"), 1), (Move("War", "Pra"), 0)):
        assert [ballot.counted for ballot in vet_plan(sit, "PO", [vote, order]).ballots] == [counted]


def test_a_units_choices_behave_as_a_list():
    orders = Game.new().choices("PO")["A Gda"]
    listed = list(orders)
    assert (orders[0], orders[-1], orders[2:9:3]) == (Hold("Gda"), listed[-1], listed[2:9:3])
    assert Move("Gda", "Kal") in orders
    with pytest.raises(IndexError):
        orders[len(listed)]


def test_relevant_choices_keep_what_is_near_and_ones_own_convoys():
    game = Game.new()
    for listing in (game.choices, game.vote_choices):
        every, relevant = listing("PO"), listing("PO", relevant=True)
        assert relevant.keys() == every.keys()
        assert all(set(relevant[name]) <= set(every[name]) for name in every)
    votes = [order for orders in game.vote_choices("PO", relevant=True).values() for order in orders]
    assert Support("Aus", "War", "Pra") in votes
    assert len(votes) * 4 < sum(map(len, game.vote_choices("PO").values()))
    far = Support("Gda", "Cai", "EGe")
    assert far in game.choices("PO")["A Gda"]
    assert far not in game.choices("PO", relevant=True)["A Gda"]

    game.edit("add PO A EGe")
    assert Move("EGe", "Guj", ("Ram", "Mum")) in game.choices("PO", relevant=True)["A EGe"]


@pytest.mark.parametrize(("variant", "phases"), [("classic", 25), ("dissolution", 5)])
def test_the_sampler_reaches_every_choice_about_equally_and_nothing_else(variant, phases):
    game = [game for game in positions(variant, {}, phases) if game.position.phase.is_movement][-1]
    sampler, chance = Sampler(game.situation), random.Random(0)
    listed = {}
    for power in game.variant.players[:4]:
        listed |= game.choices(power) | game.vote_choices(power)
    small = [orders for orders in listed.values() if len(orders) < 300]
    for orders in chance.sample(small, 8):
        unit = game.position.units[orders[0].at]
        drawn = Counter(sampler.pick(unit, chance) for _ in range(25 * len(orders)))
        assert drawn.keys() == set(orders)
        assert max(drawn.values()) < 48


def test_an_illegal_order_holds_and_names_are_looked_up():
    game = Game.new("classic")
    orders = [Move("Par", "Mun"), Move("Marseilles", "Spain"), Move("Bre", "Atlantis"), Build("Z", "Par"), Hold("Lon")]
    later = game.after({"france": orders})
    assert later.position.to_dict()["units"]["France"] == ["A Par", "A Spa", "F Bre"]


@pytest.mark.parametrize("plan", [["A Par - Bur"], "A Par - Bur", [None], [Vote(1, "A Aus H")]])
def test_what_is_not_a_value_is_refused(plan):
    with pytest.raises(RaspadError, match="takes order values"):
        Game.new("classic").after({"France": plan})


def test_a_vote_of_no_points_counts_for_nothing():
    game = Game.new()
    assert game.after({"PO": [Vote(0, Move("War", "Blr")), Vote(-1, Hold("Aus"))]}).position == game.after({}).position


def test_after_keeps_house_rules_and_borders_but_no_history_or_orders():
    game = Game.new("classic", rules={"victory": 4}, corrections="add Par-Mun")
    game.submit("A Ber - Sil", "Germany")
    later = game.after({"France": [Move("Par", "Mun")], "Germany": [Move("Mun", "Boh")]})
    assert later.position.units["Mun"].power == "France"
    assert "Ber" in later.position.units
    assert (later.history, later.submissions) == ([], {})
    ended = later.after({"France": [Move("Mar", "Spa")]})
    assert ended.outcome == {"winner": "France"}
    with pytest.raises(GameOverError):
        ended.after({})


def test_a_views_game_is_the_same_whatever_the_secrets():
    seen = set()
    for toss in (0, 1):
        game = Game.new("classic", rules={"players": 2, "toss": toss, "victory": 20})
        game.submit(["A Ber - Sil", "A Ber - Pru"][toss], "Germany")
        own = view_for(game, "England").game()
        assert own.variant.rules.victory == 20
        seen.add(own.to_json())
    assert len(seen) == 1
