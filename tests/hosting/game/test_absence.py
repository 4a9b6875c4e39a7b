"""Absent players, silent tables, resignations and substitutes."""

import pytest

from tests.support.hosting import HOUR, LocalSite
from tests.support.rulings import eliminate

ENGLAND, FRANCE, ITALY = PEOPLE = ("England", "France", "Italy")
BOTS = ["Austria", "Germany", "Russia", "Turkey"]
DEFAULTS = {"absent_after": 2, "wait_for_silent": True}


@pytest.fixture
def site(tmp_path):
    return LocalSite(tmp_path)


def start(site, *, bots=(), lobby=False, **settings):
    """A classic game. With no bots, only the three people's powers are left on the board."""
    game = site.create(variant="classic", bots=list(bots), lobby=lobby, settings={**DEFAULTS, **settings})
    if not bots:
        for power in BOTS:
            eliminate(game, power)
    return game


def hold(game, *powers, ready=True):
    phase = game.state["phase"]
    for power in powers:
        game.order(power, "All hold", ready=ready, phase=phase)


def run_out(game):
    """Lets the deadline and its grace pass."""
    game.site.wait((game.state["deadline"] - game.site.now) / HOUR + 1)


def play(game, *powers):
    """Plays one phase, in which only these powers answer."""
    phase = game.state["phase"]
    hold(game, *powers)
    if game.state["phase"] == phase:
        run_out(game)


def lose_italy(game):
    play(game, *PEOPLE)
    play(game, ENGLAND, FRANCE)
    assert not absent(game)
    play(game, ENGLAND, FRANCE)
    assert absent(game) == [ITALY]


def absent(game):
    return [seat["powers"][0] for seat in game.state["table"] if seat["absent"]]


def events(game, kind):
    return [event["text"] for event in game.call(None, "GET", "/log") if event["kind"] == kind]


def join(game, token, status=None, **more):
    return game.site.call(token, "POST", f"{game.base}/join", {"name": "Ann", **more}, status)


def test_two_missed_moves_make_a_seat_absent_until_it_orders(site):
    game = start(site)
    lose_italy(game)
    assert "Italy counts as absent" in events(game, "absent")[0]
    assert "You count as absent" in game.call(ITALY, "GET")["you"]["attendance"]["missed_because"]
    hold(game, ENGLAND, FRANCE)
    assert game.state["phase"] == "S1903M"  # judged at once
    game.order(ITALY, "A Rom H")
    assert not absent(game) and len(events(game, "returned")) == 1
    hold(game, ENGLAND, FRANCE)
    assert game.state["phase"] == "S1903M"


@pytest.mark.slow
def test_misses_must_be_in_a_row(site):
    game = start(site)
    for powers in (PEOPLE, PEOPLE[:2], PEOPLE, PEOPLE[:2]):
        play(game, *powers)
    assert game.state["phase"] == "S1903M" and not absent(game)


@pytest.mark.slow
def test_an_absent_seat_gets_no_grace_and_no_veto_but_shares_the_draw(site):
    game = start(site)
    lose_italy(game)
    hold(game, ENGLAND, FRANCE, ready=False)
    site.wait((game.state["deadline"] - site.now) / HOUR)
    assert game.state["phase"] == "S1903M"
    for power in (ENGLAND, FRANCE):
        game.call(power, "PUT", "/draw", {"draw": True})
    assert sorted(game.state["outcome"]["draw"]) == sorted(PEOPLE)


@pytest.mark.slow
def test_votes_neither_keep_a_seat_present_nor_bring_it_back(site):
    game = site.create(["PO", "UK"], settings={"absent_after": 1})
    game.order("PO", "1: A Aus - Svn")
    play(game, "UK")
    assert absent(game) == ["PO"]
    before = game.state
    game.order("PO", "1: A Aus - Svn")
    game.call("PO", "PUT", "/draw", {"draw": True})
    assert game.state == before


@pytest.mark.slow
def test_an_exile_is_never_absent_and_an_undo_puts_absence_right(site):
    game = start(site)
    lose_italy(game)
    eliminate(game, ITALY)
    assert not absent(game)
    game.gm("undo")
    assert absent(game) == [ITALY]
    while game.state["phase"] != "S1902M":
        game.gm("undo")
    assert not absent(game)
    game.gm("judge", phase="S1902M")
    assert absent(game) == [ITALY]


@pytest.mark.slow
def test_turning_absence_off_brings_everyone_back(site):
    game = start(site)
    lose_italy(game)
    game.call("GM", "PUT", "/gm/settings", {"absent_after": 0})
    assert not absent(game)


@pytest.mark.slow
@pytest.mark.parametrize("bot_for_absent", [False, True])
def test_a_bot_plays_an_absent_seat_only_if_the_gm_chose_so(site, bot_for_absent):
    game = start(site, bot_for_absent=bot_for_absent)
    lose_italy(game)
    hold(game, ENGLAND, FRANCE)
    assert game.call(None, "GET", "/phases/F1902M")["report"].get("bots", []) == [ITALY] * bot_for_absent
    assert absent(game) == [ITALY]
    game.call(ITALY, "POST", "/return")
    assert not absent(game)


def test_the_first_turn_waits_one_more_period_and_then_counts_the_silent_absent(site):
    game = start(site)
    first_deadline = game.state["deadline"]
    play(game, ENGLAND)
    assert (game.state["phase"], game.state["deadline"]) == ("S1901M", first_deadline + 24 * HOUR)
    assert "waits one more period" in events(game, "deadline")[0] and not absent(game)
    play(game, FRANCE)
    assert game.state["phase"] == "F1901M" and absent(game) == [ITALY]
    game.gm("undo")
    assert not absent(game)


def test_a_phase_that_nobody_answers_pauses_until_someone_does(site):
    game = start(site)
    play(game, *PEOPLE)
    run_out(game)
    site.wait(62 * 24)
    assert (game.state["phase"], game.state["paused"]) == ("F1901M", True)
    assert "nobody sent orders" in events(game, "paused")[0]
    hold(game, FRANCE)
    state = game.state
    assert (state["phase"], state["paused"]) == ("F1901M", False) and state["deadline"] >= site.now + 12 * HOUR


@pytest.mark.slow
def test_an_order_does_not_end_the_gms_pause(site):
    game = start(site)
    run_out(game)
    game.gm("pause")
    hold(game, FRANCE)
    assert game.state["paused"]


@pytest.mark.slow
def test_two_who_have_gone_cannot_hold_the_others_for_ever(site):
    game = start(site)
    game.gm("edit", edit="remove Par; remove Rom")
    play(game, *PEOPLE)
    play(game, *PEOPLE)
    run_out(game)
    assert (game.state["phase"], game.state["paused"]) == ("W1901A", True)
    site.wait(36)
    assert (game.state["phase"], game.state["paused"]) == ("W1901A", False)
    run_out(game)
    assert (game.state["phase"], game.state["paused"]) == ("S1902M", False)


@pytest.mark.slow
def test_a_deserted_table_stops_and_one_player_can_start_it_again(site):
    game = start(site, bot_for_absent=True)
    lose_italy(game)
    game.call(FRANCE, "POST", "/resign")
    while not game.state["paused"]:
        run_out(game)
    phase = game.state["phase"]
    site.wait(62 * 24)
    assert game.state["phase"] == phase and "every player is absent" in events(game, "paused")[0]
    assert "would pause again" in game.call("GM", "POST", "/gm/resume", status=409)["detail"]
    game.call(ITALY, "POST", "/return")
    assert not game.state["paused"] and absent(game) == [ENGLAND, FRANCE]


@pytest.mark.slow
def test_a_lone_players_first_turn_is_never_judged_without_them(site):
    game = start(site, bots=[*BOTS, ENGLAND, FRANCE])
    run_out(game)
    run_out(game)
    assert (game.state["phase"], game.state["paused"]) == ("S1901M", True)
    hold(game, ITALY)
    assert (game.state["phase"], game.state["paused"]) == ("F1901M", False)


def test_a_resigned_seat_is_not_waited_for_and_its_link_says_why_it_is_dead(site):
    game = start(site)
    hold(game, ENGLAND, FRANCE)
    game.call(ITALY, "POST", "/resign")
    assert game.state["phase"] == "F1901M" and absent(game) == [ITALY]
    assert "you have resigned" in game.call(ITALY, "GET", status=401)["detail"]
    join(game, game.gm("seats/Italy/offer")["token"])
    assert not absent(game)


def test_a_player_plays_on_until_a_substitute_comes(site):
    game = start(site)
    withdrawn = game.call(ITALY, "POST", "/substitute")["token"]
    game.call(ITALY, "DELETE", "/substitute")
    join(game, withdrawn, 409)
    invitation = game.call(ITALY, "POST", "/substitute")["token"]
    game.order(ITALY, "A Rom - Apu")
    newcomer = join(game, invitation)["token"]
    assert site.call(newcomer, "GET", f"{game.base}/orders/Italy")["text"] == "A Rom - Apu"
    assert "a new player has taken over" in game.call(ITALY, "GET", status=401)["detail"]


@pytest.mark.slow
def test_a_new_link_closes_an_invitation_that_the_old_one_made(site):
    game = start(site)
    invitation = game.call(ITALY, "POST", "/substitute")["token"]
    game.gm("seats/Italy/link")
    join(game, invitation, 409)


@pytest.mark.slow
def test_coming_back_closes_the_gms_offer(site):
    game = start(site)
    lose_italy(game)
    invitation = game.gm("seats/Italy/offer")["token"]
    hold(game, ITALY)
    join(game, invitation, 409)


@pytest.mark.slow
def test_the_games_invitation_offers_only_an_absent_seat(site):
    game = start(site, offer_absent_seats=True)
    invitation = game.made["invite"]["token"]
    join(game, invitation, 409)
    lose_italy(game)
    assert site.call(invitation, "GET", game.base)["invitation"]["powers"] == [ITALY]
    join(game, invitation, 409, prefer=[FRANCE])
    newcomer = join(game, invitation, prefer=[ITALY])["token"]
    assert list(site.call(newcomer, "GET", game.base)["you"]["powers"]) == [ITALY] and not absent(game)
    join(game, invitation, 409)


@pytest.mark.slow
def test_the_lobbys_link_gives_no_seat_away_unless_the_gm_chose_so(site):
    game = start(site, bots=[*BOTS, ENGLAND, FRANCE], lobby=True)
    invitation = game.made["invite"]["token"]
    site.call(join(game, invitation)["token"], "POST", f"{game.base}/resign")
    join(game, invitation, 409)
    game.call("GM", "PUT", "/gm/settings", {"offer_absent_seats": True})
    join(game, invitation)
    assert not absent(game) and not game.state["paused"]
