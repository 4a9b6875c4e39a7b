"""A study's figures and findings, from made-up games."""

import pickle
import random

import pytest

from raspad import Game
from raspad.bots.simulation.differences import Figure, Measure, PairedDifferences, real_among
from raspad.bots.simulation.estimates import binomial_p, t_95, t_p
from raspad.bots.simulation.facts import Capture, Elimination, Ending, GameFacts
from raspad.bots.simulation.faults import Faults
from raspad.study import StudyBuilder

START = Game.new("classic")
HOMES = {power: len(START.variant.powers[power].homes) for power in START.variant.players}
NEUTRALS = sorted(set(START.variant.board.vp) - set(START.position.centers))


def facts(number, taken, winner=None, years=2, **more):
    """Make up a game in which these neutral centres are taken in the first year."""
    vp = {power: homes + list(taken.values()).count(power) for power, homes in HOMES.items()}
    return GameFacts(
        ending=Ending(winner, years, vp, None, number=number),
        first_year=1901,
        vp={power: [HOMES[power]] + [vp[power]] * years for power in vp},
        captures=[Capture(1901, center, power, None) for center, power in taken.items()],
        fought={},
        entered=[],
        occupied=[at for at in START.variant.board.provinces if at != "Syr"],
        eliminations=[],
        favor={},
        kicks=[],
        votes={},
        faults={"field": Faults.none()},
    )._replace(**more)


def by_chance(number, dice):
    taken = {center: dice.choice(list(HOMES)) for center in NEUTRALS}
    return facts(number, taken, dice.choice(["Russia"] * 6 + ["Turkey"] * 3 + ["Italy", None]), dice.randint(2, 4))


def study_of(games, checks=()):
    """Study games, each a tuple with the facts of one side or two."""
    builder = StudyBuilder(dict.fromkeys("ab"[: len(games[0])], START), seed=0, years=4, bots="one", check_bots="other")
    for played in games:
        builder.add(dict(zip("ab", played, strict=False)))
    for played in checks:
        builder.add_check(dict(zip("ab", played, strict=False)))
    return builder.study()


def belgium(in_a, in_b, pairs=20):
    return [(facts(number, {"Bel": in_a}), facts(number, {"Bel": in_b})) for number in range(pairs)]


def test_the_distributions_agree_with_printed_tables():
    assert [round(t_95(freedom), 3) for freedom in (1, 2, 10, 1000)] == [12.706, 4.303, 2.228, 1.962]
    assert t_p(3.883, 19) == pytest.approx(0.001, rel=0.01)
    assert binomial_p(8, 10) == pytest.approx(112 / 1024)
    assert binomial_p(0, 20, 0.1) == pytest.approx(2 * 0.9**20)
    assert binomial_p(0, 0) == binomial_p(500_000, 1_000_000) == 1


def test_holm_loosens_its_limit_step_by_step_and_stops_at_the_first_failure():
    assert real_among({"c": 0.04, "a": 0.016, "b": 0.024}) == ["a", "b", "c"]
    assert real_among({"a": 0.016, "b": 0.026, "c": 0.027}) == ["a"]


def test_a_few_pairs_that_all_differ_alike_prove_nothing():
    paired = PairedDifferences(HOMES)
    for a, b in belgium("France", "Germany", pairs=4):
        paired.add(a.ending, b.ending)
    assert paired.p_value(Figure(Measure.VP, "Germany")) == pytest.approx(1 / 8)
    assert paired.result()["real"] == []


def test_identical_sides_seldom_give_a_finding():
    dice = random.Random(0)
    pool = [by_chance(number, dice) for number in range(200)]
    studies = [study_of([dice.sample(pool, 2) for _ in range(20)]) for _ in range(20)]
    assert sum(not study.findings for study in studies) >= 19
    assert all(finding.more_games > 0 for study in studies for finding in study.unsettled)


def test_a_finding_has_its_size_and_the_centre_that_changed_hands():
    study = study_of(belgium("France", "Germany"))
    found = {finding.power: finding for finding in study.findings}
    assert found.keys() == {"France", "Germany"}
    assert found["Germany"].text == "In B, Germany ends with 1.0 more VP: 4.0, against 3.0 in A."
    assert found["Germany"].why == "It ends 100% of games with Belgium, against 0%; France loses most there."
    assert study.center_shifts == (("Bel", "Germany", 1, "France", 1),)
    assert (study.differences["France"].vp, study.differences["Italy"].vp) == ((-1, True), (0, False))


def test_a_centre_that_was_mostly_unowned_is_not_called_a_rivals_loss():
    pairs = [(facts(n, {} if n > 1 else {"Bel": "France"}), facts(n, {"Bel": "Germany"})) for n in range(20)]
    (gain,) = study_of(pairs).findings
    assert gain.why == "It ends 100% of games with Belgium, against 0%; in A, it is more often no player's."
    (loss,) = study_of([pair[::-1] for pair in pairs]).findings
    assert loss.why == "It ends 0% of games with Belgium, against 100%; in B, it is more often no player's."


def test_the_largest_lead_is_over_the_second_power_and_a_stopped_game_is_no_win():
    close = facts(0, {"Rum": "Russia", "Swe": "Russia", "Bul": "Turkey", "Gre": "Turkey", "Ser": "Turkey"})
    (side,) = study_of([(close,), (facts(1, {"Rum": "Russia"}),)]).sides
    labels = {example.number: example.label.lower() for example in side.examples}
    assert "the largest lead without a win" in labels[1] and "slowest" not in str(labels)


def test_the_games_asked_for_settle_a_difference_that_holds():
    early = study_of(belgium("France", "Germany", pairs=4))
    assert not early.findings
    assert early.unsettled[0].text.endswith("may be chance. About 10 more games on each side would settle it.")
    assert len(study_of(belgium("France", "Germany", pairs=4 + 10)).findings) == 2


@pytest.mark.parametrize(
    ("checks", "agrees"),
    [
        (belgium("France", "Germany"), True),
        (belgium("Germany", "France"), False),
        (belgium("Italy", "Italy"), False),
        (belgium("France", "Germany", pairs=2), None),
    ],
)
def test_a_second_bot_checks_each_finding(checks, agrees):
    findings = study_of(belgium("France", "Germany"), checks).findings
    assert [finding.agrees for finding in findings] == [agrees] * 2
    assert findings[0].check.startswith("The other bot")


def test_what_only_the_second_bot_finds_is_told():
    study = study_of(belgium("Italy", "Italy"), checks=belgium("France", "Germany"))
    assert not study.findings
    assert "only with the other bot: In B, France ends with 1.0 fewer VP" in study.disagreements[0]
    leaning = study_of(belgium("France", "Germany", pairs=6), checks=belgium("France", "Germany"))
    assert "The one bot's games point the same way, but do not settle it" in leaning.disagreements[0]


def test_one_side_names_an_uneven_winner_and_the_provinces_that_nobody_enters():
    winner, empty = study_of([(facts(number, {"Bul": "Turkey"}, "Turkey"),) for number in range(10)]).findings
    assert winner.text == "Turkey wins 10 of 10 games (100%), above an even share of 14%."
    assert (winner.provinces, empty.provinces) == (("Bul",), ("Syr",))
    even = study_of([(facts(number, {}, power),) for number, power in enumerate(list(HOMES) * 3)])
    assert [finding.provinces for finding in even.findings] == [("Syr",)]


def test_a_sides_figures():
    retaken = [Capture(1901, "Bel", "France", None), Capture(1903, "Bel", "Germany", "France")]
    short = facts(0, {"Bel": "France"}, "France", years=1, fought={"Bur": 3}, votes={"France": {"minor": 4}})
    long = facts(1, {"Bel": "Germany"}, years=3, captures=retaken, eliminations=[Elimination(1903, "Italy", "Turkey")])
    (side,) = study_of([(short,), (long,)]).sides
    assert (side.years, side.powers["France"].start_vp) == ((1901, 1902, 1903), 3)
    assert side.powers["France"].vp_by_year == (3.5, 3.5, 3.5)  # the game that ended keeps its VP
    assert side.centers["Bel"] == ({"France": 1}, 1901, {"France": 0.5, "Germany": 0.5}, 1.5)
    assert side.centers["Par"] == ({}, None, {"France": 1}, 0)
    assert (side.fights, side.votes) == ({"Bur": 1.5}, {"minor": {"France": 2}})
    assert side.eliminations == {("Turkey", "Italy"): 1}
    (won,) = [example for example in side.examples if example.number == 0]
    assert won.label.endswith("he quickest win; the slowest win")


@pytest.mark.slow
def test_memory_does_not_grow_with_the_games():
    dice, sizes = random.Random(0), []
    builder = StudyBuilder({"a": START, "b": START}, seed=0, years=4, bots="one")
    for games in (250, 500):
        for number in range(games):
            builder.add({side: by_chance(number, dice) for side in "ab"})
        sizes.append(len(pickle.dumps(builder)))
    assert sizes[1] < sizes[0] * 1.02
