import pytest

from raspad import Game
from raspad.bots import RandomBot, Searcher, Strategist, order_for
from raspad.judge.votes.budget import pay

QUICK = Searcher(effort=40)


@pytest.mark.parametrize(
    ("variant", "rules"),
    [
        ("dissolution", {}),
        ("dissolution-1", {}),
        ("classic", {}),
        ("classic", {"players": 2}),
        ("classic", {"players": 5}),
        ("armed-neutrals", {}),
    ],
)
def test_every_order_is_legal_and_every_vote_counts(variant, rules):
    game = Game.new(variant, rules=rules, seed=1)
    while len(game.history) < 12 and not game.outcome:
        for number, power in enumerate(game.awaited, start=len(game.history)):
            if number % 4:
                order_for(game, power, Strategist() if number % 2 else RandomBot(), 1)
                continue
            back = order_for(game, power, QUICK, 1)
            assert back.kept and not any(line.fault for line in back.lines), back
            ballots = pay(game.situation, power, back.lines)
            assert all(ballot.counted == ballot.line.points for ballot in ballots), back
        game.judge()
