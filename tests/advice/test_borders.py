"""What a player is told of a border that the GM has removed."""

from raspad import Game


def test_a_removed_border_is_named_and_is_no_doubt_for_the_gm():
    game = Game.new(corrections="remove War-Blr")
    told = str(game.submit("A War - Blr", "PO"))
    assert "The GM removed the border between Warsaw and Belarus" in " ".join(told.split())
    assert "add border" not in told
    game.judge()
    assert game.border_doubts("S1992M") == []
