"""The table of who may call each route, and a way to call any route in it."""

from importlib import import_module
from pkgutil import iter_modules

from tests.support import routes

AREAS = [import_module(f"{routes.__name__}.{area.name}") for area in iter_modules(routes.__path__)]
ROUTES = {route: row for area in AREAS for route, row in getattr(area, "ROUTES", {}).items()}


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
