"""Every route in one table, a game to try them on, and a way to send each."""

from tests.support.routes import clock, guide, lessons, notices, play, press, seats

ROUTES = play.ROUTES | seats.ROUTES | clock.ROUTES | press.ROUTES | notices.ROUTES | guide.ROUTES | lessons.ROUTES


def in_autumn(site, spring="All hold", autumn="All hold"):
    game = site.create(name="Test", settings={"suggestions": True})
    game.order("PO", spring)
    game.gm("judge", phase="S1992M")
    game.order("PO", autumn)
    return game


def send(site, game, token, method, path, body):
    path = path.replace("{topic}", "votes").replace("{lesson}", "sorties")
    url = path.format(id=game.made["id"], phase="S1992M", map="board", power="PO", number=1, channel=1)
    return site.client.request(method, url, json=body, headers={"Authorization": f"Bearer {token}"} if token else {})
