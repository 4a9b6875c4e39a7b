"""Many people at one address, and people who share a name."""

from raspad.web.rate_limit import CROWD, RateLimit
from tests.support.hosting import LocalSite


def test_guessing_at_links_is_limited_and_locks_nobody_else_out(tmp_path):
    site = LocalSite(tmp_path, RateLimit(seconds=3600, crowd=CROWD))
    game = site.create()
    for number in range(50):
        site.call(f"wrong-{number}", "GET", game.base, status=401)
    for path in (game.base, "/api/games", "/api/games/unknown"):
        site.call("wrong", "GET", path, status=429)
    site.call(None, "GET", game.made["public"])
    game.call("PO", "GET")


def test_only_an_address_and_an_invitation_have_a_crowds_allowance(tmp_path):
    site = LocalSite(tmp_path, RateLimit(points=2, seconds=3600, crowd=3))
    game = site.create(lobby=True)
    for token, allowed in [(None, 6), (game.made["invite"]["token"], 6), (game.tokens["GM"], 2)]:
        for _ in range(allowed):
            site.call(token, "GET", game.base)
        site.call(token, "GET", game.base, status=429)


def test_joining_with_a_hidden_name_that_is_in_use_confirms_nothing(tmp_path):
    site = LocalSite(tmp_path)
    seen = []
    for first in ("Ann", "Bea"):
        game = site.create(lobby=True, names="hidden")
        for name in (first, "Ann"):
            token = site.call(game.made["invite"]["token"], "POST", f"{game.base}/join", {"name": name}, 201)["token"]
        seen.append((site.call(token, "GET", game.base)["lobby"], site.call(token, "GET", f"{game.base}/log")))
        assert [joiner["name"] for joiner in game.call("GM", "GET")["lobby"]["joiners"]] == [first, "Ann"]
    assert seen[0] == seen[1]
