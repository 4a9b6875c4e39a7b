import json
import sqlite3
import threading

import pytest

from raspad import Game
from tests.support.files import SAMPLES
from tests.support.hosting import HOUR, Hosted, LocalSite, served


@pytest.fixture
def site(tmp_path):
    return LocalSite(tmp_path)


@pytest.mark.slow
def test_a_phase_is_judged_early_once_all_are_ready_and_deadlines_keep_their_hour(site):
    game = site.create(["PO", "UK"])
    first = game.state["deadline"]
    site.wait(5)
    game.order("PO", "A War - Poz", ready=True)
    game.order("UK", "A Kyv - Lvi")
    assert game.state["phase"] == "S1992M"
    game.call("UK", "PUT", "/ready/UK", {"phase": "S1992M", "ready": True})
    assert game.rows("S1992M")["A War"]["order"] == "A War - Poz"
    assert game.rows("S1992M")["A Cai"].get("cause") != "unordered"  # a bot
    for _ in range(4):
        state = game.state
        assert (state["deadline"] - first) % (24 * HOUR) == 0
        assert 12 * HOUR <= state["deadline"] - site.now <= 48 * HOUR
        game.gm("judge", phase=state["phase"])


def test_all_holds_is_no_miss_and_gets_no_grace(site):
    game = site.create(["PO"])
    game.order("PO", "A War H\nA Gda H")
    site.wait(23.99)
    assert game.state["phase"] == "S1992M"
    site.wait(0.02)
    assert game.state["phase"] == "F1992M"


@pytest.mark.parametrize(("policy", "unordered"), [("disorder", True), ("bot", False)])
def test_a_miss_gets_grace_and_then_the_policy(site, policy, unordered):
    game = site.create(["PO", "UK"], settings={"missed": policy})
    site.wait(24.5)
    game.order("UK", "A Kyv - Lvi")
    assert game.state["phase"] == "S1992M"
    site.wait(0.6)
    rows = game.rows("S1992M")
    assert rows["A Kyv"]["order"] == "A Kyv - Lvi" and (rows["A War"].get("cause") == "unordered") == unordered


def test_grace_lasts_until_the_late_player_is_ready(site):
    game = site.create(["PO"])
    site.wait(24.1)
    game.order("PO", "A War - Poz")
    site.wait(0.5)
    game.order("PO", "A War - Poz\nA Gda - Ols", ready=True, phase="S1992M")
    assert game.rows("S1992M")["A Gda"]["order"] == "A Gda - Ols"


def test_a_save_based_on_old_orders_is_refused(site):
    game = site.create(["PO"])
    game.order("PO", "A War - Poz")
    body = {"phase": "S1992M", "text": "A Gda H"}
    game.call("PO", "PUT", "/orders/PO", {**body, "replaces": ""}, 412)
    assert game.call("PO", "PUT", "/orders/PO", {**body, "replaces": "A War - Poz"})["saved"]


def test_undoing_an_edit_keeps_the_time_that_was_left(site):
    game = site.create(["PO"])
    game.gm("extend", minutes=72 * 60)
    deadline = game.state["deadline"]
    site.wait(95)
    game.gm("edit", edit="move War Poz")
    game.gm("undo")
    site.wait(0.1)
    game.gm("resume")
    assert game.state["deadline"] == deadline + 0.1 * HOUR


def test_a_bot_that_takes_a_seat_orders_afresh_and_ends_no_game(site):
    game = site.create(["PO", "UK"])
    game.call("UK", "PUT", "/draw", {"draw": True})
    game.order("PO", "A War H")
    game.gm("seats/PO", bot=True)
    game.gm("judge", phase="S1992M")
    assert game.rows("S1992M")["A Gda"].get("cause") != "unordered"


def test_a_late_submission_is_refused_and_never_lands_in_the_next_phase(site):
    game = site.create(["PO"])
    game.order("PO", "A War - Poz")
    site.now += 24 * HOUR
    assert "deadline" in game.order("PO", "A War - Lvi", phase="S1992M", status=409)["detail"]
    site.wait(0)
    assert "now in F1992M" in game.order("PO", "A Gda - Ols", phase="S1992M", status=409)["detail"]
    assert game.rows("S1992M")["A War"]["order"] == "A War - Poz"
    assert game.call("PO", "GET", "/orders/PO")["text"] == ""


def test_submissions_that_race_the_judge_count_in_full_or_are_refused(site):
    game = site.create()
    outcomes = {}

    def send(power, units):
        body = {"phase": "S1992M", "text": "\n".join(f"{unit} H" for unit in units)}
        headers = {"Authorization": f"Bearer {game.tokens[power]}"}
        outcomes[power] = site.client.put(f"{game.base}/orders/{power}", json=body, headers=headers).status_code

    forces = {p: units for p, units in Game.new().position.to_dict()["units"].items() if p in game.tokens}
    threads = [threading.Thread(target=send, args=each) for each in forces.items()]
    threads.insert(5, threading.Thread(target=game.gm, args=["judge"], kwargs={"phase": "S1992M"}))
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    rows = game.rows("S1992M")
    for power, units in forces.items():
        assert {rows[unit].get("cause") for unit in units} == {{200: None, 409: "unordered"}[outcomes[power]]}
    assert game.call("GM", "GET", "/gm/orders")["orders"] == {}


def test_pause_and_extend_do_not_shift_later_deadlines(site):
    game = site.create(["PO"])
    first = game.state["deadline"]
    game.gm("pause")
    site.wait(1)
    game.gm("resume")
    assert game.state["deadline"] == first + HOUR
    game.gm("pause")
    site.wait(70)
    assert game.state["phase"] == "S1992M"
    game.gm("resume")
    assert game.state["deadline"] == first + 71 * HOUR
    game.gm("extend", minutes=90)
    assert game.state["deadline"] == first + 72.5 * HOUR
    game.order("PO", "All hold")
    site.wait(26.6)
    assert (game.state["phase"], game.state["deadline"]) == ("F1992M", first + 96 * HOUR)


def test_unreadable_text_keeps_the_earlier_orders_and_blank_text_withdraws(site):
    game = site.create(["PO"])
    assert game.order("PO", "A War - Poz")["saved"]
    assert not game.order("PO", "A War - Xyzzy", ready=True)["saved"]
    stored = game.call("PO", "GET", "/orders/PO")
    assert [line["order"] for line in stored.pop("read_back")["lines"]] == [None, "A War - Poz"]  # a question
    assert stored == {"phase": "S1992M", "text": "A War - Poz", "ready": False}
    game.order("PO", " ")
    assert not game.call("GM", "GET")["seats"]["PO"]["submitted"]


def test_undo_pauses_and_loses_no_orders(site):
    game = site.create(["PO"])
    game.order("PO", "A War - Poz", ready=True)
    game.order("PO", "A Gda - Ols")
    game.gm("undo")
    assert game.state["paused"] and game.call("PO", "GET", "/orders/PO")["text"] == "A War - Poz"
    preview = game.call("GM", "GET", "/gm/preview")["report"]
    game.gm("judge", phase="S1992M")
    assert game.call(None, "GET", "/phases/S1992M")["report"] == preview
    assert game.call("PO", "GET", "/orders/PO")["text"] == "A Gda - Ols"


def test_exiles_vote_and_write_but_are_not_awaited_and_have_no_say_in_a_draw(site):
    game = site.create(["PO", "UK", "YU"])
    game.gm("edit", edit="owner Bgd none owner Pod none remove Bgd remove Pod")
    assert game.order("YU", "1: A Aus - Svn")["saved"]
    assert "YU" not in game.call("GM", "GET")["seats"]
    game.call("YU", "POST", "/press", {"text": "Remember us"})
    game.call("YU", "PUT", "/draw", {"draw": True}, 403)
    for power in ("PO", "UK"):
        game.order(power, "All hold", ready=True)
    assert game.state["phase"] == "F1992M"
    game.call("GM", "POST", "/gm/reveal", status=409)
    game.call("PO", "PUT", "/draw", {"draw": True})
    assert game.state["outcome"] is None
    game.call("UK", "PUT", "/draw", {"draw": True})
    assert len(game.state["outcome"]["draw"]) == 9
    assert "votes" not in game.call(None, "GET", "/phases/S1992M")
    game.gm("reveal")
    assert any(vote["power"] == "YU" for vote in game.call(None, "GET", "/phases/S1992M")["votes"])


def test_press(site):
    game = site.create()
    game.call("PO", "POST", "/press", {"text": "Hello all"})
    game.call("PO", "POST", "/press", {"text": "Lviv is yours", "to": ["Ukraine", "EG"]})
    assert [game.call(who, "GET")["press"] for who in ("PO", "UK", "RO", None)] == [
        {"messages": messages, "unread": unread} for messages, unread in ((2, 0), (2, 2), (1, 1), (1, 0))
    ]
    game.call("UK", "PUT", "/press/seen", {"seen": 1})
    assert [message["unread"] for message in game.call("UK", "GET", "/press")] == [False, True]
    game.call("GM", "PUT", "/gm/settings", {"press": False})
    game.call("PO", "POST", "/press", {"text": "Psst", "to": ["UK"]}, 403)
    game.call("PO", "POST", "/press", {"text": "A question", "to": ["GM"]})


def test_a_handover_kills_the_old_link(site):
    game = site.create(["PO", "UK"])
    token = game.gm("seats/PO", bot=False)["token"]
    game.call("PO", "GET", "/orders/PO", status=401)
    game.tokens["PO"] = token
    game.order("PO", "A War - Poz", ready=True)
    game.gm("seats/UK", bot=True)
    game.call("UK", "GET", status=401)
    assert game.state["phase"] == "F1992M"


def test_import_and_export_are_the_command_lines_file(site):
    file = json.loads((SAMPLES / "game-v1.json").read_text(encoding="utf-8"))
    game = Hosted(site, site.call(site.admin, "POST", "/api/imports", file))
    assert game.state["paused"] and game.call("PO", "GET", "/orders/PO")["text"] == "A War - Bra"
    assert game.call("GM", "GET", "/gm/export") == json.loads(Game.load(SAMPLES / "game-v2.json").to_json())
    assert "not a Raspad game" in site.call(site.admin, "POST", "/api/imports", {"a": 1}, 400)["detail"]


@pytest.mark.parametrize("variant", ["dissolution-1", "classic", "armed-neutrals", "ford"])
def test_every_variant_is_hosted(site, tmp_path, variant):
    (tmp_path / "variants").mkdir()
    (tmp_path / "variants" / "ford").symlink_to(SAMPLES / "variant-v1")
    game = site.create(variant=variant)
    power = game.made["seats"][0]["powers"][0]
    orders = [options[-1] for options in game.call(None, "POST", "/legal", {"power": power})["orders"].values()]
    assert game.order(power, "\n".join(orders))["overlay"]["board"].count("data-order") == len(orders)
    game.gm("judge", phase=game.state["phase"])
    assert "data-unit" in json.dumps(game.call(None, "GET", "/phases/now?maps=true"))
    site.call(site.admin, "POST", "/api/games", {"variant": str(SAMPLES / "variant-v1")[-80:]}, 400)


def test_one_seat_plays_a_side_and_the_sandbox_does_not_betray_the_toss(site):
    seen = set()
    for toss in (0, 1):
        game = site.create(variant="classic", rules={"players": 2, "toss": toss})
        assert game.call("England", "PUT", "/orders/Russia", {"phase": "S1914M", "text": "A War - Gal"})["saved"]
        game.call("England", "GET", "/orders/Italy", status=403)
        seen.add(json.dumps(game.call(None, "POST", "/sandbox", {"position": {"phase": "F1914M"}, "orders": {}})))
        while game.state["phase"] != "S1915M":
            game.gm("judge", phase=game.state["phase"])
        game.call(("England", "Austria")[toss], "GET", "/orders/Italy")
    assert len(seen) == 1


@pytest.mark.slow
def test_a_confirmed_submission_survives_a_kill_and_a_missed_deadline_is_put_back(tmp_path):
    with served(tmp_path) as site:
        game = site.create(["PO"])
        assert game.order("PO", "A War - Poz")["saved"]
        site.process.kill()
        assert not any(token in site.process.stdout.read() for token in game.tokens.values() if token)
    with sqlite3.connect(tmp_path / "raspad.sqlite3") as db:  # as though it had been down for a month
        db.execute(
            "UPDATE games SET anchor = anchor - :t, deadline = deadline - :t, wake = wake - :t", {"t": 720 * HOUR}
        )
    db.close()
    with served(tmp_path) as game.site:
        game.gm("pause")
        assert game.state["phase"] == "S1992M" and game.state["time_left"] > HOUR / 2
        game.gm("judge", phase="S1992M")
        assert game.rows("S1992M")["A War"]["order"] == "A War - Poz"
