from raspad import Game
from raspad.bots.simulation import Setting
from raspad.bots.simulation.facts import Ending, facts_of
from raspad.bots.simulation.run import Run


def facts_after(game, *phases):
    for orders in phases:
        for power, text in orders.items():
            assert game.submit(text, power).ok
        for power in game.awaited:
            game.submit("All hold", power)
        game.judge()
    return facts_of(game, Ending(None, 1, {}, None), {})


def test_fights_entries_captures_and_who_put_out_whom():
    units = {"France": ["A Par", "A Mar", "A Pic", "F Mid"], "Germany": ["A Mun", "A Ruh"], "Italy": ["A Pie"]}
    centers = {"France": ["Par", "Mar", "Bre"], "Germany": ["Mun", "Ber"], "Italy": ["Spa"]}
    game = Game.new("classic", {"phase": "F1901M", "units": units, "centers": centers})
    orders = {
        "France": "A Par - Bur\nA Mar - Pie\nA Pic - Bel\nF Mid - Spa/nc",
        "Germany": "A Mun - Bur\nA Ruh - Hol",
    }
    facts = facts_after(game, orders)
    assert facts.fought == {"Bur": 1, "Pie": 1}
    assert facts.entered == ["Bel", "Hol", "Spa"]
    assert "Par" in facts.occupied and "Bur" not in facts.occupied
    assert sorted(facts.captures) == [
        (1901, "Bel", "France", None),
        (1901, "Hol", "Germany", None),
        (1901, "Spa", "France", "Italy"),
    ]
    assert facts.eliminations == [(1901, "Italy", "France")]
    assert (facts.vp["France"], facts.vp["Italy"], facts.vp["Turkey"]) == ([3, 5], [1, 0], [0, 0])
    assert facts.favor == facts.votes == {}


def test_following_a_unit_that_leaves_is_no_fight():
    game = Game.new("classic", {"units": {"France": ["A Bur"], "Germany": ["A Mun"]}})
    assert facts_after(game, {"France": "A Bur - Mun", "Germany": "A Mun - Boh"}).fought == {}


def test_kicks_favor_and_votes():
    orders = {"SA": "A Riy - Irq\nA Dmm S A Riy - Irq", "PO": "A War - Pra\n2: A Aus S A War - Pra"}
    facts = facts_after(Game.new("dissolution"), orders)
    assert facts.kicks == [(1992, "SA", "N"), (1992, "SA", "U")]
    assert facts.favor["SA"]["N"] == [2, 0]
    assert facts.votes == {"PO": {Game.new().position.units["Aus"].power: 2}}


def test_the_lists_by_year_run_from_the_start_to_the_ending():
    (played,) = Run({"a": Setting("classic"), "b": Setting("classic", {"victory": 4})}, 1, years=2).play()
    assert (played["a"].ending.years, played["a"].ending.winner) == (2, None) and played["b"].ending.winner
    for facts in played.values():
        assert {len(vp) for vp in facts.vp.values()} == {facts.ending.years + 1}
        assert {power: vp[-1] for power, vp in facts.vp.items() if vp[-1]} == facts.ending.vp
        assert facts.vp["Russia"][0] == 4
