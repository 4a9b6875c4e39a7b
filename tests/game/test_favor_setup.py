import pytest

from raspad import Game, PositionError

POLAND = ["N1q", "U2m", "I1s", "B1r", "R1q"]  # its usual spaces, but for R1p


@pytest.mark.parametrize(
    "setup",
    [{"PO": POLAND}, {"poland": POLAND}, "Power,NATO,US\nPoland (Ann),n1q,u2m,i1s,b1r,r1q  # was R1p\n"],
)
def test_a_power_that_is_left_out_keeps_its_spaces(setup):
    usual = Game.new().position.to_dict()["embassies"]
    position = Game.new(favor=setup).position
    assert position.to_dict()["embassies"] == {**usual, "PO": sorted(POLAND)}
    with pytest.raises(TypeError, match="read-only"):
        position.embassies.clear()


@pytest.mark.parametrize(
    ("setup", "reason"),
    [
        ({"Poland": []}, "no embassy there"),
        ({"PO": POLAND, "Poland": POLAND}, "lists PO twice"),
        ("PO N1r U2m I1s B1r R1p", "two embassies on N1r"),
        ("title\nPO N1q U2m", "line 2 of the Favor setup"),
    ],
)
def test_a_faulty_setup(setup, reason):
    with pytest.raises(PositionError, match=reason):
        Game.new(favor=setup)
