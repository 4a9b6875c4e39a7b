"""Bots that talk: the table's rounds, and the bargainer's word, memory and ignorance."""

import math
import pickle
import random

import pytest

from raspad import Game
from raspad.bots import Bargainer, Exchange, Proposal, Searcher, Strategist, View, order_for, view_for
from raspad.bots.bargaining.appraisal import ImaginedTurns
from raspad.bots.bargaining.bargainer import FaithfulStrategist
from raspad.bots.bargaining.brief_talks import pairs, talk_over
from raspad.bots.bargaining.duties import Deal, Duties
from raspad.bots.bargaining.terms import contact, likely_foes
from raspad.bots.bargaining.trust import Verdict, conduct, reputation
from raspad.bots.simulation import play
from raspad.bots.simulation.table import Table
from raspad.model.orders import Hold, Move, Support
from raspad.model.vote import Vote

QUICK = Bargainer(Searcher(10))
BURGUNDY = Proposal(empty=["Bur"])
AUSTRIA = Vote(1, Move("Aus", "Svn"))


def classic(units, centers, phase="F1901M"):
    return Game.new("classic", {"phase": phase, "units": units, "centers": centers})


def border():
    """Germany can take Belgium from England only with France's help."""
    units = {"France": ["A Pic"], "Germany": ["A Ruh"], "England": ["A Bel"], "Russia": ["F Hol"]}
    centers = {"France": ["Bre", "Par"], "Germany": ["Mun"], "England": ["Bel", "Lon"], "Russia": ["Hol", "Kie"]}
    return classic(units, centers)


BELGIUM = Proposal({"Germany": [Move("Ruh", "Bel")], "France": [Support("Pic", "Ruh", "Bel")]})


def said(game, sender, to, proposal, accepted=None):
    return Exchange(game.position.phase, sender, to, proposal, accepted)


def reply(game, sender, to, proposal, earlier=()):
    (answer,) = QUICK.talk(view_for(game, to, 0, [*earlier, said(game, sender, to, proposal)]))
    return answer.yes, answer.reason


def judge(game, **orders):
    for power, text in orders.items():
        assert not any(line.fault for line in game.submit(text, power).lines)
    game.judge()


def test_with_no_deal_it_is_the_bot_that_it_wraps_even_in_a_view_of_three_fields():
    def view():
        return View("France", Game.new("classic").situation, random.Random(1))

    assert pickle.loads(pickle.dumps(QUICK)).orders(view()) == QUICK.searcher.orders(view())
    assert Bargainer(QUICK.searcher, even_pace=True).orders(view()) == QUICK.searcher.orders(view())
    assert FaithfulStrategist().orders(view()) == list(Strategist().orders(view()))
    assert QUICK.talk(view()) == []


def test_it_says_yes_to_help_and_no_to_its_own_ruin():
    game = border()
    assert reply(game, "France", "Germany", BELGIUM) == (True, "It helps me into Belgium.")
    give_way = Proposal({"England": [Move("Bel", "Bur")], "Germany": [Move("Ruh", "Bel")]})
    assert reply(game, "Germany", "England", give_way) == (False, "I have a better use for the army in Belgium.")
    alone = classic({"Germany": ["A Ruh"]}, {"France": ["Par"], "Germany": ["Mun", "Kie", "Hol"]})
    refusal = "I will not promise to stay out of Belgium."
    assert reply(alone, "France", "Germany", Proposal(empty=["Bel"])) == (False, refusal)


@pytest.mark.parametrize(
    ("proposal", "reason"),
    [
        (Proposal(), "It asks nothing of either of us."),
        (Proposal({"England": [Hold("Bel")]}), "It asks nothing of either of us."),
        (Proposal({"Germany": [Move("Ruh", "Mos")]}), "It has an order that would not stand."),
        (Proposal({"France": [Hold("Ruh")]}), "It has an order that would not stand."),
        (Proposal(empty=["Atlantis"]), "It names a province that is not on the board."),
        (Proposal(against="Germany"), "A front must be against somebody else."),
        (Proposal(against="Turkey"), "That power is not in the game."),
        (
            Proposal({"Germany": [Hold("Ruh"), Move("Ruh", "Hol")]}),
            "I cannot do all that it asks with the army in Ruhr.",
        ),
    ],
)
def test_an_unsound_proposal_is_refused_with_its_fault(proposal, reason):
    assert reply(border(), "France", "Germany", proposal) == (False, reason)


def test_no_front_is_against_a_power_that_either_side_plays():
    game = Game.new("classic", rules={"players": 3})
    sides = game.variant.sides(game.position.phase)
    side_of = {power: side for side in sides for power in side}
    foes = {(one, other): likely_foes(game.situation, one, other) for one in side_of for other in side_of}
    assert any(foes.values())
    assert not [foe for (one, other), found in foes.items() for foe in found if foe in side_of[one] + side_of[other]]
    sender, also_the_senders = sides[0][:2]
    refusal = reply(game, sender, sides[1][0], Proposal(against=also_the_senders))
    assert refusal == (False, "A front must be against somebody else.")


def test_it_is_not_talked_out_of_a_centre_that_the_talker_could_then_take():
    centers = {"France": ["Par", "Bre", "Mar"], "Germany": ["Mun", "Ber", "Kie"]}
    game = classic({"France": ["A Bur"], "Germany": ["A Mun"]}, centers)
    lure = said(game, "France", "Germany", Proposal({"Germany": [Move("Mun", "Tyr")]}))
    (answer,) = Bargainer(Searcher(200)).talk(view_for(game, "Germany", 0, [lure]))
    assert not answer.yes


def test_it_promises_no_unit_twice_and_weighs_only_so_many_proposals():
    game = border()
    promised = said(game, "England", "Germany", Proposal(empty=["Bel"]), True)
    assert not reply(game, "France", "Germany", BELGIUM, [promised])[0]
    agreed = promised._replace(sender="France")
    reason = "It clashes with what we have agreed for the army in Ruhr."
    assert reply(game, "France", "Germany", BELGIUM, [agreed]) == (False, reason)
    refused = [said(game, "France", "Germany", BURGUNDY, False)] * 6
    assert reply(game, "France", "Germany", BELGIUM, refused[1:])[0]
    assert "heard enough" in reply(game, "France", "Germany", BELGIUM, refused)[1]


@pytest.mark.slow
def test_it_offers_supports_empty_provinces_and_fronts():
    game, press = Game.new("classic"), []
    play(game, dict.fromkeys(game.variant.players, Strategist()), 2)
    for seed in range(3):
        table = Table(game, dict.fromkeys(game.variant.players, QUICK), seed)
        table.hold_talks()
        press += table.press
    proposals = [each.proposal for each in press]
    assert any(isinstance(order, Support) for each in proposals for part in each.orders.values() for order in part)
    assert any(each.empty for each in proposals)
    assert any(each.against for each in proposals)


@pytest.mark.slow
def test_it_offers_pooled_votes_and_what_is_agreed_can_be_honoured():
    game, press = Game.new("dissolution"), []
    talkers = dict.fromkeys(["PO", "RO", "UK", "YU"], QUICK)
    Table(game, dict.fromkeys(game.variant.players, Strategist()) | talkers, press=press).hold_talks()
    assert any(isinstance(part, Vote) for each in press for part in each.proposal.part(each.to))
    for power in talkers:
        assert sum(each.sender == power for each in press) <= 2
        own = [each for each in press if each.accepted and power in (each.sender, each.to)]
        duties = Duties(game.situation, power, [Deal(each.other(power), each.proposal) for each in own])
        back = order_for(game, power, Bargainer(QUICK.searcher, math.inf), 0, press)
        assert not duties.clashes and not any(line.fault for line in back.lines)
        assert duties.breach(line.order for line in back.lines if not line.points) is None
        assert duties.votes.keys() <= {line.order for line in back.lines if line.points}


def test_it_keeps_its_word_unless_the_gain_is_large():
    def orders(bot, game, proposal):
        return bot.orders(view_for(game, "France", 0, [said(game, "Germany", "France", proposal, True)]))

    for bot in (QUICK, FaithfulStrategist()):
        assert orders(bot, border(), BELGIUM) == [Support("Pic", "Ruh", "Bel")]
    centers = {
        "France": ["Par", "Bre", "Mar"],
        "Germany": ["Mun", "Kie", "Ber", "Hol", "Bel", "War"],
        "England": ["Lon"],
    }
    wide_open = classic({"France": ["A Bur", "A Ruh", "A Sil"], "Germany": ["A Mos"]}, centers)
    front = Proposal(against="England")

    def centers_attacked(bot):
        return sum(order.target in centers["Germany"] for order in orders(bot, wide_open, front) if type(order) is Move)

    assert centers_attacked(Bargainer()) >= 2
    assert centers_attacked(Bargainer(temptation=math.inf)) == 0


@pytest.mark.parametrize(
    ("proposal", "order", "verdict"),
    [
        (BELGIUM, "A Pic S A Ruh - Bel", Verdict.KEPT),
        (BELGIUM, "A Pic H", Verdict.BROKEN),
        (BURGUNDY, "A Pic - Par", Verdict.KEPT),
        (BURGUNDY, "A Pic - Bur", Verdict.BROKEN),
        (Proposal(against="England"), "A Pic - Bel", Verdict.KEPT),
        (Proposal(against="England"), "A Pic S A Bel", Verdict.BROKEN),
        (Proposal({"France": [Hold("Pic")]}), "A Pic S A Bel", Verdict.KEPT),
        (Proposal({"Germany": [Hold("Ruh")]}), "A Pic H", None),
    ],
)
def test_a_partner_is_judged_by_the_public_report(proposal, order, verdict):
    game = border()
    press = [said(game, "France", "Germany", proposal, True)]
    judge(game, France=order)
    verdicts = [each.verdict for each in conduct(view_for(game, "Germany", 0, press), "France")]
    assert verdicts == ([verdict] if verdict else [])


def test_a_betrayer_is_refused_and_told_why_and_forgiven_years_later():
    game = Game.new("classic")
    press = [said(game, "France", "Germany", BURGUNDY, True)]
    judge(game, France="A Par - Bur")
    gift = Proposal({"France": [Hold("Mar")]})
    reproach = (
        "You broke your word in Spring 1901. Your order was: Army in Paris moves to Burgundy. "
        "To earn my trust back, do this in each of 2 turns: propose a support for me that asks nothing of me, give it, "
        "and do not attack me. Otherwise I make no deal with you before Spring 1905."
    )
    assert reply(game, "France", "Germany", gift, press) == (False, reproach)
    assert QUICK.talk(view_for(game, "Germany", 0, press, ["France"])) == []
    assert QUICK.talk(view_for(game, "France", 0, press, ["Germany"])) == []
    assert reply(game, "France", "Germany", gift)[0]
    while game.phase != "S1905M":
        game.judge()
    assert reply(game, "France", "Germany", gift, press)[0]


AMENDS = Proposal({"France": [Support("Bur", "Mun")]})
PEACE = Proposal(empty=["Pic"])


def play_deal(game, press, proposal, orders):
    """France and Germany strike a deal, France gives these orders, and the game goes on to its next movement."""
    press.append(said(game, "France", "Germany", proposal, True))
    judge(game, France=orders, Germany="All hold")
    while not game.position.phase.is_movement:
        game.judge()


def stabbed():
    """France has kept two deals with Germany, and broken the third."""
    centers = {"France": ["Par", "Bre"], "Germany": ["Mun", "Kie", "Hol"]}
    game, press = classic({"France": ["A Par", "A Bel"], "Germany": ["A Mun"]}, centers, "S1901M"), []
    for orders in ("All hold", "All hold", "A Par - Bur"):
        play_deal(game, press, BURGUNDY, orders)
    return game, press


def test_two_kept_deals_do_not_excuse_a_stab_and_two_turns_of_amends_do():
    game, press = stabbed()
    for owed in ("in each of 2 turns", "in one more turn"):
        assert QUICK.talk(view_for(game, "Germany", 0, press, ["France"])) == []
        for proposal in (PEACE, Proposal(AMENDS.orders, empty=["Pic"]), Proposal({"France": [Support("Bur", "Bel")]})):
            yes, reason = reply(game, "France", "Germany", proposal, press)
            assert not yes and "You broke your word in Spring 1902" in reason and owed in reason
        yes, reason = reply(game, "France", "Germany", AMENDS, press)
        assert yes and "friend" not in reason
        play_deal(game, press, AMENDS, "A Bur S A Mun")
    assert reputation(view_for(game, "Germany", 0, press), "France").is_trusted
    assert "broke" not in reply(game, "France", "Germany", PEACE, press)[1]


@pytest.mark.parametrize(("orders", "owed"), [("A Bur S A Mun", 1), ("A Bur H", 2), ("A Bur S A Mun\nA Bel - Hol", 2)])
def test_amends_count_only_if_they_are_given_and_in_peace(orders, owed):
    game, press = stabbed()
    play_deal(game, press, AMENDS, orders)
    assert reputation(view_for(game, "Germany", 0, press), "France").amends_owed == owed


@pytest.mark.slow
def test_its_fronts_are_against_its_own_neighbours():
    game, press = Game.new("dissolution"), []
    Table(game, dict.fromkeys(game.variant.players, QUICK), press=press).hold_talks()
    fronts = [each for each in press if each.proposal.against]
    assert fronts and all(contact(game.situation, each.sender, each.proposal.against) for each in fronts)
    assert {each.proposal.against for each in fronts if each.to == "UK"} <= {"PO", "RO", "IR"}


def test_bots_are_paired_with_one_neighbour_each():
    sit = Game.new("dissolution").situation
    drawn = [pairs(sit, sit.variant.players, str(seed)) for seed in range(10)]
    for found in drawn:
        assert len({power for pair in found for power in pair}) == 2 * len(found) >= 6
        assert all(contact(sit, *pair) for pair in found)
    assert len(set(map(tuple, drawn))) > 1


def test_a_brief_talk_is_the_same_work_whatever_has_passed_between_the_two():
    units = {"France": ["A Pic"], "Germany": ["A Ruh"], "England": ["A Bel"]}
    game = classic(units, {"France": ["Bre"], "Germany": ["Mun"], "England": ["Bel"]}, "S1901M")
    broken = [said(game, "France", "Germany", Proposal({"France": [Move("Pic", "Par")]}), True)]
    judge(game, France="All hold")

    def talk(press):
        view = view_for(game, "Germany", 0, press, ["France"])
        imagined = ImaginedTurns(view, 1)
        return talk_over(view, imagined), imagined.runner.trials

    (deal, trials), after_a_breach = talk([]), talk(broken)
    assert deal.accepted and after_a_breach == (None, trials)


@pytest.mark.slow
def test_it_cannot_tell_an_outvoted_partner_from_a_false_one_nor_see_any_other_secret():
    def behaviour(ukraine, others, now, gossip):
        game = Game.new("dissolution")
        press = [said(game, "UK", "PO", Proposal({"PO": [AUSTRIA], "UK": [AUSTRIA]}), True)]
        judge(game, PO="1: A Aus - Svn", UK=ukraine, RO=others, YU=others)
        game.submit(now, "UK")
        press += [said(game, "UK", "PO", Proposal(empty=["Lvi"])), said(game, "UK", "RO", gossip, True)]
        view = view_for(game, "PO", 0, press, ["UK"])
        verdicts = [each.verdict for each in conduct(view, "UK")]
        return verdicts, view.press, view.past, QUICK.talk(view), QUICK.orders(view)

    outvoted = behaviour("1: A Aus - Svn", "2: A Aus H", "A Kyv H", Proposal(against="PO"))
    assert outvoted[0] == [Verdict.UNPROVED]
    assert outvoted == behaviour("1: A Aus H", "1: A Aus H", "A Kyv - Lvi", Proposal(against="YU"))
    assert behaviour("1: A Aus - Svn", "All hold", "A Kyv H", Proposal(against="PO"))[0] == [Verdict.KEPT]


def test_votes_that_keep_losing_are_declined_without_blame():
    game, press = Game.new("dissolution"), []
    pooled = Proposal({"PO": [AUSTRIA], "UK": [AUSTRIA]})
    while game.phase != "F1993M":
        if game.position.phase.is_movement:
            press.append(said(game, "UK", "PO", pooled, True))
        game.judge()
    assert "whoever is at fault" in reply(game, "UK", "PO", pooled, press)[1]
    assert reply(game, "UK", "PO", Proposal({"UK": [Hold("Kyv")]}), press)[0]
