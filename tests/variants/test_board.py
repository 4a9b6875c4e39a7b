import csv

import pytest

from raspad.model.favor_map import FavorMap
from raspad.variants import load_variant
from tests.support.files import outside

VARIANT = load_variant("dissolution")
EDITIONS = {"v2.1": "dissolution", "v1": "dissolution-1"}


def table(name):
    with outside(f"boards/{name}").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_board_agrees_with_every_statement_in_its_rulebook(edition):
    board = load_variant(EDITIONS[edition]).board
    rows = [row for row in table("evidence.tsv") if row["edition"] == edition]
    assert len(rows) > 200
    for row in rows:
        steps = board.touch[{"army": "A", "fleet": "F", "any": "W"}[row["for"]]]
        found = (
            bool(board.provinces[row["a"]].berths("F")) if row["b"] == "@coast" else row["b"] in steps.get(row["a"], ())
        )
        assert found == (row["adjacent"] == "yes"), row


def test_each_border_keeps_its_basis():
    given = {(r["a"], r["b"], r["basis"], bool(r["crossing"])) for r in table("dissolution-2.1/borders.tsv")}
    assert {(b.a, b.b, b.basis, b.crossing) for b in VARIANT.board.borders} == given


def test_the_totals_of_section_1_4():
    values = list(VARIANT.board.vp.values())
    assert (len(VARIANT.board.provinces), values.count(1), values.count(2), sum(values)) == (122, 39, 18, 75)
    assert set(VARIANT.minor_units) == set(VARIANT.board.vp) - set(VARIANT.opening.centers)
    assert VARIANT.board.oil == {"Akt", "Aze", "Ben", "Dmm", "Irq", "Riy", "Shi", "UAE"}


def test_the_list_of_section_11_6_6():
    near = VARIANT.board.neighbours
    hard = set()
    for power in VARIANT.nuclear:
        units = {label[2:] for label in power.units}
        watched = {other for at in power.territory for other in near[at] | {at}} - VARIANT.board.seas
        hard |= {at for at in watched if at not in units and near[at].isdisjoint(units)}
    assert hard == {"Akt", "Cre", "Fin", "Gda", "Kch", "Pes", "Poz"}


@pytest.mark.parametrize(
    ("lean", "diagonal", "absent"), [("default", "N1u U2o", "N2j U1p"), ("mirrored", "N2j U1p", "N1u U2o")]
)
def test_the_favor_map(lean, diagonal, absent):
    honeycomb = FavorMap.of("NUIBR", lean)
    assert len(honeycomb.steps) == 5 * 21
    assert honeycomb.steps["N2m"] == {"N2n", "N2k", "N1r", "N1s", "N3g", "N3h"}
    assert honeycomb.steps["R0z"] == {f"R1{letter}" for letter in "pqrstu"}
    assert "U1p" in honeycomb.touch["N1u"] and "U1p" not in honeycomb.steps["N1u"]
    assert diagonal[4:] in honeycomb.touch[diagonal[:3]] and absent[4:] not in honeycomb.touch[absent[:3]]
    assert not any(other[0] == "N" for space in honeycomb.touch if space[0] == "R" for other in honeycomb.touch[space])
