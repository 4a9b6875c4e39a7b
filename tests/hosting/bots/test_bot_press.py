"""Bots' seats in a hosted game's press."""

import json
from dataclasses import replace
from functools import partial

import pytest

from raspad import Game
from raspad.bots import Searcher, view_for
from raspad.bots.bargaining.trust import conduct
from raspad.hosting import Terms
from raspad.hosting.bots import bot_seats, suggestions
from raspad.hosting.bots.jobs import PackedView, encoded_orders
from raspad.hosting.lobby.visitors import VisitorQuota
from raspad.hosting.press import exchanges
from raspad.hosting.press.messages import ONLY_PROPOSALS, offer_as_bot
from tests.support.hosting import LocalSite

POWERS = ["Austria", "England", "France", "Germany", "Italy", "Russia", "Turkey"]
HELP = {"France": "A Mar S A Mun - Bur", "Germany": "A Mun - Bur"}


@pytest.fixture
def site(tmp_path):
    return LocalSite(tmp_path)


def create(site, people=("France",)):
    bots = [power for power in POWERS if power not in people]
    return site.create(variant="classic", bots=bots, settings={"bot_level": "easy"})


def think(game):
    """As a worker would. Gives the number of questions that there were."""
    host, count = game.site.host, 0
    while True:
        with host.reading(game.made["id"]) as hosted:
            questions = bot_seats.worth_asking(hosted)
            if not questions:
                return count
            view = questions[0].view()
        answer = PackedView.of(view).put_to(questions[0].ask)
        with host.answering(game.made["id"]) as hosted:
            questions[0].keep(hosted, answer)
        count += 1


def send(game, to, status=None, who="France", **more):
    return game.call(who, "POST", "/press", {"text": "Well?", "to": to, **more}, status)


def mail(game, who="France"):
    return game.call(who, "GET", "/press")


def answer_to(game, message, who="France"):
    (found,) = (each for each in mail(game, who) if each["answer"] and each["answer"]["to"] == message["id"])
    return found


def propose(game, to, **terms):
    send(game, [to], **terms)
    message = mail(game)[-1]
    think(game)
    return answer_to(game, message)


@pytest.mark.slow
def test_a_bot_answers_keeps_its_word_and_remembers_after_a_restart(site):
    game = create(site)
    think(game)
    hold = {"Germany": "A Mun S A Ber", "France": "A Par - Pic"}
    assert propose(game, "Germany", proposal=hold, empty=["burgundy"])["text"].startswith("Yes. ")
    game.order("France", "A Par - Bur", ready=True)
    assert game.rows("S1901M")["A Mun"]["order"] == "A Mun S A Ber"
    game.site = LocalSite(site.folder)
    refusal = propose(game, "Germany", against="Russia")
    assert refusal["answer"]["yes"] is False
    assert refusal["text"].startswith("No. You broke your word in Spring 1901. Your order was: Army in Paris moves to")


def struck(game, bot, **terms):
    """Strike a deal as if the bot had offered it."""
    with game.site.host.writing(game.made["id"]) as hosted:
        offer_as_bot(hosted, bot, "France", "Shall we?", {}, Terms(**terms))
    send(game, [bot], answer={"to": mail(game)[-1]["id"], "yes": True})


def next_movement(game, orders):
    game.order("France", orders)
    game.gm("judge", phase=game.state["phase"])
    while not game.state["phase"].endswith("M"):
        game.gm("judge", phase=game.state["phase"])


def reproaches(game, who="France"):
    return [each for each in mail(game, who) if each["text"].startswith("You broke")]


@pytest.mark.slow
def test_a_stab_after_two_kept_deals_is_named_once_unprompted_and_no_peace_is_offered(site):
    game = site.create(variant="classic", bots=["Germany"], settings={"press_in_builds": False})
    for orders in ("All hold", "All hold", "A Par - Pic"):
        assert not reproaches(game)
        struck(game, "Germany", empty=("Pic",))
        next_movement(game, orders)
    seen = len(mail(game))
    assert reproaches(game) == mail(game)[-1:]
    assert "Spring 1902. Your order was: Army in Paris moves to Picardy. To earn" in mail(game)[-1]["text"]
    think(game)
    next_movement(game, "All hold")
    think(game)
    assert len(mail(game)) == seen and not reproaches(game, "Italy") and not mail(game, "GM")
    assert "You broke" in propose(game, "Germany", empty=["Pic"])["text"]


@pytest.mark.slow
def test_a_reproach_waits_until_press_is_open(site):
    game = site.create(variant="classic", bots=["Germany"], settings={"press_in_builds": False})
    next_movement(game, "All hold")
    struck(game, "Germany", empty=("Spa",))
    game.order("France", "A Mar - Spa")
    game.gm("judge", phase="F1901M")
    assert game.state["phase"] == "W1901A" and not reproaches(game)
    game.gm("judge", phase="W1901A")
    assert len(reproaches(game)) == 1


def deals_between_bots(game):
    with game.site.host.reading(game.made["id"]) as hosted:
        records = exchanges.of_this_phase(hosted)
        return exchanges.decode(
            hosted, [each for each in records if {each.sender, each.recipient} <= set(POWERS) - {"France"}]
        )


@pytest.mark.slow
def test_bots_deal_with_each_other_in_private_and_keep_their_word(site):
    game = create(site)
    think(game)
    deals = [each for each in deals_between_bots(game) if each.accepted]
    assert deals and mail(game, "GM") == mail(game, None) == []
    assert all(message["to"] == ["France"] for message in mail(game))
    game.site = LocalSite(site.folder)
    assert think(game) == 0
    game.order("France", "All hold", ready=True)
    played = Game.from_json(json.dumps(game.call(None, "GET", "/game")))
    for deal in deals:
        assert [each.breach for each in conduct(view_for(played, deal.sender, 0, deals), deal.to)] == [None]


@pytest.mark.slow
def test_the_bots_deals_depend_neither_on_a_persons_proposals_nor_on_how_soon_they_are_ready(tmp_path):
    def deals(folder, act):
        (tmp_path / folder).mkdir()
        game = create(LocalSite(tmp_path / folder))
        act(game)
        if game.state["phase"] == "S1901M":
            game.order("France", "All hold", ready=True)
        game.gm("undo")
        think(game)
        return deals_between_bots(game)

    def propose_to_all(game):
        send(game, [power for power in POWERS if power != "France"], empty=["Tyr", "Gal", "Bla", "Nth"])

    assert deals("slow", think) == deals("at once", lambda game: None) == deals("busy", propose_to_all) != []


def test_bots_make_a_few_offers_to_their_neighbours(site):
    game = create(site)
    think(game)
    senders = [message["from"] for message in mail(game)]
    assert senders and len(set(senders)) == len(senders) and set(senders) <= {"England", "Germany", "Italy"}
    assert all(message["asks"] and message["to"] == ["France"] for message in mail(game))
    game.gm("pause")
    assert think(game) == 0


@pytest.mark.slow
def test_a_bot_that_is_ignored_stops_asking(site):
    game = create(site)
    while game.state["phase"] != "S1903M":
        think(game)
        game.gm("judge", phase=game.state["phase"])
    senders = [message["from"] for message in mail(game)]
    assert max(map(senders.count, senders)) == 2


def test_a_bots_offer_is_answered_once_and_only_yes_changes_what_it_must_think(site):
    game = create(site, ["France", "Turkey"])
    think(game)
    first, second, *_ = mail(game)

    def answer(message, yes, status=None, **more):
        return send(game, [message["from"]], status, answer={"to": message["id"], "yes": yes}, **more)

    assert "goes to" in answer({**first, "from": "Turkey"}, True, 400)["detail"]
    assert "not a proposal to you" in answer({**first, "id": 99}, True, 400)["detail"]
    assert "cannot carry" in answer(first, True, 400, against="Russia")["detail"]
    answer(first, False)
    assert think(game) == 0
    assert "already" in answer(first, True, 409)["detail"]
    for _ in range(2):
        answer(second, True, key="retried")
    assert think(game) == 1
    assert [answer_to(game, each)["answer"]["yes"] for each in (first, second)] == [False, True]
    game.gm("judge", phase="S1901M")
    assert "now in F1901M" in answer(first, True, 409)["detail"]


def test_press_is_open_in_a_solo_game(site):
    site.app.state.visitor_quota = VisitorQuota(9, 9, 9)
    made = site.call(None, "POST", "/api/solo", {"power": "PO"})
    assert site.call(None, "GET", f"/api/games/{made['id']}")["press_closed"] is None


def test_plain_text_gets_one_note_and_no_thought(site):
    game = create(site)
    think(game)
    before = len(mail(game))
    for to in (["Turkey"], ["Turkey"], None):
        send(game, to)
    assert [message["text"] for message in mail(game)[before:]] == ["Well?", ONLY_PROPOSALS, "Well?", "Well?"]
    assert think(game) == 0


def test_a_flood_of_proposals_is_refused_at_the_door(site):
    game = create(site)
    think(game)
    for _ in range(6):
        send(game, ["Turkey"], against="Turkey")
    assert "at most 6" in send(game, ["Turkey", "Italy"], 409, against="Russia")["detail"]
    assert think(game) == 6
    game.gm("judge", phase="S1901M")
    send(game, ["Turkey"], against="Russia")


def test_bots_are_silent_while_press_is_closed(site):
    game = create(site)
    send(game, ["Germany"], proposal=HELP)
    game.call("GM", "PUT", "/gm/settings", {"press": False})
    think(game)
    assert len(mail(game)) == 1
    game.call("GM", "PUT", "/gm/settings", {"press": True})
    think(game)
    assert answer_to(game, mail(game)[0])["from"] == "Germany"


def test_in_a_group_all_hear_the_answer_under_their_own_ids(site):
    game = create(site, ["France", "Italy"])
    send(game, ["France"])
    send(game, ["Germany", "Italy"], proposal=HELP)
    think(game)
    assert answer_to(game, {"id": 2})["text"] == answer_to(game, {"id": 1}, "Italy")["text"]
    assert mail(game, "GM") == mail(game, None) == []


def test_nothing_that_a_bot_is_asked_depends_on_what_others_keep_secret(site):
    game = site.create(variant="classic", bots=["Germany"])
    send(game, ["Germany"], proposal=HELP)

    def asked():
        with site.host.reading(game.made["id"]) as hosted:
            views = [question.view() for question in bot_seats.worth_asking(hosted)]
        return [(view.position, view.press, view.past, view.listeners, view.random.random()) for view in views]

    before = asked()
    game.order("France", "A Par - Bur")
    send(game, ["Italy"], against="Germany")
    send(game, ["Austria"], who="Italy", against="Germany")
    assert len(before) == 2 and asked() == before


@pytest.mark.parametrize(
    ("terms", "status", "complaint"),
    [
        ({"empty": ["Atlantis"]}, 400, "Atlantis"),
        ({"empty": ["Bur"] * 13}, 422, "12"),
        ({"against": "Narnia"}, 400, "Narnia"),
    ],
)
def test_unsound_terms_are_refused(site, terms, status, complaint):
    game = create(site)
    assert complaint in str(send(game, ["Germany"], status, **terms))
    assert mail(game) == []


def deal_warnings(game, who="France"):
    sheet = game.call(who, "GET", "/orders/France/sheet")
    unkept = [words for words in sheet["warnings"] if "Germany" in words]
    assert [words for words in sheet["doubts"] if "Germany" in words] == unkept
    return unkept


@pytest.mark.slow
def test_orders_that_go_against_a_deal_are_warned_of_and_the_gm_is_not_told(site):
    game = create(site)
    think(game)
    terms = {"Germany": "A Mun S A Ber", "France": "A Par - Pic"}
    assert propose(game, "Germany", proposal=terms, empty=["burgundy"])["answer"]["yes"]
    assert deal_warnings(game) == ["you promised Germany 'A Par - Pic', and have not given it"]
    game.order("France", "A Par - Pic\nA Mar - Bur")
    assert deal_warnings(game) == ["'A Mar - Bur' breaks your deal with Germany, which will remember it"]
    assert deal_warnings(game, "GM") == []
    game.order("France", "A Par - Pic\nA Mar - Spa")
    assert deal_warnings(game) == []


@pytest.mark.slow
def test_suggested_orders_keep_the_players_word_and_do_not_show_it_to_the_gm(site, monkeypatch):
    small = replace(suggestions.ADVISER.args[0], searcher=Searcher(effort=20))
    monkeypatch.setattr(suggestions, "ADVISER", partial(encoded_orders, small))
    game = create(site)
    think(game)

    def suggested(who):
        return game.call(who, "POST", "/orders/France/suggestion", {"phase": "S1901M"})["draft"]["text"]

    before = suggested("GM")
    assert "F Bre S A Par - Pic" not in before
    assert propose(game, "Germany", proposal={"France": "A Par - Pic\nF Bre S A Par - Pic"})["answer"]["yes"]
    assert "F Bre S A Par - Pic" in suggested("France")
    assert suggested("GM") == before
