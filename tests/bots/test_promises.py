"""Promises kept, on deals whose right verdicts are known."""

import math

import pytest

from raspad import Game
from raspad.bots import Bargainer, Exchange, Proposal, Searcher
from raspad.bots.simulation import play
from raspad.bots.simulation.promises import Verdict, promises_in
from raspad.model.orders import Build, Hold, Move, Support
from raspad.model.vote import Vote

BELGIUM = Proposal({"Germany": [Move("Ruh", "Bel")], "France": [Support("Pic", "Ruh", "Bel")]})
TO_SLOVENIA = Move("Aus", "Svn")


def border(phase="F1901M"):
    units = {"France": ["A Pic"], "Germany": ["A Ruh"], "England": ["A Bel"], "Russia": ["F Hol"]}
    centers = {"France": ["Bre", "Par"], "Germany": ["Mun"], "England": ["Bel"], "Russia": ["Hol"]}
    return Game.new("classic", {"phase": phase, "units": units, "centers": centers})


def promises(game, deals, orders, failed=()):
    """Judge one phase. Each deal is a sender, a recipient and a proposal that was accepted."""
    phase = game.position.phase
    press = [Exchange(phase, *deal, accepted=True) for deal in deals]
    for power, text in orders.items():
        game.submit(text, power)
    game.judge()
    held = {(phase, power) for power in failed}
    found = list(promises_in(game, press, held))
    assert list(promises_in(Game.from_json(game.to_json()), press, held)) == found
    return found


def verdicts(power, *arguments, **options):
    return [promise.verdict.value for promise in promises(*arguments, **options) if promise.power == power]


def test_each_party_that_owed_something_has_a_promise():
    one_sided = Proposal({"Russia": [Hold("Hol")]})
    deals = [("Germany", "France", BELGIUM), ("Germany", "Russia", one_sided)]
    found = promises(border(), deals, {"Germany": "Ruh - Bel", "France": "Pic - Bur"})
    assert [(each.power, each.verdict, each.wrong_order) for each in found] == [
        ("France", Verdict.BROKEN, Move("Pic", "Bur")),
        ("Germany", Verdict.KEPT, None),  # though it bounced
        ("Russia", Verdict.KEPT, None),
    ]


def test_only_an_accepted_proposal_in_a_judged_phase_is_a_promise():
    game = border()
    press = [Exchange(game.position.phase, "Germany", "France", BELGIUM, answer) for answer in (None, False, True)]
    assert not list(promises_in(game, press))
    game.judge()
    assert {each.exchange for each in promises_in(game, press)} == {press[2]}


@pytest.mark.parametrize(
    ("proposal", "orders", "verdict"),
    [
        (BELGIUM, "Pic S Ruh - Bel", "kept"),  # though England cuts it, and Germany stays at home
        (BELGIUM, "", "broken"),
        (BELGIUM, "Pic - Mos", "broken"),
        (Proposal({"France": [Hold("Pic")]}), "Pic S Bel", "kept"),
        (Proposal(empty=["Bur"]), "Pic - Par", "kept"),
        (Proposal(empty=["Bur"]), "Pic - Bur", "broken"),
        (Proposal(against="England"), "Pic - Bur", "kept"),
        (Proposal(against="England"), "Pic S Bel", "broken"),
        (Proposal({"France": [Move("Pic", "Mos")]}), "Pic - Bur", "void"),
        (Proposal({"France": [Move("Pic", "Mos")]}, empty=["Bur"]), "Pic - Bur", "broken"),
        (Proposal({"France": [Move("Pic", "Bur"), Move("Pic", "Par")]}), "Pic - Bur", "void"),
    ],
)
def test_orders(proposal, orders, verdict):
    deals = [("Germany", "France", proposal)]
    assert verdicts("France", border(), deals, {"France": orders, "England": "Bel - Pic"}) == [verdict]


def test_of_two_clashing_deals_one_is_broken_unless_the_same_partner_changed_its_mind():
    other = Proposal({"France": [Move("Pic", "Bur")]})
    first, orders = ("Germany", "France", BELGIUM), {"France": "Pic - Bur"}
    assert verdicts("France", border(), [first, ("England", "France", other)], orders) == ["broken", "kept"]
    assert verdicts("France", border(), [first, ("Germany", "France", other)], orders) == ["void", "kept"]
    truce = ("Germany", "France", Proposal(empty=["Bur"]))
    assert verdicts("France", border(), [truce, ("Germany", "France", other)], orders) == ["kept", "kept"]
    assert verdicts("France", border(), [truce, ("England", "France", other)], orders) == ["broken", "kept"]


def test_a_proposal_that_two_powers_make_to_each_other_is_one_deal():
    truce = Proposal(empty=["Bur"])
    deals = [("Germany", "France", truce), ("France", "Germany", Proposal(empty=["Bur"])), ("England", "France", truce)]
    assert verdicts("France", border(), deals, {}) == ["kept", "kept"]


def test_a_seat_whose_call_failed_is_excused_whether_or_not_holding_kept_the_deal():
    deals = [("Germany", "France", BELGIUM), ("England", "France", Proposal(empty=["Bur"]))]
    assert verdicts("France", border(), deals, {}, failed=["France"]) == ["excused", "excused"]
    assert verdicts("Germany", border(), deals, {}, failed=["France"]) == ["broken"]


@pytest.mark.parametrize(
    ("orders", "verdict"),
    [("Build A Bre", "kept"), ("Build F Bre", "broken"), ("", "broken"), ("Build A Par\nBuild A Bre", "broken")],
)
def test_a_promised_build(orders, verdict):
    deals = [("England", "France", Proposal({"France": [Build("A", "Bre")]}))]
    assert verdicts("France", border("W1901A"), deals, {"France": orders}) == [verdict]


@pytest.mark.parametrize(
    ("own", "rival", "missing"),
    [
        ("2: Aus - Svn", "", 0),
        ("1: Aus - Svn\n1: Aus - Svn", "", 0),
        ("2: Aus - Svn", "2: Aus H", 0),  # tied
        ("2: Aus - Svn", "3: Aus H", 0),  # outbid
        ("1: Aus - Svn", "", 1),
        ("", "2: Aus - Svn", 2),  # the neutral moves as promised, but on another's points
        ("2: Aus H\n2: Aus - Svn", "", 1),  # it had only three points
    ],
)
def test_a_vote_is_judged_by_what_was_cast_and_not_by_what_the_neutral_did(own, rival, missing):
    game = Game.new()
    assert game.situation.allotment("KA") == game.situation.allotment("EG") == 3
    (promise,) = promises(game, [("SA", "KA", Proposal({"KA": [Vote(2, TO_SLOVENIA)]}))], {"KA": own, "EG": rival})
    assert promise.verdict == (Verdict.BROKEN if missing else Verdict.KEPT)
    assert promise.missing_vote == (Vote(missing, TO_SLOVENIA) if missing else None)
    assert promise.owed_votes and not promise.owed_orders


def test_more_points_than_it_has_are_not_owed():
    assert verdicts("KA", Game.new(), [("SA", "KA", Proposal({"KA": [Vote(9, TO_SLOVENIA)]}))], {}) == ["void"]


def test_a_truce_is_broken_by_a_secret_vote():
    found = promises(Game.new(), [("SA", "KA", Proposal(empty=["Svn"]))], {"KA": "1: Aus - Svn", "SA": "1: Aus H"})
    assert {each.power: (each.verdict, each.wrong_order, each.wrong_vote) for each in found} == {
        "KA": (Verdict.BROKEN, None, Vote(1, TO_SLOVENIA)),
        "SA": (Verdict.KEPT, None, None),
    }


@pytest.mark.slow
def test_a_bargainer_that_nothing_tempts_keeps_every_promise():
    game, press = Game.new(), []
    play(game, dict.fromkeys(game.variant.players, Bargainer(Searcher(10), temptation=math.inf)), 1, press=press)
    found = list(promises_in(game, press))
    assert len(found) > 20 and any(each.owed_votes for each in found)
    assert {each.verdict for each in found} == {Verdict.KEPT}
