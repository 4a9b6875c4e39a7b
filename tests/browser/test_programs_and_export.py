"""A seat that a program plays, and the export of press, in a real browser."""

from tests.support.browsing import link

NOTICE = "After this game, the GM can export all its press"
PROGRAM = "<b>llm</b>:" + "W" * 49


def test_a_program_is_marked_and_answered_until_its_player_is_back(visit, server):
    game = server.create(["PO", "UK"], settings={"export_press": True})
    game.call("PO", "PUT", "/program", {"name": PROGRAM})
    game.call("PO", "POST", "/press", {"text": "Shall we?", "to": ["UK"], "empty": ["Lvi"]})
    ukraine = visit(link(game, "UK"))
    ukraine.open("overview")
    ukraine.sees(f"played by a program ({PROGRAM})")
    ukraine.page.get_by_text(PROGRAM).scroll_into_view_if_needed()
    ukraine.shoot("program, standings")
    ukraine.open("press")
    ukraine.page.locator('[data-with="PO,UK"]').click()
    ukraine.sees(NOTICE)
    ukraine.sees("Poland (program) ·")
    ukraine.shoot("program, press")
    ukraine.audit()
    ukraine.press("Yes")
    ukraine.sees("You ·")
    assert game.call("PO", "GET", "/press")[-1]["answer"] == {"to": 1, "yes": True}

    poland = visit(link(game, "PO"))
    poland.open("orders")
    poland.sees("a program plays your seat")
    poland.shoot("program, own seat")
    poland.press("I am playing again")
    poland.press("Tell the table")
    poland.does_not_see("a program plays your seat")
    assert not any(seat["by_program"] for seat in game.state["table"])


def test_a_joiner_is_told_of_the_export_and_the_gm_takes_it_after_the_end(visit, server):
    game = server.create(["PO", "UK"], lobby=True, settings={"export_press": True})
    joiner = visit(game.made["invite"]["link"])
    joiner.sees(NOTICE)
    joiner.page.get_by_text(NOTICE).scroll_into_view_if_needed()
    joiner.shoot("export, joining")
    invitation = game.made["invite"]["token"]
    game.tokens["PO"] = server.call(invitation, "POST", f"{game.base}/join", {"name": "Ann", "prefer": ["PO"]})["token"]
    game.gm("start")
    game.call("PO", "POST", "/press", {"text": "Between us", "to": ["UK"]})

    gm = visit(game.made["gm"]["link"].replace("#", "?panel=gm&part=manage#"))
    gm.sees("You can export it once the game is over.")
    game.gm("end")
    gm.press("Export the press")
    gm.sees("own threads or channels")
    gm.shoot("export, asking")
    with gm.page.expect_download() as download, gm.page.expect_request("**/gm/press") as request:
        gm.press("Export it")
    assert request.value.method == "POST" and "idempotency-key" not in request.value.headers
    assert download.value.suggested_filename.endswith(".jsonl")
    assert '"text":"Between us"' in download.value.path().read_text(encoding="utf-8")
