"""The commands and controls for orders: /orders, /order, /pick, /ready and /try."""

import pytest

from raspad import Game
from raspad.hosting import Caller, GameRequest, Settings
from tests.support.discord.table import answers, controls_of, labels, said, shown
from tests.support.hosting import DAILY

slow = pytest.mark.slow


def poland_of(table):
    return table.game.players["PO"], table.game.places["PO"]


def with_button(result, label):
    return next(message for message in answers(result) if label in labels(message))


def is_ready(table, power="PO"):
    with table.host.reading(table.game.id) as hosted:
        return power in hosted.orders() and hosted.orders()[power].ready


def options_of(message):
    return {
        option["label"]: (control["custom_id"], option["value"])
        for control in controls_of(message)
        for option in control.get("options", ())
    }


async def choose(member, message, label):
    while label not in options_of(message):
        message = shown(await member.click(message, label="More"))
    custom_id, value = options_of(message)[label]
    return shown(await member.select(message, [value], custom_id=custom_id))


def judge(table):
    table.game.caller(table.gm).judge(table.game.id, table.game.phase)


def edit_position(table, *edits):
    with table.game.caller(table.gm).as_gm(table.game.id) as gm:
        gm.edit("\n".join(edits))


async def test_orders_amends_and_its_form_rewrites_the_whole_text(table):
    poland, place = poland_of(table)
    await poland.slash(place, "orders", text="A War - Lvi; A Gda H")
    result = await poland.slash(place, "orders")
    assert "Army in Warsaw moves to Lviv" in said(result)
    assert all(message.ephemeral for message in answers(result)) and shown(result).attachments
    form = await poland.click(with_button(result, "Edit"), label="Edit")
    assert "A Gda H" in str(form.modal)
    await poland.submit_modal(form, {"text": "A Gda - War\n# @everyone"})
    assert table.game.orders("PO") == "A Gda - War\n# @everyone"
    assert not table.pings()


@slow
@pytest.mark.parametrize("change", ["text", "phase"])
async def test_a_stale_control_changes_nothing_and_says_so(table, change):
    poland, place = poland_of(table)
    result = await poland.slash(place, "orders", text="A War - Lvi if so")
    read_back, question = with_button(result, "Edit"), with_button(result, "Not an order")
    form = await poland.click(read_back, label="Edit")
    asked = shown(await poland.slash(place, "ready"))
    menu = await choose(poland, shown(await poland.slash(place, "pick")), "Army in Warsaw")
    if change == "phase":
        judge(table)
    await poland.slash(place, "orders", text="A War H")
    custom_id, value = options_of(menu)["A War - Lvi"]
    refusals = [
        await poland.submit_modal(form, {"text": "A War - Bra"}),
        await poland.click(read_back, label="Ready"),
        await poland.click(read_back, label="Edit"),
        await poland.click(question, label="A War - Lvi"),
        await poland.click(asked, label="Ready anyway"),
        await poland.select(menu, [value], custom_id=custom_id),
    ]
    assert all("nothing was changed" in said(refusal) for refusal in refusals)
    assert "A War - Bra" in said(refusals[0])
    assert (table.game.orders("PO"), is_ready(table)) == ("A War H", False)


@slow
async def test_order_completes_orders_and_votes(table):
    poland, place = poland_of(table)
    assert len(await poland.autocomplete(place, "order", "order", "")) == 25
    move = (await poland.autocomplete(place, "order", "order", "warsaw moves lviv"))[0]
    vote = (await poland.autocomplete(place, "order", "order", "2 fin"))[0]
    await poland.slash(place, "order", order=move["value"])
    await poland.slash(place, "order", order=vote["name"])
    assert table.game.orders("PO") == "A War - Lvi\n2: A Fin H"
    assert await table.stranger.autocomplete(table.game.home, "order", "order", "war") == []


@slow
async def test_pick_gives_orders_votes_and_lists_and_clears_them(table):
    poland, place = poland_of(table)
    menu = shown(await poland.slash(place, "pick"))
    await table.restart()
    for labels_in_turn in [
        ("Army in Warsaw", "A War - Lvi"),
        ("Army in Yemen", "A Yem H", "2 DP"),
        ("Retreats: Army in Gdansk", "A Gda R War"),
    ]:
        for label in labels_in_turn:
            menu = await choose(poland, menu, label)
    assert table.game.orders("PO") == "A War - Lvi\n2: A Yem H\nRetreats: A Gda R War"
    menu = shown(await poland.click(await choose(poland, menu, "Army in Warsaw"), label="Clear"))
    assert "no order for A Gda, A War" in said(await poland.click(menu, label="Done"))


@slow
async def test_every_choice_of_a_long_menu_can_be_reached(table):
    ukraine, place = table.game.players["UK"], table.game.places["UK"]
    page = await choose(ukraine, shown(await ukraine.slash(place, "pick")), "Army in Kharkiv")
    found = set(options_of(page))
    while "More" in labels(page):
        page = shown(await ukraine.click(page, label="More"))
        found |= set(options_of(page))
    assert found == set(Game.new().legal_orders("UK")["A Khk"])


@slow
async def test_retreats_builds_and_embassies(table):
    game = table.game = await table.start_game(people=None, name="Ten")
    poland, place = poland_of(table)
    edit_position(table, "add UK A Lvi", "add UK A Ols")
    await game.players["UK"].slash(game.places["UK"], "orders", text="A Lvi - War; A Ols S A Lvi - War")
    await poland.slash(place, "orders", text="All hold")
    judge(table)
    assert "No order: Army in Warsaw" in said(await poland.slash(place, "ready"))
    await choose(poland, await choose(poland, shown(await poland.slash(place, "pick")), "Army in Warsaw"), "A War D")
    assert game.orders("PO") == "A War D"
    judge(table)
    await game.players["UK"].slash(game.places["UK"], "orders", text="A War - Lvi")
    await poland.slash(place, "orders", text="All hold")
    judge(table)
    assert "1 build or disband not chosen" in said(await poland.slash(place, "ready"))
    await poland.send(place, "Build A War")
    units = shown(await poland.slash(place, "pick"))
    embassy = await choose(poland, units, next(label for label in options_of(units) if "Embassy" in label))
    move = next(label for label in options_of(embassy) if " - " in label)
    done = await poland.click(await choose(poland, embassy, move), label="Done")
    assert game.orders("PO").splitlines() == ["Build A War", move]
    assert [file.filename for file in shown(done).attachments] == ["orders-board.png", "orders-favor.png"]


@slow
async def test_a_seat_with_two_powers(server):
    members = [server.member(name) for name in ("ann", "bob", "cy")]
    wanted = GameRequest(Game.new("classic", rules={"players": 3}), "Three", Settings(**DAILY), [], lobby=True)
    as_member = lambda member: Caller.of_account(server.host, str(member.id))  # noqa: E731
    game = as_member(server.gm).add_game(wanted, server.guild.id, server.general.id)
    for member, wish in zip(members, ("France", "Italy", "Austria"), strict=True):
        as_member(member).join(game, member.name, [wish])
    await members[0].user.send_dm("A Con - Bul\nA Par - Bur\nAll others hold")
    assert said(await members[0].slash(server.general, "ready")).count("is ready") == 2
    with server.host.reading(game) as hosted:
        sent = {power: (orders.text.splitlines()[0], orders.ready) for power, orders in hosted.orders().items()}
    assert sent == {"France": ("A Par - Bur", True), "Turkey": ("A Con - Bul", True)}


@slow
async def test_ready_asks_first_and_can_be_taken_back(table):
    poland, place = poland_of(table)
    await poland.slash(place, "orders", text="A War - Lvi")
    asked = await poland.slash(place, "ready")
    assert "No order: Army in Gdansk" in said(asked) and not is_ready(table)
    done = await poland.click(shown(asked), label="Ready anyway")
    assert is_ready(table)
    await poland.click(shown(done), label="Not ready")
    assert not is_ready(table)
    phase = table.game.phase
    await poland.slash(place, "orders", text="A Gda H")
    await table.game.players["UK"].user.slash("orders", text="All hold")
    for player in table.game.players.values():
        assert "is ready for Spring 1992" in said(await player.user.slash("ready"))
    assert table.game.phase != phase


@slow
async def test_try_judges_anyones_orders_and_keeps_and_reveals_nothing(table):
    poland, _ = poland_of(table)
    await table.game.players["UK"].user.slash("orders", text="A Khk - Kyv")
    result = await poland.slash(table.game.home, "try", text="A War - Lvi; A Kyv - Lvi; A Gda - Xyzzy @everyone")
    assert said(result).lower().count("bounced") >= 2
    assert "Xyzzy" in said(result) and "Khk - Kyv" not in said(result)
    assert all(message.ephemeral for message in answers(result)) and shown(result).attachments
    form = await table.stranger.slash(table.game.home, "try")
    assert "A War - Lvi" in said(await table.stranger.submit_modal(form, {"text": "Poland:\nA War - Lvi"}))
    assert (table.game.orders("PO"), table.pings()) == ("", set())


@slow
async def test_an_exile_can_only_vote(table):
    poland, place = poland_of(table)
    edit_position(table, "remove War", "remove Gda", "owner War UK", "owner Gda UK")
    while table.game.phase != "S1993M":
        await table.game.players["UK"].user.slash("orders", text="All hold")
        judge(table)
    await poland.send(place, "1: A Fin H")
    assert table.game.orders("PO") == "1: A Fin H"
    assert "not waiting for you" in said(await poland.slash(place, "ready"))
    assert "Army in Finland" in options_of(shown(await poland.slash(place, "pick")))


@slow
@pytest.mark.parametrize("who", ["another player", "replaced player", "gm", "stranger", "has the role"])
async def test_nobody_else_can_see_or_change_a_powers_orders(table, who):
    game = table.game
    poland, place = poland_of(table)
    result = await poland.slash(place, "orders", text="A Gda - War; A War - Lvi if so")
    units = shown(await poland.slash(place, "pick"))
    choices = await choose(poland, units, "Army in Gdansk")
    asked = shown(await poland.slash(place, "ready"))
    controls = [control for message in (*answers(result), asked, choices) for control in controls_of(message)]
    controls += controls_of(shown(await poland.slash(place, "pick")))
    caller = {
        "another player": game.players["UK"],
        "replaced player": poland,
        "gm": table.gm,
        "stranger": table.stranger,
        "has the role": table.member("has the role", [game.roles["PO"]]),
    }[who]
    if caller is poland:
        with game.caller(poland).as_member(game.id) as member:
            member.resign()
    before = game.orders("PO")
    results = [
        await table.press(caller, game.home, control["custom_id"], ["1"] if "options" in control else None)
        for control in controls
    ]
    assert all("play" in said(each) for each in results), [said(each) for each in results]
    for name, options in [("orders", {}), ("orders", {"text": "A War H"}), ("order", {"order": "A War H"})]:
        results.append(await caller.slash(game.home, name, **options))
    results += [await caller.slash(game.home, name) for name in ("pick", "ready")]
    await caller.user.send_dm("A War H")
    assert not any("Gda" in said(each) or each.modal for each in results)
    assert (game.orders("PO"), is_ready(table)) == (before, False)
