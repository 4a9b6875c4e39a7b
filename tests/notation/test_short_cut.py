"""The canonical short cut reads a line as the lenient reader would."""

import pytest

from raspad import Game
from raspad.bots import RandomBot, order_for
from raspad.notation.canonical.read import line_cache


def meaning(game, text, power):
    return [(line.order, line.points, line.fault, line.notes) for line in game.check(text, power).lines]


@pytest.mark.parametrize("variant", ["dissolution", "classic"])
def test_it_takes_what_the_judge_writes_and_reads_it_as_the_lenient_reader_does(variant):
    game = Game.new(variant)
    cache, compared = line_cache(game.variant), []
    for _ in range(9):
        for power in game.awaited:
            for text in order_for(game, power, RandomBot(), seed=1).orders:
                if cache[text]:
                    assert cache[f"{text} "] is None
                    assert meaning(game, text, power) == meaning(game, f"{text} ", power)
                    compared.append(cache[text].order)
        game.judge()
    assert len(compared) > 100
    assert any(getattr(order, "owner", None) for order in compared) == (variant == "dissolution")


@pytest.mark.parametrize(
    "text", ["A War S PO Gda - Poz", "E N1q S PO N1r", "E N1q S XX N0z - N1r", "E N1q C PO N0z - N1r"]
)
def test_it_leaves_any_other_owner_to_the_lenient_reader(text):
    assert line_cache(Game.new().variant)[text] is None
