"""The table's rounds of talk: who is asked, who hears what, and what becomes of bad talk."""

from itertools import repeat

import pytest

from raspad import Game, Move, RaspadError, Vote
from raspad.bots import (
    Answer,
    Bargainer,
    Exchange,
    Message,
    Offer,
    Proposal,
    Searcher,
    SentMessage,
    Strategist,
    view_for,
)
from raspad.bots.bargaining.duties import Duties
from raspad.bots.bargaining.trust import deals_in
from raspad.bots.messages import LONGEST_MESSAGE, MOST_SAID
from raspad.bots.simulation import play
from raspad.bots.simulation.table import Table
from raspad.model.phase import Phase
from tests.support.talkers import Scripted, Silent, classic_table

BURGUNDY = Proposal(empty=["Bur"])
SPRING = Phase.spring(1901)


def opening_with(*said):
    return Scripted(lambda view: said if view.round == 1 else [])


def test_offers_and_answers_are_carried_and_no_third_power_is_told():
    overheard = []
    game, press = Game.new("classic"), []
    bots = dict.fromkeys(game.variant.players, Silent()) | {
        "France": Scripted(lambda view: [Offer("Germany", BURGUNDY)] if view.listeners else []),
        "Germany": Scripted(lambda view: [Answer(each, True, "Gladly.") for each in view.unanswered]),
        "Italy": Scripted(lambda view: overheard.append(view.press)),
    }
    play(game, bots, 1, press=press)
    assert [(str(each.phase), *each[1:]) for each in press] == [
        (phase, "France", "Germany", BURGUNDY, True, "Gladly.") for phase in ("S1901M", "F1901M")
    ]
    assert overheard == [(), ()]


def test_private_group_and_public_messages_reach_those_who_order_too():
    read = {}

    def orders(view):
        read[view.power] = [each.text for each in view.messages]

    said = Message("germany", "one"), Message(["Italy", " GERMANY", "France", "Italy"], "two"), Message([], "all")
    readers = dict.fromkeys(["Italy", "Russia"], Silent(orders))
    table = classic_table(France=opening_with(*said), Germany=Scripted(orders=orders), **readers)
    table.play_phase()
    assert read == {"Germany": ["one", "two", "all"], "Italy": ["two", "all"], "Russia": ["all"]}
    assert table.messages[1] == SentMessage(SPRING, "France", ("Germany", "Italy"), "two", 1)


def test_a_round_is_heard_only_in_the_next_and_the_last_takes_no_offers():
    seen = []

    def talk(view):
        seen.append((view.round, view.rounds, len(view.messages), len(view.listeners), len(view.talkers)))
        return Message([], "Hello")

    table = classic_table(rounds=3, France=Scripted(talk), Germany=Scripted(talk))
    table.hold_talks()
    assert seen == [(1, 3, 0, 1, 1)] * 2 + [(2, 3, 2, 1, 1)] * 2 + [(3, 3, 4, 0, 1)] * 2


@pytest.mark.parametrize(
    ("talkers", "rounds", "asked"),
    [
        (["France"], 2, []),
        (["France", "Germany"], 0, []),
        (["France", "Germany"], 1, [("France", 1), ("Germany", 1)]),
        (["France", "Germany", "Italy"], 2, [("France", 1), ("Germany", 1), ("Italy", 1), ("Germany", 2)]),
    ],
)
def test_nobody_is_asked_to_talk_for_nothing(talkers, rounds, asked):
    calls = []

    def talk(view):
        calls.append((view.power, view.round))
        return [Message(["Germany"], "Hello")] if view.power == "France" else []

    classic_table(rounds=rounds, **dict.fromkeys(talkers, Scripted(talk))).play_phase()
    assert calls == asked


def test_who_talks_does_not_show_who_has_sent_orders():
    listeners = []
    table = classic_table(France=Scripted(lambda view: listeners.extend(view.listeners)), Germany=Scripted())
    table.game.submit("A Ber H", "Germany")
    table.play_phase()
    assert listeners == ["Germany"]


@pytest.mark.parametrize(
    ("bad", "complaint"),
    [
        (Offer("Italy", BURGUNDY), "not in `view.listeners`"),
        (Offer("Germany", "Peace?"), "holds a Proposal"),
        (Offer("Germany", Proposal({"France": ["A Par - Bur"]})), "as values"),
        (Offer("Germany", Proposal({"France": [Move("Par", "Atlantis")]})), "'Atlantis' is not a place"),
        (Offer("Germany", Proposal({"France": [Vote("many", Move("Par", "Bur"))]})), "whole number"),
        (Offer("Germany", Proposal({"France": [Vote(1, None)]})), "as values"),
        (Offer("Germany", Proposal(empty=[["Atlantis"]])), "not a province"),
        (Offer("Germany", Proposal(against="Mars")), "'Mars' is not a player"),
        (Answer(Exchange(SPRING, "Germany", "France", BURGUNDY), True), "not in `view.unanswered`"),
        (Message(["Germany", "Mars"], "Hello"), "'Mars' is not a player"),
        (Message(None, "Hello"), "must be a list"),
        (Message("", "Hello"), "is not a player"),
        (Message(["France"], "My plan"), "its sender alone"),
        (Message([], " \n"), "no text"),
        (Message([], None), "must be a string"),
        (Message([], "x" * (LONGEST_MESSAGE + 1)), "2,000 characters"),
        ("Peace?", "not a Message, an Offer or an Answer"),
    ],
)
def test_bad_talk_is_its_senders_fault_and_loses_nothing_else(bad, complaint):
    bots = {"France": opening_with(Message([], "before"), bad, Offer("Germany", BURGUNDY)), "Germany": Scripted()}
    table = classic_table(counting=True, **bots)
    table.hold_talks()
    assert [each.text for each in table.messages] == ["before"]
    assert [each.proposal for each in table.press] == [BURGUNDY]
    assert {power: sum(each.counts.values()) for power, each in table.faults.items() if each.examples} == {"France": 1}
    with pytest.raises(RaspadError, match=complaint):
        classic_table(**bots).hold_talks()


def test_endless_talk_is_cut_off():
    table = classic_table(counting=True, France=Scripted(lambda view: repeat(Message([], "Again"))), Germany=Scripted())
    table.hold_talks()
    assert len(table.messages) == MOST_SAID
    assert "room for 20" in table.faults["France"].examples["errors"]


def test_an_offer_is_delivered_with_ids_and_an_illegal_order_is_for_its_recipient_to_refuse():
    orders = {"france": [Move("Paris", "Munich")], "Italy": [Move("Ven", "Tyr")]}
    offer = Offer("GERMANY", Proposal(orders, ["Burgundy"], "russia"))
    germany = Scripted(lambda view: Bargainer(Searcher(10)).talk(view) if view.round == 2 else [])
    table = classic_table(France=opening_with(offer), Germany=germany)
    table.hold_talks()
    meant = Proposal({"France": [Move("Par", "Mun")]}, ["Bur"], "Russia")
    assert table.press == [Exchange(SPRING, "France", "Germany", meant, False, "It has an order that would not stand.")]


def test_a_game_played_in_two_calls_has_the_same_talk_and_notes():
    def talk(view):
        view.journal.notes += str(len(view.messages))
        return Message([], f"{view.random.random()} {view.journal.notes}")

    def played(*spells):
        game, messages, journals = Game.new("classic"), [], {}
        bots = dict.fromkeys(game.variant.players, Silent()) | dict.fromkeys(["France", "Italy"], Scripted(talk))
        for years in spells:
            play(game, bots, years, messages=messages, journals=journals)
        return messages, journals["Italy"].notes

    assert played(1, 1) == played(2)
    assert played(1)[1] == "0246"


@pytest.mark.parametrize("rounds", [-1, 21, 1.5, "2"])
def test_a_bad_number_of_rounds_is_refused(rounds):
    with pytest.raises(RaspadError, match="from 0 to 20"):
        Table(Game.new("classic"), {}, rounds=rounds)


@pytest.mark.slow
@pytest.mark.parametrize(("variant", "rounds"), [("classic", 2), ("classic", 3), ("armed-neutrals", 2)])
def test_a_bargainer_ends_with_no_clashing_deals_though_all_its_offers_are_accepted(variant, rounds):
    def agreeable(view):
        offers = [each for each in bargainer.talk(view) if isinstance(each, Offer)]
        return [*offers, *(Answer(each, True) for each in view.unanswered)]

    game, bargainer = Game.new(variant), Bargainer(Searcher(10))
    players = game.variant.players
    play(game, dict.fromkeys(players, Strategist()), 1)
    table = Table(game, dict.fromkeys(players, Scripted(agreeable)) | dict.fromkeys(players[::2], bargainer), 0, rounds)
    table.hold_talks()
    struck = [each for each in table.press if each.accepted]
    assert any(each.sender in players[::2] for each in struck) and any(each.to in players[::2] for each in struck)
    for power in players[::2]:
        deals = deals_in(view_for(game, power, press=struck), game.position.phase)
        assert not Duties(game.situation, power, deals).clashes
