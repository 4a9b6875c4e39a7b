"""Nothing that a bot says to one power gives away what it has agreed with another."""

import math
import random

import pytest

from raspad import Game
from raspad.bots import Bargainer, Exchange, Proposal, Searcher, Strategist, view_for
from raspad.bots.bargaining import answers
from raspad.bots.bargaining.duties import Deal, Duties
from raspad.bots.bargaining.terms import contact, reach
from raspad.bots.simulation import play
from raspad.model.orders import Hold, Move

BOT = Bargainer(Searcher(10))
SEEDS = range(8)


def random_proposal(sit, power, parties, chance):
    unit = chance.choice(sorted(sit.forces(power))[:2])  # few units, so that proposals often clash
    move = Move(unit.province, chance.choice(sorted(sit.board.steps[unit.kind][unit.location])))
    return chance.choice(
        [
            Proposal({power: [move]}),
            Proposal({power: [Hold(unit.province)]}),
            Proposal(empty=chance.sample(sorted(reach(sit, power)), 2)),
            Proposal(against=chance.choice([other for other in sit.survivors() if other not in parties])),
        ]
    )


def table(seed):
    """A game, a bot, its closest neighbour, and secret deals and open offers between the bot and a third power."""
    chance, game = random.Random(seed), Game.new("classic")
    play(game, dict.fromkeys(game.variant.players, Strategist()), 1, seed)
    sit = game.situation
    power = chance.choice(sit.survivors())
    others = [other for other in sit.survivors() if other != power]
    neighbour, third, *_ = sorted(others, key=lambda other: -contact(sit, power, other))
    secrets = []
    for ends, accepted in [((third, power), True), ((power, third), chance.choice([True, None]))]:
        proposal = random_proposal(sit, power, ends, chance)
        if can_keep(sit, power, secrets, Deal(third, proposal)):
            secrets.append(Exchange(sit.phase, *ends, proposal, accepted))
    return game, power, neighbour, secrets, chance


def can_keep(sit, power, secrets, deal):
    return not Duties(sit, power, [*(Deal(each.other(power), each.proposal) for each in secrets), deal]).clashes


def reply(game, power, press):
    (answer,) = BOT.talk(view_for(game, power, 0, press))
    return answer.yes, answer.reason


@pytest.mark.slow
def test_an_answer_is_one_that_it_would_give_with_no_secret_deal(monkeypatch):
    clashes = 0
    for seed in SEEDS:
        game, power, neighbour, secrets, chance = table(seed)
        for _ in range(4):
            proposal = random_proposal(game.situation, power, (power, neighbour), chance)
            asked = Exchange(game.position.phase, neighbour, power, proposal)
            with monkeypatch.context() as patch:
                if not can_keep(game.situation, power, secrets, Deal(neighbour, proposal)):
                    clashes += 1
                    patch.setattr(answers, "goodwill", lambda *_: -math.inf)  # it refuses on the merits alone
                with_no_deal = reply(game, power, [asked])
            assert reply(game, power, [*secrets, asked]) == with_no_deal, seed
    assert clashes >= 5


@pytest.mark.parametrize("seed", SEEDS)
def test_an_offer_is_the_one_that_it_would_make_with_no_secret_deal(seed):
    game, power, neighbour, secrets, _ = table(seed)
    with_no_deal = BOT.talk(view_for(game, power, seed, [], [neighbour]))
    keepable = [each for each in with_no_deal if can_keep(game.situation, power, secrets, Deal(*each))]
    assert BOT.talk(view_for(game, power, seed, secrets, [neighbour])) == keepable


@pytest.mark.slow
def test_an_offer_to_one_power_does_not_shape_the_offer_to_the_next():
    pairs = 0
    for seed in SEEDS:
        game, power, *_ = table(seed)
        offers = BOT.talk(view_for(game, power, seed, [], [each for each in game.variant.players if each != power]))
        for offer in offers:
            assert BOT.talk(view_for(game, power, seed, [], [offer.to])) == [offer]
        pairs += len(offers) == 2
    assert pairs
