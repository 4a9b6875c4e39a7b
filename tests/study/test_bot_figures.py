"""Each bot's figures: in the results, the terminal and the study."""

import json
from html import escape
from pathlib import Path

import pytest

from raspad import Game
from raspad.bots import Answer, Call, Exchange, Offer, Proposal, RandomBot
from raspad.bots.simulation import simulate
from raspad.bots.simulation.facts import Ending, count_bots, facts_of
from raspad.bots.simulation.results import Totals
from raspad.bots.simulation.series import Series
from raspad.cli.simulation_output import results_document
from raspad.model.orders import Move
from raspad.model.vote import Vote
from raspad.study import StudyBuilder
from raspad.study.bot_figures import bot_table
from raspad.study.page import write_page
from tests.support.language_model import StandIn

NAME = "<b>org/model</b>"


class Model(RandomBot):
    model = NAME


def tally(count, of):
    return {"count": count, "of": of, "rate": round(count / of, 4)}


@pytest.fixture(scope="module")
def one_turn():
    """Kazakhstan's model is asked twice, and votes less than it promised. Egypt's gives no answer."""
    game = Game.new()
    start, phase = game.copy(), game.position.phase
    roles = dict.fromkeys(game.variant.players, "field") | {"KA": "challenger", "EG": "challenger"}
    press = [
        Exchange(phase, "SA", "KA", Proposal({"KA": [Vote(2, Move("Aus", "Svn"))]}, empty=["Fin"]), True),
        Exchange(phase, "SA", "EG", Proposal(empty=["Fin"]), True),
    ]
    calls = {
        "KA": [
            Call(phase, "talk", [], "", 100, 10),
            Call(phase, "sandbox", [], "", 100, 10, orders=9, invalid=9),
            Call(phase, "orders", [], "", 200, 20, orders=5, invalid=2),
            Call(phase, "orders", [], "", 300, 30, orders=4, invalid=1),
            Call(phase, "orders", [], failure="timed out"),
        ],
        "EG": [Call(phase, "talk", [], "", 28, 2), Call(phase, "orders", [], failure="timed out")],
    }
    game.submit("1: Aus - Svn", "KA")
    game.submit("1: Aus H", "SA")
    game.judge()
    ending = Ending(None, 1, dict(game.situation.vp), "KA", challenger_share=0.28)
    facts = facts_of(game, ending, {}, count_bots(game, roles, press, calls, held={(phase, "EG")}))
    totals = Totals(start, Series(game.variant.data, RandomBot, Model(), years=1, seed=0))
    totals.add(facts)
    return start, facts, totals.results()


def test_the_figures_of_a_turn_that_was_counted_by_hand(one_turn):
    *_, results = one_turn
    assert results["bots"]["challenger"] == {
        "name": NAME,
        "share": {"mean": 0.28, "low": None, "high": None},
        "invalid_orders": {"first_try": tally(2, 5), "final": tally(1, 4)},
        "failed_calls": 0,
        "model_calls": {"count": 7, "failed": 2},
        "tokens": {"prompt": 728, "answer": 72, "total": 800, "turns": 2, "per_turn": 400},
        "promises": {
            "kept": tally(0, 1),
            "orders": tally(1, 1),
            "votes": tally(0, 1),
            "broken_in_secret": 1,
            "not_counted": {"excused": 1, "void": 0},
        },
    }
    field = results["bots"]["field"]
    assert (field["name"], field["share"]["mean"], field["tokens"]) == ("RandomBot", 0.08, None)
    assert (field["promises"]["kept"], field["invalid_orders"]["final"]) == (tally(2, 2), tally(0, 1))
    shown = " ".join(str(results_document(results)).split())
    assert f"Field: RandomBot Challenger: {NAME} Share of a game 0.08 0.28" in shown
    long_name = {**results["bots"], "field": {**field, "name": "org/" + "long" * 12}}
    assert max(map(len, str(results_document({**results, "bots": long_name})).splitlines())) <= 100
    assert "Invalid after asking again - 25.0% (1 of 4)" in shown and "Play a multiple of 10 games." in shown


def test_a_study_of_a_model_gives_its_figures_and_no_finding_on_balance(one_turn, tmp_path):
    start, facts, results = one_turn
    builder = StudyBuilder({"a": start}, seed=0, years=1, bots="random", challenger="llm:m,base_url=http://private")
    for number in range(30):
        builder.add({"a": facts._replace(ending=facts.ending._replace(winner="PO", number=number))})
    assert builder.study().findings[0].text.startswith("Poland wins 30 of 30")
    study = builder.study({"a": results})
    assert not (study.findings or study.unsettled)
    write_page(study, tmp_path / "study.html")
    page = (tmp_path / "study.html").read_text(encoding="utf-8")
    assert f"{escape(NAME)} took a share of 0.28" in page and "not the balance of the board" in page
    assert "40.0% <small>2 of 5</small>" in page
    assert NAME not in page and "private" not in page and "searcher" not in page


class Sloppy:
    """In each movement it orders one unit to hold, and one that is not there. It agrees to anything."""

    def orders(self, view):
        return f"{next(iter(view.legal_orders().values()))[0]}\nA Syr - Arm" if view.position.phase.is_movement else []

    def talk(self, view):
        offers = [Offer("Italy", Proposal(empty=["Syr"]))] if view.power == "France" and view.listeners else []
        return [*offers, *(Answer(each, True) for each in view.unanswered)]


def test_a_bot_with_no_model_has_only_the_figures_that_apply():
    results = simulate("classic", 1, years=1, field=Sloppy)
    (bot,) = results["bots"].values()
    assert bot["invalid_orders"]["first_try"] == tally(14, 28) and bot["promises"]["kept"] == tally(4, 4)
    assert bot["share"] is bot["tokens"] is bot["model_calls"] is None
    assert list(bot_table(results).rows) == ["Invalid orders", "Failed calls", "Promises kept"]
    assert not bot_table(simulate("classic", 1, years=1, field=RandomBot)).rows


@pytest.mark.slow
def test_a_run_reports_the_calls_that_the_endpoint_saw(raspad, monkeypatch):
    command = "simulate --variant classic --games 2 --years 1 --field random --challenger llm:tiny --keep games"
    with StandIn() as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        results, _ = json.JSONDecoder().raw_decode(raspad(f"{command} --json"))  # notices follow it
        bots = results["bots"]
        raspad(f"{command} --report study.html")
        assert bots["challenger"]["model_calls"] == {"count": len(server.requests), "failed": 0}
    page = Path("study.html").read_text(encoding="utf-8")
    assert "Challenger: tiny" in page and f"{bots['challenger']['tokens']['total']:,}" in page
