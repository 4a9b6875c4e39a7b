"""What the GM is told beforehand, and the edits that are offered at a place."""

import pytest

from tests.support.hosting import HOUR, LocalSite


@pytest.fixture
def site(tmp_path):
    return LocalSite(tmp_path)


@pytest.fixture
def game(site):
    return site.create(["PO", "UK", "RO"])


def ready(game, *powers):
    for power in powers:
        game.order(power, "All hold", ready=True)


COMMANDS = {
    "judge": {"phase": "F1992M"},
    "undo": {"lock": True},
    "edit": {"edit": "remove War"},
    "end": {"winner": "PO"},
    "extend": {"minutes": 90},
    "deadline": {"phase": "F1992M", "deadline": None},
    "settings": {"version": None, "movement_minutes": 60, "restart_clock": True},
    "seat": {"power": "PO", "bot": True},
    "offer": "PO",
    "pause": {"until": 1_000_000 + 5 * HOUR},
    "look": "preview",
    "archive": True,
    "resume": True,
    "restore": True,
}


@pytest.mark.parametrize("name", COMMANDS)
@pytest.mark.slow
def test_a_forecast_changes_nothing(site, name):
    game = site.create()
    game.gm("judge", phase="S1992M")
    ready(game, "PO")
    game.gm("pause")
    before = site.dump(), game.call("GM", "GET"), game.call(None, "GET", "/phases/now")
    game.gm("forecast", **{name: COMMANDS[name]})
    assert (site.dump(), game.call("GM", "GET"), game.call(None, "GET", "/phases/now")) == before


def test_a_real_edit_is_not_mistaken_for_the_one_rehearsed_before_it(game):
    game.gm("forecast", edit={"edit": "remove War"})
    game.gm("edit", edit="remove Gda")
    units = str(game.call(None, "GET", "/phases/now")["position"]["units"])
    assert "War" in units and "Gda" not in units


@pytest.mark.parametrize(("missed", "absent"), [("disorder", "left_out"), ("bot", "left_to_bots")])
def test_judging_names_whom_it_goes_without(site, missed, absent):
    game = site.create(["PO", "UK", "RO"], settings={"missed": missed})
    ready(game, "PO")
    game.order("UK", "All hold")
    judging = game.gm("forecast", judge={"phase": "S1992M"})["judging"]
    assert judging == {"left_out": [], "left_to_bots": [], "not_ready": ["UK"], absent: ["RO"]}
    game.gm("judge", phase="S1992M")
    assert [seat["powers"] for seat in game.state["table"] if seat["missed"]] == [["RO"]]


def test_a_command_that_would_judge_the_turn_says_so(game):
    ready(game, "PO", "UK")
    assert game.gm("forecast", seat={"power": "UK", "bot": True})["judging"] is None
    assert game.gm("forecast", seat={"power": "RO", "bot": True})["judging"]
    game.gm("seats/RO", bot=True)
    assert game.state["phase"] != "S1992M"


def test_the_forecast_deadline_is_the_one_that_comes(site, game):
    site.wait(20)
    forecast = game.gm("forecast", seat={"power": "PO", "name": "Ada"})
    game.gm("seats/PO", name="Ada")
    assert forecast["moves_deadline"] and forecast["deadline"] == game.state["deadline"] == site.now + 12 * HOUR


def test_a_forecast_is_refused_as_its_command_is(game):
    stale = {"edit": "remove War", "turn": game.state["turn"]}
    game.gm("judge", phase="S1992M")
    refusal = game.call("GM", "POST", "/gm/edit", stale, status=409)
    assert game.call("GM", "POST", "/gm/forecast", {"edit": stale}, status=409) == refusal
    game.call("GM", "POST", "/gm/end", {"turn": stale["turn"]}, status=409)
    assert "exactly one" in game.call("GM", "POST", "/gm/forecast", {}, status=422)["detail"]


def sentences(game, **command):
    return game.gm("forecast", **command)["confirmation"]["sentences"]


def test_in_grace_pausing_and_resuming_speak_of_grace(site, game):
    ready(game, "PO")
    game.call("GM", "PUT", "/gm/settings", {"grace_minutes": 60})
    site.wait(24.25)
    assert "the grace now left is given back" in sentences(game, pause={})[-1]["words"]
    game.gm("pause")
    (closing,) = sentences(game, resume=True)
    assert "Late players have grace until {time}" in closing["words"] and closing["time"] == site.now + 0.75 * HOUR


def first_edits(choice):
    """Of each list, the first few choices."""
    if "edit" in choice:
        return [choice["edit"]]
    return [edit for each in choice["choices"][:3] for edit in first_edits(each)]


@pytest.mark.parametrize(
    ("variant", "place"),
    [("dissolution", "War"), ("dissolution", "Poz"), ("dissolution", "N2n"), ("classic", "StP"), ("classic", "Spa")],
)
@pytest.mark.slow
def test_the_edits_on_offer_can_be_made(site, variant, place):
    game = site.create(variant=variant)
    edits = first_edits(game.gm("draft/menu", edit="", place=place))
    before = site.dump()
    assert len(edits) >= 3
    for edit in edits:
        assert game.gm("draft", edit=edit)["note"].startswith("The GM "), edit
    assert site.dump() == before
