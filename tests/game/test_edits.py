import random

import pytest

from raspad import Game, RaspadError
from tests.support.dense import crowded_game, submissions, submit_all


def retreats(game):
    return game.position.to_dict()["dislodged"]["PO"]["A War"]


def test_an_edit_works_retreat_options_out_afresh():
    game = Game.new(position={"units": {"PO": ["A War"], "UK": ["A Lvi", "A Blr"], "RO": ["A Aus", "A Hun"]}})
    game.submit("UK:\nA Lvi - War\nA Blr S Lvi - War\nRO:\nA Aus - Bra\nA Hun - Bra\nPO:\nAll hold")
    game.judge()
    game.edit("add RO A Poz", "add border War Cri")
    assert retreats(game) == ["Cri", "Gda", "Ols", "Pra"]
    game.edit("remove Poz", "remove border Gda War")
    assert retreats(game) == ["Cri", "Ols", "Poz", "Pra"]
    assert game.edit(*(f"add RO A {at}" for at in retreats(game))).endswith("A War now has nowhere to retreat.")
    assert game.awaited == []
    assert game.judge().to_dict()["orders"][0]["why"] == "Disbanded: it had nowhere to retreat"


def test_an_edit_says_what_it_does_to_embassies():
    game = Game.new()
    assert game.edit("owner War UK", "owner Gda UK").endswith("Poland has no centre left, and loses its embassies.")
    assert game.edit("owner War PO").endswith("Poland has a centre again, and embassies on N0z, U0z, I0z, B0z, R0z.")


def test_corrections_may_be_text_or_a_list():
    for given in ("add Inc-Tbz\nremove Gda-War", ["add Inc-Tbz", "remove Gda-War"]):
        assert Game.new(corrections=given).variant.corrections == ("add Inc-Tbz army", "remove Gda-War")


@pytest.mark.parametrize("variant", ["dissolution", "classic"])
def test_an_idle_edit_leaves_the_judges_retreat_options(variant):
    compared = 0
    for seed in range(25):
        game = crowded_game(seed, variant)
        submit_all(game, submissions(game, random.Random(seed)))
        game.judge()
        before = game.position.dislodged
        center, owner = min(game.position.centers.items())
        if before:
            game.edit(f"owner {center} {owner}")
            assert game.position.dislodged == before
            compared += len(before)
    assert compared > 10


def test_an_exile_that_takes_a_centre_gets_embassies_again():
    game = Game.new(position={"phase": "F1992M"})
    game.edit("owner Gda none", "owner War none")
    assert "PO" not in game.position.embassies
    game.judge()
    assert game.position.to_dict()["embassies"]["PO"] == ["B0z", "I0z", "N0z", "R0z", "U0z"]


def test_one_person_left_wins_and_nobody_left_is_no_draw():
    centers = {"England": ["Lon"], "France": ["Bre", "Par"]}
    position = {"phase": "S1916M", "centers": centers, "units": {"England": ["F Lon"], "France": ["A Par"]}}
    game = Game.new("classic", position, rules={"players": 2})
    game.end()
    assert game.outcome == {"winner": "France", "allies": ["England"]}
    with pytest.raises(RaspadError, match="nobody survives"):
        Game.new(position={"centers": {}}).end()


def test_a_word_for_water_that_begins_a_name_is_not_part_of_the_name_before():
    assert "removed the border Mar-" in Game.new("classic").edit("remove border Mar Gulf of Lyon")
