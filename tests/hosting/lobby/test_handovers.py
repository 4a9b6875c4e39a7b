"""What a change of a seat's holder or link must not leave open."""

from raspad.hosting.game import seats
from tests.support.hosting import LocalSite


def test_locked_orders_cannot_be_dropped_by_giving_the_seat_to_a_bot(tmp_path):
    game = LocalSite(tmp_path).create()
    game.order("PO", "A War H")
    game.gm("judge", phase="S1992M")
    game.gm("undo", lock=True)
    assert "locked" in game.call("GM", "POST", "/gm/seats/PO", {"bot": True}, 409)["detail"]
    assert game.call("PO", "GET", "/orders/PO")["text"] == "A War H"


def test_a_new_link_kills_a_mailed_one(tmp_path):
    site = LocalSite(tmp_path)
    game = site.create()
    with site.host.writing(game.made["id"]) as hosted:
        mailed = seats.another_link(hosted, "PO")
    site.call(mailed, "GET", game.base)
    game.gm("seats/PO/link")
    site.call(mailed, "GET", game.base, status=401)
