"""There is one default level for bots, and a stored game keeps the level that it had."""

import pytest

from raspad.hosting.lobby.visitors import VisitorQuota
from tests.support.files import SAMPLES
from tests.support.hosting import LocalSite, database


def level_of(site, game_id):
    return site.call(None, "GET", f"/api/games/{game_id}")["settings"]["bot_level"]


def test_the_api_has_the_default_that_the_pages_offer(tmp_path):
    site = LocalSite(tmp_path)
    site.app.state.visitor_quota = VisitorQuota(9, 9, 9)
    offered = site.call(None, "GET", "/api/settings")["defaults"]["bot_level"]
    by_admin = site.call(site.admin, "POST", "/api/games", {})
    by_visitor = site.call(None, "POST", "/api/solo", {"power": "PO"})
    assert level_of(site, by_admin["id"]) == level_of(site, by_visitor["id"]) == offered == "hard"


@pytest.mark.parametrize(("version", "level"), [(1, "easy"), (2, "easy"), (2, "normal"), (2, "hard")])
def test_a_stored_game_keeps_its_level(tmp_path, version, level):
    sample = (SAMPLES / f"server-v{version}.sql").read_text(encoding="utf-8")
    with database(tmp_path) as db:
        db.executescript(sample.replace('"bot_level":"easy"', f'"bot_level":"{level}"'))
    site = LocalSite(tmp_path)
    assert level_of(site, site.host.games()[0].id) == level
