"""How a model's orders are asked for, read and checked."""

import json

import pytest

from raspad import Game, Hold, Move, RaspadError, Support, Vote
from raspad.bots import Exchange, Journal, Proposal, Searcher, view_for
from raspad.bots.asking import ask
from raspad.bots.language import LanguageModel
from tests.support.language_model import Reply, badly, well

pytestmark = pytest.mark.slow

SOUND = {"orders": {"A Mar": "A Mar - Spa", "A Par": "A Par - Bur", "F Bre": "F Bre H"}}
FLAWED = {"orders": {**SOUND["orders"], "A Par": "A Par - Mun"}}
MEANT = [Move("Mar", "Spa"), Move("Par", "Bur"), Hold("Bre")]
DRAFT = json.dumps({"orders": {"A Mar": "A Mar - Pie", "A Par": "A Par - Pic", "F Bre": "F Bre - ENG"}})


def order(server, *answers, game=None, power="France", press=(), **settings):
    """Give these answers in turn, and then the last for ever. Returns the orders, and each call's counts."""
    if answers:
        server.answer = lambda request: answers[min(request.number, len(answers) - 1)]
    view = view_for(game or Game.new("classic"), power, 1, press)
    orders = ask(LanguageModel("m", **settings).orders, view)
    return orders, [(call.orders, call.invalid) for call in view.journal.calls]


def last_said(server):
    return server.requests[-1].body["messages"][-1]["content"]


@pytest.mark.parametrize(
    "answer",
    [
        SOUND,
        f"Here they are:\n```json\n{json.dumps(SOUND, indent=2)}\n```\n",
        f"<think>A Par - Pic, or {DRAFT}</think>\n{json.dumps(SOUND)}",
        f"A Par - Pic\nI first thought of {DRAFT}, but {{no}}. {json.dumps(SOUND)}",
        {"reasoning": f"A Par - Pic </think> {DRAFT} <think>", **SOUND, "notes": "A Mar - Pie", "votes": None},
        {"orders": ["Marseilles to Spain", "a par-bur", "Brest holds"]},
        Reply(json.dumps(SOUND) + "\n" * 900, finish="length"),
    ],
)
def test_the_orders_are_those_of_the_final_json_and_of_nothing_else(server, answer):
    assert order(server, answer) == (MEANT, [(3, 0)])


@pytest.mark.parametrize(
    "answer",
    [
        "A Par - Pic\nA Mar - Pie\nF Bre - ENG",
        f"<think>Perhaps {DRAFT}",
        f"<think>{DRAFT}</think>",
        f"England wants ```{DRAFT}``` and I refuse.",
        Reply(f"Perhaps {DRAFT}", finish="length"),
        {"reasoning": "A Par - Pic", "notes": DRAFT},
        {"orders": 7},
        {"orders": ["A Par H"] * 1001},
        '{"a":' * 5000,
        Reply(None),
        Reply(None, refusal="I will not plan a war."),
        Reply(DRAFT, finish="content_filter"),
    ],
    ids=lambda answer: str(answer)[:30],
)
def test_an_answer_with_no_final_orders_loses_every_unit_and_is_asked_again(server, answer):
    assert order(server, answer, SOUND) == (MEANT, [(3, 3), (3, 0)])
    assert "could not be read" in last_said(server)


def test_it_is_asked_again_with_the_judges_reason(server):
    assert order(server, FLAWED, SOUND) == (MEANT, [(3, 1), (3, 0)])
    (line,) = Game.new("classic").check("A Par - Mun", "France").lines
    assert str(line.fault) in last_said(server)


def test_after_the_last_try_the_legal_orders_stand(server):
    assert order(server, FLAWED, tries=2) == ([MEANT[0], MEANT[2]], [(3, 1), (3, 1)])


def test_a_failed_retry_leaves_the_earlier_orders_and_their_counts(server):
    assert order(server, FLAWED, "Sorry.", Reply(status=500)) == ([MEANT[0], MEANT[2]], [(3, 1), (0, 0), (0, 0)])


def test_wholly_illegal_orders_are_all_counted(server):
    server.answer = badly
    assert order(server) == ([], [(3, 3)] * 3)


def test_a_unit_with_no_order_or_with_two_is_one_invalid_order(server):
    short, doubled = {"orders": ["A Par H", "A Mar H"]}, {"orders": ["A Par H", "A Par - Bur", "F Bre H"]}
    assert order(server, short, doubled, tries=2) == ([Move("Par", "Bur"), Hold("Bre")], [(3, 1), (3, 1)])
    assert "F Bre has no legal order" in last_said(server)


def test_one_entry_cannot_change_the_meaning_of_another(server):
    orders, counts = order(server, {"orders": ["Germany:", "Winter:", *SOUND["orders"].values(), "All hold"]}, tries=1)
    assert (orders, counts) == (MEANT, [(6, 3)])


def test_votes_add_up_and_those_past_the_budget_are_invalid(server):
    game = Game.new()
    points = game.situation.allotment("PO")
    holds = [choices[0] for choices in game.legal_orders("PO").values()]
    answer = {"orders": holds, "votes": ["1: A Aus S A War - Pra"] * (points + 1)}
    orders, counts = order(server, answer, game=game, power="PO", tries=2)
    assert orders[len(holds) :] == [Vote(points, Support("Aus", "War", "Pra"))]
    assert counts[0] == (len(holds) + points + 1, 1) and f"you have only {points} DP" in last_said(server)


def test_a_legal_order_that_was_not_offered_is_accepted_and_a_promised_one_is_offered(server):
    game = Game.new()
    order(server, game=game, power="PO")
    offered = server.requests[0].schema["properties"]["votes"]["items"]["enum"]
    unit, texts = list(game.legal_votes("PO").items())[-1]
    index, text = next((index, f"1: {text}") for index, text in enumerate(texts) if f"1: {text}" not in offered)
    vote = Vote(1, game.vote_choices("PO")[unit][index])
    assert order(server, {"votes": [text]}, game=game, power="PO", tries=1)[0] == [vote]

    server.answer = well
    deal = Exchange(game.position.phase, "UK", "PO", Proposal({"PO": [vote]}), accepted=True)
    order(server, game=game, power="PO", press=[deal])
    assert text in server.requests[-1].schema["properties"]["votes"]["items"]["enum"]
    assert f"With UK: PO orders {text}" in server.requests[-1].text


def test_too_few_disbands_are_asked_for_again(server):
    position = {"phase": "W1901A", "units": {"France": ["A Par", "A Bur", "A Gas"]}, "centers": {"France": ["Par"]}}
    one, two = {"adjustments": ["Disband A Par"]}, {"adjustments": ["Disband A Par", "Disband A Gas"]}
    orders, counts = order(server, one, two, game=Game.new("classic", position))
    assert [each.at for each in orders] == ["Par", "Gas"] and counts == [(2, 1), (2, 0)]


@pytest.mark.parametrize("units, centers", [(["A Par"], ["Par"]), (["A Par"], []), (["A Par"], ["Par", "Bel"])])
def test_the_model_is_not_called_when_there_is_nothing_to_decide(server, units, centers):
    position = {"phase": "W1901A", "units": {"France": units}, "centers": {"France": centers, "Italy": ["Rom"]}}
    game = Game.new("classic", position)
    assert order(server, game=game, advice=10) == ([], [])
    assert ask(LanguageModel("m").talk, view_for(game, "France")) == [] and not server.requests


def test_notes_are_kept_until_they_are_replaced(server):
    journal, game = Journal(), Game.new("classic")
    for notes in ("Trust Italy.", "", "x" * 5000):
        server.answer = lambda request, notes=notes: {**SOUND, "notes": notes}
        ask(LanguageModel("m").orders, view_for(game, "France", journal=journal))
    assert ['"Trust Italy."' in request.text for request in server.requests] == [False, True, True]
    assert journal.notes == "x" * 1000


def test_advice_is_the_searchers_plan_and_is_given_only_when_asked_for(server):
    game = Game.new()
    order(server, game=game, power="PO")
    assert "## Advice" not in server.requests[0].text
    order(server, game=game, power="PO", advice=20)
    plan = game.check(Searcher(20).orders(view_for(game, "PO", 1)), "PO").orders
    request = server.requests[-1]
    assert "\n".join(plan) in request.text
    assert all(json.dumps(line if ":" not in line else f"1{line[1:]}") in json.dumps(request.schema) for line in plan)


def test_the_sandbox_tries_orders_against_guesses_and_never_against_the_real_ones(server):
    game = Game.new("classic")
    game.submit("A Ven - Pie", "Italy")
    guesses = [{"power": "Germany", "order": "A Mun - Bur"}, {"power": "Germany", "order": "A Ber - Par"}]
    trial = {**json.loads(DRAFT), "try_first": True, "guesses": guesses}
    trial["orders"]["A Par"] = "A Par - Bur"
    assert order(server, trial, {**SOUND, "try_first": True}, game=game, sandbox=1) == (MEANT, [(0, 0), (3, 0)])
    results = {line.partition(": ")[0]: line.partition(": ")[2] for line in last_said(server).splitlines()}
    assert "Bounce" in results["France, A Par - Bur"] and "Bounce" not in results["France, A Mar - Pie"]
    assert "A Ber - Par" in results["Left out, for Germany"]
    assert ["try_first" in request.schema["properties"] for request in server.requests] == [True, False]


def test_a_trial_is_not_a_commitment(server):
    with pytest.raises(RaspadError, match="500"):
        order(server, {**SOUND, "try_first": True}, Reply(status=500), sandbox=2, tries=1)
