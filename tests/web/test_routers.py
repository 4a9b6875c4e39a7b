from fastapi import routing

from raspad.web import routers
from tests.support.hosting import LocalSite


def test_a_route_takes_one_trip_to_a_thread(tmp_path, monkeypatch):
    game = LocalSite(tmp_path).create()
    trips, run = [], routers.run_in_threadpool

    def counted(function, *arguments, **named):
        trips.append(function)
        return run(function, *arguments, **named)

    monkeypatch.setattr(routers, "run_in_threadpool", counted)
    monkeypatch.setattr(routing, "run_in_threadpool", counted)
    assert game.call("PO", "GET", "/orders/PO/sheet")["slots"] == []
    assert len(trips) == 1
