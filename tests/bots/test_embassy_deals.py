"""Bargaining over embassies in Winter (§11.5)."""

import pytest

from raspad import Game
from raspad.bots import Bargainer, Exchange, Proposal, Searcher, order_for, view_for
from raspad.bots.bargaining.bargainer import FaithfulStrategist
from raspad.bots.bargaining.duties import Deal, Duties
from raspad.bots.bargaining.trust import Verdict, conduct, reproach, reputation
from raspad.bots.simulation import play
from raspad.model.favor_map import Space
from raspad.model.orders import Build, Move, Support

QUICK = Bargainer(Searcher(10))
N0Z, N1Q, N1R = map(Space, ("N0z", "N1q", "N1r"))
STEP, BACKING = Move(N0Z, N1R), Support(N1Q, N0Z, N1R, "YU")
HELP = Proposal({"YU": [STEP], "PO": [BACKING]})


@pytest.fixture
def game():
    game = Game.new("dissolution")
    while not game.position.phase.is_winter:
        game.judge()
    return game


def said(game, proposal, accepted=None):
    return [Exchange(game.position.phase, "PO", "YU", proposal, accepted)]


def reply(game, proposal):
    (answer,) = QUICK.talk(view_for(game, "YU", 0, said(game, proposal)))
    return answer.yes, answer.reason


def inward_moves(game, power):
    steps = game.variant.favor_map.steps
    spaces = game.position.embassies_held_by(power)
    return [Move(at, max(sorted(steps[at]), key=lambda to: to.favor)) for at in spaces]


def test_it_accepts_a_support_and_refuses_to_give_up_favor(game):
    assert reply(game, HELP)[0]
    falls = [Move(at, Space.perimeter(at.slice)) for at in game.position.embassies_held_by("YU") if at.favor == 1]
    assert falls and not reply(game, Proposal({"YU": falls[:3]}))[0]


@pytest.mark.parametrize(
    "proposal", [Proposal(against="UK"), Proposal(empty=["Hun"]), Proposal({"PO": [Build("A", "War")]})]
)
def test_in_winter_it_bargains_over_nothing_else(game, proposal):
    assert reply(game, proposal) == (False, "In Winter I bargain only over embassies: their moves, holds and supports.")


def test_it_neither_promises_nor_orders_more_moves_than_the_limit(game):
    moves = inward_moves(game, "YU")
    assert reply(game, Proposal({"YU": moves[:4]})) == (
        False,
        f"I cannot do all that it asks with the embassy on {moves[3].at}.",
    )
    plan = Duties(game.situation, "YU", [Deal("PO", Proposal({"YU": moves[-1:]}))]).honoured(moves[:3])
    assert [order for order in plan if isinstance(order, Move)] == [*moves[:2], moves[-1]]


@pytest.mark.parametrize("bot", [QUICK, FaithfulStrategist()])
def test_it_keeps_its_word(game, bot):
    press = said(game, HELP, True)
    for power in ("PO", "YU"):
        assert not any(line.fault for line in order_for(game, power, bot, 0, press).lines)
    game.judge()
    assert N1R in game.position.embassies_held_by("YU")
    for one, other in (("PO", "YU"), ("YU", "PO")):
        assert [each.verdict for each in conduct(view_for(game, one, 0, press), other)] == [Verdict.KEPT]


def test_a_withheld_support_is_a_breach_and_another_embassy_in_the_perimeter_is_not_blamed(game):
    press = said(game, HELP, True)
    game.submit("E N0z - N1r", "YU")
    game.submit("E N1q - N2n", "PO")
    game.judge()
    game = Game.from_json(game.to_json())
    view = view_for(game, "YU", 0, press)
    told = reproach(view, reputation(view, "PO"))
    assert "Your order was: Embassy on N1q moves to N2n. You had promised: Embassy on N1q supports" in told
    assert reputation(view_for(game, "PO", 0, press), "YU").is_trusted


@pytest.mark.slow
def test_a_table_of_bargainers_strikes_deals_in_winter_and_keeps_them(game):
    press = []
    play(game, dict.fromkeys(game.variant.players, QUICK), 1, press=press)
    deals = [each for each in press if each.accepted]
    assert deals and all(each.phase.is_winter for each in press)
    for deal in deals:
        assert any(isinstance(order, Support) for part in deal.proposal.orders.values() for order in part)
        assert reputation(view_for(game, deal.sender, 0, press), deal.to).last_breach is None
        assert reputation(view_for(game, deal.to, 0, press), deal.sender).last_breach is None
