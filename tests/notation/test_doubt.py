"""A wrong order never stands in a read-back that is ok, and harmless text costs no error."""

import json

import pytest

from raspad import Game
from tests.support.files import outside

SPRING = {}
RETREATS = {
    "phase": "F1992R",
    "units": {"PO": ["A War"], "UK": ["A Blr"]},
    "dislodged": {"PO": {"A Blr": ["Len", "Lvi", "Ols"]}},
}
WINTER = {"phase": "W1992A", "units": {"EG": ["A Cai", "A Sue", "F Alx", "W Asw"]}}


def check(text, position=SPRING, power="PO"):
    return Game.new("dissolution", position).check(text, power)


@pytest.mark.parametrize("name", ["misread.jsonl", "texts.jsonl"])
def test_the_outside_samples(name):
    rows = [json.loads(line) for line in outside(name).read_text(encoding="utf-8").splitlines()]
    assert len(rows) > 20
    for row in rows:
        back = Game.new(row["variant"], row["position"] or {}).check(row["text"], row["power"])
        assert row["must"] == "read or question" or back.ok == (row["must"] == "read"), back
        if back.ok or (name == "misread.jsonl" and row["must"] == "question"):
            assert sorted(back.orders) == sorted(row["orders"]), back
        else:
            assert set(back.orders) <= set(row["orders"]), back


@pytest.mark.parametrize(
    "governor",
    [
        "If Ukraine is silent:",
        "if he NMRs",
        "If Kyiv moves, then",
        "Should the talks fail:",
        "Should the talks fail",
        "In case of betrayal",
        "Unless I write again,",
        "Provided that Romania signs:",
        "Otherwise",
        "Next turn",
        "Autumn plans",
        "Here is what I would do without the treaty",
        "For the autumn:",
        "Fall:",
        "## Plan B",
        "**Backup orders**",
        "Alternatively...",
        "What I told Ukraine:",
        "On an NMR by Ukraine:",
        "Worst comes to worst:",
        "Do not submit the following.",
        "PRESS",
        "Press to Ukraine:",
        "Message to Ukraine",
    ],
)
@pytest.mark.parametrize("under", ["A War - Lvi", "Gdansk to Olsztyn", "2: A Aus H"])
def test_what_a_line_governs_is_held_back(governor, under):
    back = check(f"A Gda H\n{governor}\n{under}")
    assert (back.orders, back.ok) == (["A Gda H"], False), back


@pytest.mark.parametrize(
    "text",
    [
        "A War - Lvi (provided he signs)",
        "A War - Lvi as long as he signs",
        "A War - Lvi: only if he signs the treaty",
        "A War - Lvi (next turn)",
        "Next year: A War - Lvi",
        "Option 2: A War - Lvi",
        "Maybe later, A War - Lvi",
        "I think I will send Warsaw over to Lviv after all.",
        "Warsaw digs in",
        "Given that the deal is off, A War - Lvi",
        "where Warsaw is off to",
        "I want Austria to hold",
        "what about Warsaw then?",
        "Leave Warsaw where it is.",
        "my other army should stay home",
        "Put both of my points behind Austria holding.",
        "(War - Lvi)",
        "Warsaw to Lviv: we wish you well",
        "Disband A War",
        "cancel War",
        "change War - Pra to Lvi",
        "A War H (dislodged, retreats to Lvi)",
    ],
)
def test_text_that_may_bear_on_an_order_is_questioned(text):
    back = check(f"A Gda H\n{text}")
    assert (back.orders, back.ok) == (["A Gda H"], False), back


@pytest.mark.parametrize(
    "text", ["1. War - Blr\n2. War - Lvi", "War - Blr\nhmm, tricky one\nWar - Lvi", "War - Blr\nor\nWar - Lvi"]
)
def test_a_second_order_that_may_be_no_correction_is_questioned(text):
    back = check(text)
    assert (back.orders, back.ok) == (["A War - Blr"], False), back


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("under", ["but only if Ukraine agrees", "(unless Lviv is held)", "Scratch that.", "or Prague"])
def test_a_line_under_the_orders_that_may_bear_on_them_is_questioned(gap, under):
    assert [question.text for question in check(f"A War - Lvi{gap}{under}").questions] == [under]


def test_an_unknown_line_holds_back_the_orders_under_it_as_far_as_a_gap():
    back = check("if he agrees then\n\nA War - Lvi\n\nA Gda H")
    assert back.orders == ["A Gda H"]
    assert [(each.readings, each.as_written) for each in back.questions] == [([], True), (["A War - Lvi"], True)]


@pytest.mark.parametrize(
    "text",
    [
        "A Gda S A War\n- Poz",
        "A Gda S A War\nPoznan",
        "A Gda S A War\n\nto Poznan",
        "A Gda supports\nA War - Poz",
        "1. A Gda S A War\nto Poznan",
    ],
)
def test_lines_that_could_stand_alone_or_have_list_marks_are_not_joined(text):
    back = check(text)
    assert back.questions and "A Gda S A War - Poz" not in back.orders


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("Gdansk supports Warsaw\ninto Poznan, War - Poz", "A Gda S A War - Poz; A War - Poz"),
        ("A Gda\nS A War - Poz", "A Gda S A War - Poz"),
        ("A Gda S A War -\nPoz", "A Gda S A War - Poz"),
        ("A Aus H\n(2 DP)", "2: A Aus H"),
        ("A Aus H\n2 DP", "2: A Aus H"),
        ("Poland (Ola)\nLet's go with these:\nA War H\ncheers\nola", "A War H"),
        ("# Autumn 1992\nA War H\n~Ola", "A War H"),
        ("2: A Aus S A War\nto Prague", "2: A Aus S A War - Pra"),
        ("A Gda S A War\n- Ben", "A Gda S A War"),
        ("- A Gda S A War\n- A War H", "A Gda S A War; A War H"),
        ("War - Pra SUCCEEDS Gda H FAILS", "A War - Pra; A Gda H"),
        ("War - Pra (bounced) Gda - Poz (ok)", "A War - Pra; A Gda - Poz"),
        ("[A War - Pra] standoff, <Gda - Poz>", "A War - Pra; A Gda - Poz"),
        ("A War - Pra\n(Gda holds)", "A War - Pra; A Gda H"),
        ("Poland moved A War - Pra; A Gda held", "A War - Pra; A Gda H"),
        ("Gda supported War - War", "A Gda S A War"),
        ("Busy week, more later.\n\nA War H", "A War H"),
        ("A War - Lvi # if he signs", "A War - Lvi"),
        ('["A WAR - PRA", "A GDA H"]', "A War - Pra; A Gda H"),
        ('{"power": "Poland", "orders": ["A WAR - PRA", "A GDA H"]}', "A War - Pra; A Gda H"),
        ("!order\nA War - Pra", "A War - Pra"),
        ("Warsaw attacks on Prague", "A War - Pra"),
        ("Gda supports War attack on Poz", "A Gda S A War - Poz"),
        (
            "| Unit | Order | Target |\n|---|---|---|\n| A War | Hold | - |\n| A Gda | Support | War |",
            "A War H; A Gda S A War",
        ),
        ("change Gda to hold\nmake that War - Lvi", "A Gda H; A War - Lvi"),
        ("Gda holds instead", "A Gda H"),
        ("A War H\nPress: Warsaw to Prague: greetings", "A War H"),
    ],
)
def test_orders_however_they_are_set_out(text, orders):
    back = check(text)
    assert ("; ".join(back.orders), back.ok) == (orders, True), back


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("Keep: A Cai, F Alx\nRemove A Sue", "Disband A Sue"),
        ("Keep:\nA Cai\nF Alx\nDisband:\nA Sue", "Disband A Sue"),
        ("A Cai\nF Alx H\nA Sue disband\nW Asw", "Disband A Sue"),
        ("Disband A Sue, F Alx", "Disband A Sue; Disband F Alx"),
        ("Disband A Sue\nKeep A Cai and F Alx", "Disband A Sue"),
        ("Egypt removed A Sue", "Disband A Sue"),
        ("Remove A Sue, keep A Cai", "Disband A Sue"),
        ("Keeping Cai and Alx. Remove A Sue", "Disband A Sue"),
    ],
)
def test_a_unit_that_is_only_listed_is_not_disbanded(text, orders):
    back = check(text, WINTER, "EG")
    assert ("; ".join(map(back.written, back.kept["EG"])), back.ok) == (orders, True), back


def test_a_bare_list_with_disbands_due_is_questioned():
    back = Game.new("classic", {"phase": "W1901A", "units": {"Italy": ["A Rom", "A Ven", "F Nap", "A Tus"]}}).check(
        "A Rom\nA Ven", "Italy"
    )
    assert (back.orders, back.ok) == ([], False)


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("Build armies in Warsaw and Gdansk", "Build A War; Build A Gda"),
        ("place fleet Gdansk\nbuild Warsaw army", "Build F Gda; Build A War"),
        ("2 unused builds waived.", "Waive; Waive"),
        ("NATO to N2n", "E N1q - N2n"),
        ("E N1q - N5a, else N2n", "E N1q - N2n"),
        ("1. E N1q - N2n\n2. E N1q H", "E N1q - N2n"),
        ("E N1q - N2n\notherwise E N1q H", "E N1q - N2n"),
    ],
)
def test_winter_wordings(text, orders):
    back = check(text, WINTER)
    assert ("; ".join(back.orders), back.ok) == (orders, True), back


@pytest.mark.parametrize(
    "text",
    [
        "A Blr: Lvi, Ols, disband",
        "Blr: Mos > Lvi > Ols",
        "A Blr R Lvi or Ols",
        "Blr - Lvi, else Ols, otherwise disband",
        "A Blr R Lvi\nelse A Blr R Ols",
        "A Blr R Lvi\nIf that is not possible, Ols",
        "A Blr R Lvi\nOtherwise:\nA Blr R Ols",
        "a) Blr - Lvi\nb) Blr - Ols",
        "2. Blr - Ols\n1. Blr - Lvi",
        "1: Blr - Lvi\n2: Blr - Ols",
        "1. Blr - Lvi 2. Blr - Ols 3. Blr disband",
        "First choice: Blr - Lvi\nSecond choice: Blr - Ols",
        "A Blr:\n1. Lvi\n2. Ols\n3. disband",
        "Retreats (in order of preference)\nA Blr R Lvi\nA Blr R Ols",
        "In order of preference:\nA Blr R Lvi\nA Blr R Ols",
        "Retreat to Lviv, or else Olsztyn",
        "Belarus retreated to Lviv",
    ],
)
def test_the_first_legal_retreat_is_taken(text):
    back = check(text, RETREATS)
    assert (back.orders, back.ok) == (["A Blr R Lvi"], True), back


@pytest.mark.parametrize(
    ("text", "ahead"),
    [
        ("Retreats:\nA War: Lvi, Ols, disband", 3),
        ("If dislodged:\nWar: Lvi > Ols\nGda - Poz", 3),
        ("Spring 1992 retreats\n\n1. War - Lvi\n2. War - Ols", 2),
        ("Retreat: War - Lvi", 1),
        ("A War R Lvi or Ols", 2),
        ("If Warsaw is dislodged, retreat to Lviv", 1),
        ("Winter 1992:\nBuild A War\nDisband A Gda\nWaive\nE N1q - N2n", 4),
        ("Builds:\nA War\nF Gda", 2),
        ("Disbands: A Gda, A War", 2),
        ("E N1q - N2n\nBuild F Gda", 2),
    ],
)
def test_orders_for_later_leave_the_moves_alone(text, ahead):
    back = check(f"A War - Blr\nA Gda H\n{text}\n\n2: A Aus H")
    assert (back.orders, back.ok) == (["A War - Blr", "A Gda H", "2: A Aus H"], True), back
    assert len([line for line in back.lines if line.ranked_for and not line.fault]) == ahead, back


def test_a_list_ends_at_a_gap_and_without_one_a_move_is_in_doubt():
    assert check("Retreats:\nA War: Lvi\n\nA Gda - Poz").orders == ["A Gda - Poz"]
    for text in ("Retreats:\nA War: Lvi\nA Gda - Poz", "Winter:\nBuild A War\nA Gda - Poz"):
        back = check(text)
        assert (back.orders, back.ok) == ([], False)


def test_a_heading_that_is_as_near_to_two_powers_is_questioned():
    back = Game.new().check("Ukraine:\nA Kyv H\nPro:\n2: A Aus H")
    assert back.orders == ["A Kyv H"] and "Poland or Romania" in str(back)


@pytest.mark.parametrize("half", ["Take Prague", "(Prague)", "(Belarus)", "in its move to Prague", "A War - Pra?"])
def test_half_an_order_is_questioned(half):
    assert not check(f"A War H\nGda supports War\n{half}").ok


@pytest.mark.parametrize(
    "text",
    [
        "If it's not too late, here are my orders:\nWar - Pra\nGda H",
        "War - Pra\nGda H\n\nThis email is confidential. If you are not the intended recipient, tell us.",
        "War - Pra\nGda H\nRetreat prefs: Gda - Poz",
        "Attack Prague with Warsaw\nGda H",
        "orders = ['A War - Pra', 'A Gda H']",
        "| Unit | Order |\n|---|---|\n| A War | - Pra |\n| A Gda | Hold |",
        "Unit,Order,Target\nWar,Move,Pra\nGda,Hold,",
    ],
)
def test_courtesies_and_layouts_cost_no_error(text):
    back = check(text)
    assert (back.orders, back.ok) == (["A War - Pra", "A Gda H"], True), back


def test_retreats_may_be_ranked_by_a_line_under_them():
    back = check("Blr - Lvi\nBlr - Ols\n(in that order)", RETREATS)
    assert (back.orders, back.ok) == (["A Blr R Lvi"], True), back


def test_the_judge_says_whether_a_listed_unit_may_have_to_go():
    """Egypt has four centres, but their VP allow only three units."""
    assert not check("A Sue", WINTER, "EG").ok
    for text in ("A Cai\nDisband A Sue", "Keeping: A Cai\nRemoving: A Sue"):
        back = check(text, WINTER, "EG")
        assert (back.orders, back.ok) == (["Disband A Sue"], True), back


def test_a_bare_unit_in_a_classic_winter():
    def austria(text, *units):
        return Game.new("classic", {"phase": "W1901A", "units": {"Austria": list(units)}}).check(text, "Austria")

    owing = austria("A Bud", "A Bud", "A Gal", "A Boh", "F Adr")
    assert not owing.ok
    assert "Write 'Disband'" in str(owing)
    building = austria("A Vie", "A Bud")
    assert (building.orders, building.ok) == (["Build A Vie"], True)


@pytest.mark.parametrize(
    "text", ["War - Pra rather than War - Blr", "DP: Aus H 2, Hun H 1", "I would like to be in Prague"]
)
def test_one_yes_settles_no_question_whose_answer_is_not_obvious(text):
    questions = check(text).questions
    assert questions and not any(question.as_written for question in questions)


@pytest.mark.parametrize("rest", [", others unchanged", "\nEverything else as before", "\nkeep the rest"])
def test_the_rest_may_be_said_to_stay(rest):
    game = Game.new()
    game.submit("A War - Blr\nA Gda - Ols", "PO")
    back = game.submit(f"War - Pra{rest}", "PO")
    assert (back.orders, back.ok) == (["A War - Pra", "A Gda - Ols"], True), back


def test_points_after_a_comma_may_open_the_next_vote():
    back = check("Bonjour,\ngda holds, 2dp on aus s war-pra\nWell played Ukraine\nHave a good weekend!")
    assert (back.orders, back.ok) == (["A Gda H", "2: A Aus S A War - Pra"], True), back
