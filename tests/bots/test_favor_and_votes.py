"""The searcher plays Dissolution's own game. Each position is the opening, changed so that one play is plainly best."""

import random

import pytest

from raspad import Game
from raspad.bots import Searcher, View
from raspad.bots.search.valuation import Valuation
from raspad.bots.strategist.outlook import Outlook
from raspad.model.orders import Convoy, Hold, Move, Support
from raspad.model.vote import Vote

seeds = pytest.mark.parametrize("seed", range(2))


def opening(phase, units, *, without=(), centers=None, favor=None):
    """The opening with only these players' units, less some minors, and with some centres and embassies moved."""
    position = Game.new().position.to_dict()
    neutrals = {side: held for side, held in position["units"].items() if side not in position["centers"]}
    neutrals["minor"] = [unit for unit in neutrals["minor"] if unit[2:] not in without]
    for power, gained in (centers or {}).items():
        position["centers"][power] += gained
    for power, spaces in (favor or {}).items():
        by_slice = {space[0]: space for space in [*position["embassies"][power], *spaces]}
        position["embassies"][power] = list(by_slice.values())
    return Game.new("dissolution", position | {"phase": phase, "units": neutrals | units})


def play(game, power, given, seed, kept_empty=()):
    """Return the searcher's votes, and the situation that follows from its plan and the given ones."""
    view = View(power, game.situation, random.Random(seed))
    orders = Searcher(300).deliberate(view, given, kept_empty=kept_empty).orders
    votes = {order.order: order.points for order in orders if isinstance(order, Vote)}
    return votes, game.after({**given, power: orders}).situation


@seeds
def test_it_asks_permission_for_an_attack_that_needs_no_help(seed):
    game = opening("F1992M", {"EG": ["A Sue", "A Tbk"]}, without=["Irq"])
    votes, later = play(game, "EG", {}, seed, kept_empty=game.variant.board.provinces.keys() - {"Jor"})
    assert later.position.centers["Jor"] == "EG"
    assert any(order.at == "Tel" and order.target == "Jor" for order in votes)
    assert not later.position.kicked


@seeds
def test_it_outbids_a_rival_by_putting_every_point_on_one_vote(seed):
    units = {"ET": ["A AdA", "A Mac", "A Kos"], "EG": ["A Asw", "A WDe"]}  # two armies only earn their points
    game = opening("F1992M", units, without=["Eri"])
    given = {"EG": [Hold("Asw"), Hold("WDe"), Vote(2, Support("Khm", "Jub"))]}
    votes, later = play(game, "ET", given, seed, kept_empty=["Eri", "Khm", "Bgd", "Pod", "Alb", "Bul", "BHz"])
    assert votes == {Support("Khm", "AdA", "Jub"): 3}
    assert later.position.centers["Jub"] == "ET"


@seeds
def test_it_leads_astray_the_wing_that_a_rival_counts_on(seed):
    units = {"ET": ["A Mac", "A Kos"], "SA": ["A Yem"]}
    without, favor = ["Eri", "Som", "Yem"], {"ET": ["N2n"], "SA": ["N3f"]}
    game = opening("F1992M", units, without=without, centers={"SA": ["Yem"]}, favor=favor)
    given = {"SA": [Move("Yem", "DiD", ("Dji",)), Vote(2, Convoy("Dji", "Yem", "DiD"))]}
    assert game.after(given).position.centers["DiD"] == "SA"
    votes, later = play(game, "ET", given, seed, kept_empty=["Bgd", "Pod"])
    assert [order.at for order in votes] == ["Dji"]
    assert later.position.centers["DiD"] == "ET"


@seeds
def test_it_traps_a_rival_into_disabling_a_nuclear_unit(seed):
    # The kick takes Ukraine's last Favor, and Russia then destroys the army in Leningrad.
    units = {"PO": ["A War"], "UK": ["A Khk", "A Len"]}
    game = opening("S1993M", units, favor={"UK": ["R1s"]})
    given = {"UK": [Move("Khk", "Mos"), Hold("Len")]}
    assert not game.after(given).position.kicked
    votes, later = play(game, "PO", given, seed, kept_empty=["Blr", "Bra", "Pra"])
    assert Support("Blr", "Khk", "Mos") in votes
    assert later.position.kicked == {"UK": {"R"}}
    assert "Len" not in later.units


def at_war_beside_moscow(phase, favor):
    units = {"PO": ["A Blr", "A War", "A Gda"], "UK": ["A Kyv", "A Khk", "F Sev"]}
    return opening(phase, units, without=["Blr"], centers={"PO": ["Blr"]}, favor=favor)


def test_it_values_favor_by_whom_it_overtakes():
    def worth(ukraine, egypt):
        game = at_war_beside_moscow("S1993M", {"PO": ["R4d"], "UK": [ukraine], "EG": [egypt]})
        return Valuation(Outlook(View("PO", game.situation, random.Random(0)))).worth(game.situation)

    assert worth("R3g", "R4e") > worth("R4e", "R3g")


@seeds
def test_it_wins_the_favor_that_prejudice_asks_for(seed):
    game = at_war_beside_moscow("W1992A", {"PO": ["R3f", "B3h"], "UK": ["R3i"]})
    game = Game.new("dissolution", game.position.to_dict() | {"kicked": {"PO": ["I"]}})  # so it has two moves
    _, later = play(game, "PO", {"UK": [Hold("R3i")]}, seed)
    assert not Game.trial(game.variant, later.position).check("1: Mos S Blr - Kyv", "PO").lines[0].fault
