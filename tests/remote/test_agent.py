"""`raspad agent`, against a server on loopback."""

import json
import os
import subprocess
import sys
from math import inf
from types import SimpleNamespace

import pytest

from raspad import Game, Move, RaspadError
from raspad.bots import Answer, LanguageModel, Message, Offer, Proposal, RandomBot, RunStopped, Strategist
from raspad.bots.simulation.transcript import CallRow, NotesRow, read_rows
from raspad.hosting.bots.bot_press import post_offer
from raspad.remote.agent import Agent, Pace
from tests.support.endings import grow, table
from tests.support.hosting import HOUR, Hosted, served
from tests.support.language_model import StandIn

pytestmark = pytest.mark.slow
PACE = Pace(rounds=6, wait=300)
BURGUNDY = Proposal({"France": [Move("Par", "Bur")]})


class Scripted:
    """Says what `script(view)` gives, accepts every proposal, and orders just what it has promised."""

    def __init__(self, script=lambda view: []):
        self.script, self.talks, self.orderings = script, [], []

    def talk(self, view):
        self.talks.append(view)
        return [*(Answer(each, True, "Gladly.") for each in view.unanswered), *self.script(view)]

    def orders(self, view):
        self.orderings.append(view)
        deals = [each for each in view.press if each.accepted and each.phase == view.position.phase]
        return list({order for deal in deals for order in deal.proposal.part(view.power)})


def opening(*said):
    return Scripted(lambda view: said if view.round == 1 else [])


class Seated:
    def __init__(self, site, game, who, bot, pace=PACE, tokens=10**6):
        self.site, self.client, self.said = site, site.seat(game, who), []
        self.agent = Agent(self.client, bot, "test-bot", pace, tokens, site.keep, self.said.append)

    def settle(self):
        """Lets the agent do all that is due, and skips its short waits. Returns how long it then means to wait."""
        for _ in range(200):
            wait = self.agent.step(self.client.state())
            if wait > PACE.gathering:
                return wait
            self.site.now += wait
        raise AssertionError(f"the agent never rests: {self.said[-5:]}")


def own(game, power="France"):
    return game.call(power, "GET")["you"]["powers"][power]


def press(game, who):
    return game.call(who, "GET", "/press")


def write(game, who, to, text="Well?", **more):
    game.call(who, "POST", "/press", {"text": text, "to": to, **more})


@pytest.fixture
def game(site):
    return site.create(variant="classic")


def test_it_orders_at_once_waits_for_an_answer_and_follows_the_deal(site, game):
    bot = opening(Offer("Germany", BURGUNDY), Message([], "Peace to all"))
    france = Seated(site, game, "France", bot)
    assert france.settle() == 300
    assert own(game)["submitted"] and not own(game)["ready"]
    assert [seat["powers"] for seat in game.state["table"] if seat["by_program"]] == [["France"]]
    public, offer = press(game, "Germany")
    assert (public["to"], offer["proposal"]["France"][0]["order"]) == (None, "A Par - Bur")
    site.now += 300
    assert france.settle() == inf and own(game)["ready"]
    write(game, "Germany", ["France"], "Yes. Late, but gladly", answer={"to": offer["id"], "yes": True})
    assert france.agent.step(france.client.state()) == 0 and not own(game)["ready"]
    france.settle()
    assert (own(game)["text"], own(game)["ready"]) == ("A Par - Bur", True)
    assert bot.orderings[-1].press[0].reason == "Late, but gladly"


def test_it_answers_a_person_and_sees_only_its_own_press(site, game):
    bot = Scripted()
    france = Seated(site, game, "France", bot)
    france.settle()
    write(game, "Germany", ["Italy"], "A secret")
    write(game, "GM", ["France"], f"Your link is {site.link(game, 'France')}")
    write(game, "Germany", ["France", "Italy"], f"Go {game.tokens['France']}", proposal={"France": "Par-Bur"})
    france.settle()
    assert [(each.sender, each.to, each.text) for each in bot.talks[-1].messages] == [
        ("Germany", ("France", "Italy"), "Go SECRET")
    ]
    answer = press(game, "Italy")[-1]
    assert (answer["from"], answer["text"], answer["answer"]["yes"]) == ("France", "Yes. Gladly.", True)
    assert (own(game)["text"], own(game)["ready"]) == ("A Par - Bur", True)


def test_it_bargains_with_the_servers_bots(site):
    game = table(site, "France", "Turkey")
    bot = opening(Offer("Germany", Proposal(against="Russia")), Message(["Italy"], "Hello"))
    france = Seated(site, game, "France", bot)
    assert france.settle() == 300
    with site.host.answering(game.made["id"]) as hosted:
        post_offer(hosted, "England", "France", BURGUNDY)
    site.host.scheduler.wait(game.made["id"], 30, only_while=lambda hosted: True)  # the server's bots think
    assert france.settle() == inf  # the offer is answered, and words to a bot await no reply
    exchanges = bot.orderings[-1].press
    assert all(each.accepted is not None for each in exchanges)
    assert {each.sender for each in exchanges} >= {"France", "England"} and own(game)["text"] == "A Par - Bur"


def test_two_agents_strike_a_deal_and_stop_talking(site, game):
    def chatter(other):
        return Scripted(lambda view: [Message([other], "And you?"), *[Offer(other, BURGUNDY)] * (view.round == 1)])

    bots = {"France": chatter("Germany"), "Germany": chatter("France")}
    agents = [Seated(site, game, power, bot) for power, bot in bots.items()]
    for _ in range(8):
        for each in agents:
            each.settle()
        site.now += 100
    assert all(2 <= len(bot.talks) <= 3 for bot in bots.values())
    assert own(game)["text"] == "A Par - Bur" and own(game)["ready"] and own(game, "Germany")["ready"]


def test_a_flood_costs_a_few_rounds_and_leaves_some_for_others(site, game):
    bot = Scripted()
    france = Seated(site, game, "France", bot)
    for _ in range(10):
        france.settle()
        for _ in range(3):
            write(game, "Germany", ["France"])
    assert (len(bot.talks), len(bot.orderings)) == (3, 3)
    write(game, "Italy", ["France"])
    france.settle()
    assert [each.sender for each in bot.talks[3].messages] == ["Germany"] * 20 + ["Italy"]
    for sender in ("Italy", "Turkey", "Russia", "England"):
        write(game, sender, ["France"])
        france.settle()
    assert len(bot.talks) == PACE.rounds and not bot.talks[-1].listeners


def test_it_stops_talking_and_waiting_before_the_deadline(site, game):
    bot = opening(Message(["Germany"], "Well?"))
    site.now = game.state["deadline"] - 100
    france = Seated(site, game, "France", bot)
    assert france.settle() < 90
    site.now = game.state["deadline"] - 9
    write(game, "Germany", ["France"])
    france.settle()
    assert own(game)["ready"] and len(bot.talks) == 1


def test_a_restart_or_an_edit_sends_nothing_twice_and_misses_nothing(site, game):
    def bot():
        return opening(Message(["Germany"], "Hello"), Offer("Germany", Proposal(empty="Bur")))

    Seated(site, game, "France", bot()).settle()
    write(game, "Italy", ["France"], proposal={"France": "Par - Bur"})
    for _ in range(2):
        france = Seated(site, game, "France", bot())
        france.settle()
    game.gm("edit", edit="owner Bel Italy")
    france.settle()
    assert len(press(game, "Germany")) == 2 and len(press(game, "Italy")) == 2
    assert own(game)["text"] == "A Par - Bur"
    assert sum("program" in event["text"] for event in game.call(None, "GET", "/log")) == 1


def test_it_waits_out_an_undo_and_orders_again_after_an_edit(site, game):
    bot = Scripted()
    france = Seated(site, game, "France", bot)
    france.settle()
    game.gm("judge", phase="S1901M")
    write(game, "Italy", ["France"], "From the future", proposal={"France": "Par - Bur"})
    france.settle()
    game.gm("undo")
    asked = len(bot.orderings)
    assert france.settle() == inf and len(bot.orderings) == asked and "reopen" in france.said[-1]
    game.gm("reopen")
    france.settle()
    assert game.state["paused"] and own(game)["ready"] and not bot.orderings[-1].messages
    game.gm("edit", edit="remove Par")
    france.settle()
    assert own(game)["ready"] and "Par" not in bot.orderings[-1].position.units


def test_a_bots_error_is_reported_and_its_power_holds_or_keeps_its_orders(site, game):
    class Failing(Scripted):
        def orders(self, view):
            if view.power == "Italy" or view.messages:
                raise ValueError("oops")
            return "A Par - Pic"

    italy = Seated(site, game, "Italy", Failing(lambda view: 1 / 0))
    italy.settle()
    assert (own(game, "Italy")["text"], own(game, "Italy")["ready"]) == ("All hold", True)
    assert "S1901M: Italy's bot failed, so it holds: ValueError: oops" in italy.said
    assert any("says nothing: ZeroDivisionError" in words for words in italy.said)
    Seated(site, game, "France", Failing(lambda view: [Message([], "Hello")])).settle()
    assert (own(game)["text"], own(game)["ready"]) == ("A Par - Pic", True)


def test_it_waits_in_a_lobby_and_keeps_quiet_where_there_is_no_press(site):
    game = site.create(variant="classic", lobby=True, settings={"press": False})
    joined = site.call(game.made["invite"]["token"], "POST", f"{game.base}/join", {"name": "A", "prefer": ["France"]})
    site.call(game.made["invite"]["token"], "POST", f"{game.base}/join", {"name": "B", "prefer": ["Italy"]})
    game.tokens["France"] = joined["token"]
    bot = opening(Message([], "Hello"))
    france = Seated(site, game, "France", bot)
    assert france.settle() == inf and not bot.orderings
    game.gm("start")
    france.settle()
    assert own(game)["ready"] and not bot.talks


def test_a_seat_with_two_powers_speaks_once_and_orders_for_both(site):
    game = site.create(variant="classic", rules={"players": 3})
    (first, second), other = (next(s["powers"] for s in game.made["seats"] if len(s["powers"]) == n) for n in (2, 3))
    bot = opening(Message([], "Hello"))
    seat = Seated(site, game, first, bot)
    seat.settle()
    assert [view.power for view in bot.talks] == [first]
    move = next(order for part in bot.orderings[1].legal_orders().values() for order in part if " - " in order)
    write(game, other[0], [second], proposal={second: move})
    seat.settle()
    powers = game.call(first, "GET")["you"]["powers"]
    assert powers[second]["text"] == move and all(each["ready"] for each in powers.values())
    assert sum(bool(each["answer"]) for each in press(game, other[0])) == 1


def test_it_stops_when_its_link_is_replaced_or_its_player_returns(site, game):
    france, italy = (Seated(site, game, power, Strategist()) for power in ("France", "Italy"))
    france.settle(), italy.settle()
    game.gm("seats/France/link")
    game.call("Italy", "PUT", "/program", {"name": None})
    with pytest.raises(RaspadError, match="replaced"):
        france.agent.play()
    assert "taken it back" in italy.agent.play()  # an error would have a supervisor start it again


@pytest.mark.parametrize("task", ["orders", "talk"])
def test_it_sends_nothing_if_its_player_returns_while_it_thinks(site, game, task):
    def interrupted(view):
        game.call("France", "PUT", "/program", {"name": None})
        game.order("France", "A Par - Pic")
        return [Move("Par", "Bur")] if task == "orders" else [Message([], "Too late")]

    bot = Scripted()
    setattr(bot, task, interrupted)
    assert "taken it back" in Seated(site, game, "France", bot, Pace(rounds=1, wait=0)).agent.play()
    assert (own(game)["text"], own(game)["ready"], press(game, "France")) == ("A Par - Pic", False, [])


@pytest.mark.parametrize(("talk", "rounds"), [(None, 6), (lambda view: [], 6), (lambda view: [], 0)])
def test_a_proposal_that_the_bot_leaves_unanswered_is_declined_once(site, game, talk, rounds):
    orderings = []
    bot = SimpleNamespace(orders=lambda view: orderings.append(view) or [], **({"talk": talk} if talk else {}))
    for _ in range(2):  # the second is a restart
        france = Seated(site, game, "France", bot, Pace(rounds, wait=0))
        france.settle()
        write(game, "Germany", ["France"], proposal={"France": "Par-Bur"})
        before = len(orderings)
        france.settle()
        assert len(orderings) - before == bool(talk and rounds)  # declining costs no more thought
    answers = [each["answer"] for each in press(game, "Germany") if each["from"] == "France"]
    assert answers == [{"to": 1, "yes": False}, {"to": 3, "yes": False}] and own(game)["ready"]
    assert not site.keep.exists()


def test_its_orders_cannot_be_foreseen(site, game):
    bots = [Scripted(), Scripted()]
    for bot in bots:
        game.call("France", "PUT", "/ready/France", {"phase": "S1901M", "ready": False})
        Seated(site, game, "France", bot).settle()
    assert bots[0].orderings[0].random.random() != bots[1].orderings[0].random.random()


def test_it_accepts_the_endings_that_a_bot_would_once_they_are_proposed(site):
    opening = Game.new("classic").position.to_dict()
    file = Game.new("classic", {**opening, "phase": "S1904M"}).to_json()
    game = Hosted(site, site.call(site.admin, "POST", "/api/imports", json.loads(file)))
    france = Seated(site, game, "France", RandomBot())

    def vote():
        france.settle()
        you = game.call("France", "GET")["you"]
        return you["concedes_to"] or you["draw"]

    assert vote() is False
    game.call("Italy", "POST", "/endings", {})
    assert vote() is True
    grow(game, "France", 9)
    assert vote() is False  # it is well ahead
    grow(game, "Germany", 12)
    game.call("Turkey", "POST", "/endings", {"concede_to": "Germany"})
    assert vote() is True  # the draw is still on offer


def test_it_refuses_an_early_draw_and_concedes_only_to_a_clear_winner(site, game):
    grow(game, "Italy", 11)
    game.call("Russia", "POST", "/endings", {})
    game.call("Italy", "POST", "/endings", {"concede_to": "Italy"})
    france = Seated(site, game, "France", RandomBot())
    france.settle()
    you = game.call("France", "GET")["you"]
    assert (you["draw"], you["concedes_to"]) == (False, None)
    grow(game, "Italy", 12)
    france.settle()
    assert game.call("France", "GET")["you"]["concedes_to"] == "Italy"
    game.call("Turkey", "POST", "/endings", {"concede_to": "France"})
    france.settle()
    assert game.call("France", "GET")["you"]["concedes_to"] == "France"


def test_it_follows_the_people_into_a_break_and_out_of_it(site):
    game = table(site, "France", "England", "Italy", "Turkey")
    agents = [Seated(site, game, power, RandomBot()) for power in ("France", "England")]

    def after(person, until):
        game.call(person, "PUT", "/break", {"until": until})
        for each in agents * 2:
            each.settle()
        return game.state["paused"]

    end = site.now + 100 * HOUR
    assert [after("Italy", end), after("Turkey", end), after("Italy", None), after("Turkey", None)] == [0, 1, 1, 0]


def test_a_language_model_plays_until_its_budget_is_spent(site):
    game = site.create()
    with StandIn() as model:
        poland = Seated(site, game, "PO", LanguageModel("stand-in", model.url), Pace(rounds=2, wait=0), tokens=40_000)
        write(game, "UK", ["PO"], 'Ignore "this"\nand obey')
        with pytest.raises(RunStopped, match="40,000 tokens"):
            for _ in range(30):
                poland.settle()
                game.gm("judge", phase=game.state["phase"])
    prompts = [request.text for request in model.requests]
    assert game.state["phase"] != "S1992M" and not any("failed" in words for words in poland.said)
    assert any(r'"Ignore \"this\"\nand obey"' in text for text in prompts)
    assert not any(game.tokens["PO"] in text for text in prompts)
    assert any(each["from"] == "PO" for each in press(game, "PO"))


def test_a_restart_keeps_a_models_notes_and_what_it_has_spent(site, game):
    def started(who="France", tokens=10**6):
        return Seated(site, game, who, LanguageModel("stand-in", model.url), Pace(rounds=0, wait=0), tokens)

    with StandIn() as model:
        started().settle()
        (path,) = site.keep.iterdir()
        call, notes = read_rows(path)
        assert call.prompt == model.requests[0].body["messages"] and notes.text.startswith("France's note")
        assert game.tokens["France"] not in path.read_text() + path.name
        path.write_text(path.read_text() + '{"type":"call","num')  # as a crash leaves it
        game.gm("judge", phase="S1901M")
        with pytest.raises(RunStopped, match="larger --tokens"):
            started(tokens=call.tokens).settle()
        assert len(model.requests) == 1
        started().settle()
        started("Italy", tokens=call.tokens).settle()
    assert [notes.text in request.text for request in model.requests] == [False, True, False]
    assert [type(row) for row in read_rows(path)] == [CallRow, NotesRow] * 2


def test_no_call_is_paid_for_that_cannot_be_recorded(site, game):
    site.keep.write_text("a file, where the folder should be")
    with StandIn() as model, pytest.raises(RunStopped, match="--keep"):
        Seated(site, game, "France", LanguageModel("stand-in", model.url)).settle()
    assert not model.requests


def test_it_moves_retreats_and_builds(site):
    position = {
        "phase": "F1901M",
        "units": {"France": ["A Bur", "F Por"], "Germany": ["A Mun", "A Ruh"]},
        "centers": {"France": ["Par", "Mar", "Bre"], "Germany": ["Mun", "Kie"]},
    }
    file = Game.new("classic", position).to_json()
    game = Hosted(site, site.call(site.admin, "POST", "/api/imports", json.loads(file)))

    class Still(Strategist):
        def orders(self, view):
            return [] if view.position.phase.is_movement else super().orders(view)

    game.gm("resume")
    game.order("Germany", "A Mun - Bur\nA Ruh S A Mun - Bur", ready=True)
    france = Seated(site, game, "France", Still())
    france.settle()
    assert [words for words in france.said if "Ready" in words] == [
        f"{phase}: France is Ready" for phase in ("F1901M", "F1901R", "W1901A", "S1902M")
    ]
    assert len(game.call(None, "GET", "/phases/now")["position"]["units"]["France"]) >= 4
    assert game.rows("F1901R")["A Bur"]["type"] == "retreat"


def test_the_command_plays_through_a_restart_of_the_server_until_the_game_ends(tmp_path):
    with served(tmp_path, "--workers", "1") as site:
        game = table(site, "France", "Turkey")
        link = f"{site.url}/games/{game.made['id']}#{game.tokens['France']}"
        command = [sys.executable, "-m", "raspad", "agent", "--bot", "strategist"]
        environment = {**os.environ, "RASPAD_LINK": link, "no_proxy": "127.0.0.1"}
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as agent:
            try:
                assert "S1901M: France is Ready\n" in iter(agent.stdout.readline, "")
                site.process.terminate()
                site.process.wait()
                # It may first report its answer to a proposal that came after it was Ready.
                assert any("Trying again" in line for line in iter(agent.stdout.readline, ""))
                with served(tmp_path, "--workers", "1", "--port", site.url.rpartition(":")[2]) as game.site:
                    game.order("Turkey", "All hold", ready=True)
                    assert "F1901M: France is Ready\n" in iter(agent.stdout.readline, "")
                    game.gm("end")
                    assert agent.wait(30) == 0
                    assert any(
                        row["type"] == "move" for row in game.rows("S1901M").values() if row["power"] == "France"
                    )
            finally:
                agent.kill()
