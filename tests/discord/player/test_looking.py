import pytest

from tests.support.discord.table import answers, said, shown


async def test_anyone_can_look_at_places_rules_and_standings(table):
    home, anyone = table.game.home, table.stranger
    assert "Warsaw" in said(await anyone.slash(home, "place", name="warsaw"))
    assert "Favor" in said(await anyone.slash(home, "place", name="n2m"))
    assert "is not a province" in said(await anyone.slash(home, "place", name="Atlantis"))
    assert "no page on" in said(await anyone.slash(home, "rule", topic="@everyone"))
    standings = said(await anyone.slash(home, "standings"))
    assert "The deadline is Fri 2 Jan" in standings
    assert "Player of PO" in standings
    assert not table.pings()


@pytest.mark.slow
async def test_each_completion_offers_what_its_command_takes(table):
    home, anyone = table.game.home, table.stranger
    [place] = await anyone.autocomplete(home, "place", "name", "warsa")
    assert "Warsaw" in said(await anyone.slash(home, "place", name=place["value"]))
    for topic in await anyone.autocomplete(home, "rule", "topic", ""):
        page = answers(await anyone.slash(home, "rule", topic=topic["value"]))
        assert page[0].content.startswith(f"## {topic['name']}")
    assert [each["value"] for each in await anyone.autocomplete(home, "talk", "powers", "Iran, pol")] == [
        "Iran, Poland"
    ]


@pytest.mark.slow
async def test_a_map_shows_judged_orders_and_never_unjudged_ones(table):
    game, anyone = table.game, table.stranger
    await anyone.slash(game.home, "map")
    with game.caller(game.players["PO"]).orders_of(game.id, "PO") as orders:
        orders.submit("S1992M", "A War - Lvi")
    await game.players["PO"].slash(game.home, "map")
    assert table.drawn[-1] == table.drawn[-2]
    game.caller(table.gm).judge(game.id, "S1992M")
    [phase] = await anyone.autocomplete(game.home, "map", "phase", "spring")
    await anyone.slash(game.home, "map", phase=phase["value"])
    assert table.drawn[-1] != table.drawn[0]
    assert [file.filename for file in shown(await anyone.slash(game.home, "map", favor=True)).attachments] == [
        "favor.png"
    ]
    assert "F1999M" in said(await anyone.slash(game.home, "map", phase="F1999M"))
