import pytest

from raspad import Game, RaspadError
from raspad.advice.facts import facts_about

WINTER = {"phase": "W1992A", "units": {}, "centers": {"PO": ["Gda", "War", "Pra", "Aus"], "UK": ["Kyv"]}}
RETREATS = {"phase": "S1992R", "units": {"UK": ["A War"]}, "dislodged": {"PO": {"A War": ["Lvi"]}}}


def game_at(position, variant="dissolution"):
    return Game.new(variant, {**Game.new(variant).position.to_dict(), **position})


def told(game, place, reader):
    facts = [fact for card in facts_about(game.situation, place, reader) for fact in card.facts]
    return "\n".join(f"{fact.label}: {' '.join([fact.words, *fact.places]).strip()}" for fact in facts) + "\n"


@pytest.mark.parametrize(
    ("position", "place", "reader", "words"),
    [
        ({}, "Riy", None, "Supply centre: Yes, worth 2 VP\nOwner: Saudi Arabia; a home centre of Saudi Arabia"),
        ({}, "Irq", None, "Oil: Owning any oil adds 1 DP"),
        ({}, "Asw", None, "Neighbours: Cai Khm Red Sue WDe\n"),
        ({}, "Asw", None, "Permission: None is needed"),
        ({}, "Irq", None, "unless NATO or the US supports or convoys it. Near enough to support: W Inc and F Kuw\n"),
        ({"units": {}}, "Irq", None, "No such unit is near enough"),
        ({}, "Ast", "PO", "It belongs to Russia. Your Favor of 1 lets your units stand here"),
        ({}, "Ast", "RO", "a unit of yours here would be destroyed"),
        ({}, "Pra", "PO", "if it were yours and empty, but Prague is not yours"),
        ({}, "War", "PO", "if it were empty, but Warsaw is occupied"),
        ({}, "Pra", None, "Builds: Open to Poland, when"),
        (WINTER, "Gda", "PO", "You can build here in a Winter when you have a build: army or fleet\n"),
        (WINTER, "Aus", "PO", "You could not build here"),
        ({**WINTER, "built": {"PO": ["Pra"]}}, "Aus", "PO", "You can build here"),
        ({"units": {"US": ["F Dmm"]}}, "Dmm", None, "Blocked: Its VP do not count while F Dmm"),
        ({}, "Pra", "PO", "Votes: Every player may vote for its order. You can put up to 2 DP"),
        ({}, "Pra", None, "With no votes: Army in Prague supports the army in Bratislava"),
        ({}, "Pra", None, "sortie against Aus EGe Poz Ram War\n"),  # not its partner in Bra
        ({}, "Kra", "PO", "except Ethiopia and Romania. You can put up to 1 DP"),
        ({}, "Kra", "RO", "except Ethiopia and Romania\n"),
        ({}, "Kra", None, "Disabling: It is never dislodged"),
        ({}, "Asw", None, "Convoys: It can carry an army over land or sea"),
        ({"units": {"RO": ["A Ast"]}}, "Ast", None, "Retaliation: Its power has no Favor with Russia"),
        (RETREATS, "War", None, "Dislodged: It must disband, or retreat to Lvi\n"),
        ({}, "N1q", None, "Poland may spend up to 1 DP a turn on the units of NATO"),
        ({}, "N1q", None, "Poland attack Yugoslavia. They may help Egypt, Pakistan and Saudi Arabia attack Poland"),
        ({}, "N1q", None, "3 of this power's embassies may move. This one can go to N0z N1p N1r N2n N2o\n"),
        ({"kicked": {"PO": ["R"]}}, "N1q", None, "2 of this power's embassies may move"),
        ({"kicked": {"PO": ["N"]}}, "N1q", None, "it cannot move or support: it was kicked this year"),
        ({}, "N0z", None, "The units of Yugoslavia are destroyed in the territory of NATO"),
        ({}, "N2n", "PO", "It may try to move here from N1q"),
        ({}, "N5a", "PO", "It cannot move here: N1q does not touch N5a"),
    ],
)
def test_a_place_is_explained(position, place, reader, words):
    assert words in told(game_at(position), place, reader)


def test_deception_is_not_claimed_for_the_navy_nor_permission_where_nothing_can_be_dislodged():
    game = Game.new("dissolution")
    assert "Votes:" in told(game, "Kuw", "PO") and "Deception" not in told(game, "Kuw", "PO")
    assert "Permission" not in told(game, "Kra", "PO")


@pytest.mark.parametrize("variant", ["dissolution", "classic"])
def test_every_place_has_an_answer_that_leads_only_to_other_places(variant):
    sit = Game.new(variant).situation
    places = {*sit.board.provinces, *(sit.variant.favor_map.spaces if sit.variant.favor_map else ())}
    for place in places:
        for reader in (None, sit.variant.players[0]):
            for card in facts_about(sit, place, reader):
                assert card.facts
                assert {to.partition("/")[0] for fact in card.facts for to in fact.places} <= places


def test_classic_hears_nothing_of_dissolution():
    sit = Game.new("classic").situation
    said = repr([facts_about(sit, place, sit.variant.players[0]) for place in sit.board.provinces])
    assert "is not one of your home centres" in said
    assert not [word for word in ("§", "VP", "DP", "Favor", "Permission", "wing", "ortie") if word in said]


@pytest.mark.parametrize(("variant", "place"), [("dissolution", "N9x"), ("dissolution", ""), ("classic", "N1q")])
def test_an_unknown_place_is_refused(variant, place):
    with pytest.raises(RaspadError, match="there is no place called"):
        facts_about(Game.new(variant).situation, place)
