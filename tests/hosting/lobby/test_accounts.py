"""A seat belongs to a Discord account, which can play beside a link to the web pages."""

import pytest

from raspad import Game
from raspad.hosting import (
    TABLE_KEY,
    Caller,
    ConflictError,
    DiscordIds,
    ForbiddenError,
    GameRequest,
    NamePolicy,
    NotFoundError,
    Settings,
    WrongLinkError,
)
from raspad.hosting.lobby import accounts
from tests.support.hosting import database
from tests.support.venues import HOME, POWERS, SERVER, Laptop


@pytest.fixture
def laptop(tmp_path):
    return Laptop(tmp_path)


def powers_of(caller, game):
    with caller.visit(game) as visit:
        return visit.visitor.powers


def hand_over(laptop, game, power, account):
    with laptop.host.writing(game) as hosted:
        accounts.hand_over(hosted, power, account, "Newcomer")


def web_player(laptop, game, power):
    with laptop.caller("gm").as_gm(game) as gm:
        return gm.hand_over(power, to_bot=False, name="On the web")


def test_each_way_into_a_game_admits_just_its_accounts(laptop):
    game = laptop.start()
    hand_over(laptop, game, "France", "heir")
    everyone = {"gm", "heir", "France", "Italy", "stranger"}
    ways = [
        (lambda caller: caller.visit(game), everyone),
        (lambda caller: caller.as_member(game), {"heir", "Italy"}),
        (lambda caller: caller.orders_of(game, "France"), {"heir"}),
        (lambda caller: caller.as_gm(game), {"gm"}),
        (lambda caller: caller.as_manager(game), {"gm"}),
        (lambda caller: caller.acting_as_gm().orders_of(game, "France"), {"gm"}),
    ]
    for way, allowed in ways:
        admitted = set()
        for account in everyone:
            try:
                with way(laptop.caller(account)):
                    admitted.add(account)
            except ForbiddenError as refusal:
                assert "link" not in str(refusal)
        assert admitted == allowed


def test_a_gm_who_plays_orders_as_a_player_and_each_look_is_logged(laptop):
    game = laptop.start()
    hand_over(laptop, game, "France", "gm")
    gm, before = laptop.caller("gm"), laptop.log(game)
    with gm.orders_of(game, "France") as orders:
        orders.submit("S1901M", "A Par - Bur")
    with pytest.raises(ForbiddenError), gm.orders_of(game, "Italy", write=False):
        pass
    assert laptop.log(game) == before
    with gm.acting_as_gm().orders_of(game, "Italy", write=False):
        pass
    assert laptop.log(game) == [*before, "The GM looked at Italy's orders."]


def test_an_account_has_one_seat_at_most(laptop):
    game = laptop.lobby()
    laptop.caller("ann").join(game, "Ann", ["Italy"])
    laptop.caller("ann").join(game, "Ann", ["France"])
    assert laptop.venues.of_game(game).joiners == ("ann",)
    with laptop.caller("gm").as_gm(game) as gm:
        gm.start_game()
        gm.offer_seat("Italy")
    secret = web_player(laptop, game, "Turkey")
    for second_seat in (
        lambda: laptop.caller("ann").take_seat(game, "Ann"),
        lambda: laptop.caller("ann").attach(game, secret),
        lambda: hand_over(laptop, game, "Russia", "ann"),
    ):
        with pytest.raises(ConflictError, match="already play"):
            second_seat()
    assert laptop.venues.of_game(game).players == {"France": "ann"}


def test_leaving_the_lobby_or_being_refused_leaves_no_account(laptop):
    game = laptop.lobby()
    laptop.caller("ann").join(game, "Ann")
    with pytest.raises(ConflictError):
        laptop.caller("other").join(game, "Ann")
    with laptop.caller("ann").visit(game, write=True) as visit:
        visit.leave_lobby()
    assert laptop.venues.of_account("ann") == laptop.venues.of_account("other") == []


def test_a_former_player_is_told_why_and_loses_their_links(laptop):
    game = laptop.start()
    with laptop.caller("France").as_member(game) as member:
        secret = member.new_link()
        member.resign()
    hand_over(laptop, game, "Italy", "heir")
    for account, why in (("France", "you have resigned"), ("Italy", "a new player has taken over")):
        with pytest.raises(ForbiddenError, match=why), laptop.caller(account).as_member(game):
            pass
        assert laptop.venues.of_account(account) == []
    with pytest.raises(WrongLinkError):
        powers_of(Caller(laptop.host, secret), game)


@pytest.mark.slow
def test_only_a_seat_on_offer_can_be_taken_and_only_once(laptop):
    game = laptop.start()
    with laptop.caller("gm").as_gm(game) as gm:
        gm.offer_seat("Italy")
    assert laptop.caller("ann").seats_on_offer(game) == ["Italy"]
    with pytest.raises(ConflictError, match="not on offer"):
        laptop.caller("ann").take_seat(game, "Ann", "France")
    assert laptop.caller("ann").take_seat(game, "Ann") == "Italy"
    with pytest.raises(ConflictError, match="no seat on offer"):
        laptop.caller("bob").take_seat(game, "Bob")


@pytest.mark.slow
def test_one_seat_is_played_from_discord_and_the_web(laptop):
    game = laptop.lobby(people=["France", "Italy"])
    laptop.caller("France").join(game, "Ann", ["France"])
    with laptop.caller("France").visit(game, write=True) as visit:
        secret = visit.new_link()
    laptop.caller("Italy").join(game, "Bob", ["Italy"])
    with Caller(laptop.host, secret).orders_of(game, "France") as orders:
        orders.submit("S1901M", "A Par - Bur")
    assert laptop.on_file(game, "France") == "A Par - Bur"
    with pytest.raises(ConflictError, match="another Discord account"):
        laptop.caller("thief").attach(game, secret)
    with pytest.raises(ForbiddenError), laptop.caller("stranger").visit(game, write=True) as visit:
        visit.new_link()


@pytest.mark.slow
def test_a_new_link_keeps_an_account_unless_it_came_in_by_the_old_one(laptop):
    game = laptop.start()
    laptop.caller("ann").attach(game, web_player(laptop, game, "Italy"))
    assert powers_of(laptop.caller("ann"), game) == ("Italy",)
    with laptop.caller("gm").as_gm(game) as gm:
        gm.replace_link("Italy")
        gm.replace_link("France")
    Caller(laptop.host, laptop.host.new_admin_secret()).as_admin().replace_gm_link(game)
    venue = laptop.venues.of_game(game)
    assert (venue.gm, venue.seat_of("France"), venue.seat_of("ann")) == ("gm", "France", None)


def test_a_game_of_the_web_alone_needs_its_invitation(laptop):
    admin = Caller(laptop.host, laptop.host.new_admin_secret()).as_admin()
    made = admin.add_game(GameRequest(Game.new("classic"), "Web", Settings(), lobby=True))
    with pytest.raises(ForbiddenError):
        laptop.caller("ann").join(made.id, "Ann")


@pytest.mark.slow
def test_hidden_names_stay_hidden(laptop):
    game = laptop.start(names=NamePolicy.HIDDEN)
    hand_over(laptop, game, "Italy", "heir")
    with laptop.caller("France").visit(game) as visit:
        assert [seat.name for seat in visit.state().table if seat.name] == ["France's fan"]
    assert laptop.venues.of_game(game).hides_names
    assert not any("fan" in text or "Newcomer" in text for text in laptop.log(game))


@pytest.mark.slow
def test_a_venue_is_found_by_server_channel_and_account_and_goes_with_its_game(laptop):
    venues, first, second = laptop.venues, laptop.start(), laptop.lobby()
    venues.save_ids(first, "France", DiscordIds(channel=1, role=2))
    venues.save_ids(first, TABLE_KEY, DiscordIds(channel=3))
    venues.mark_read(first, 1, 50)
    assert [venue.game for venue in venues.in_server(SERVER)] == [second, first]
    assert (venues.in_channel(HOME).game, venues.in_channel(1).game, venues.in_channel(2)) == (second, first, None)
    [venue] = venues.of_account("Italy")
    assert venue.key_of(1) == "France" and tuple(venue.players.values()) == POWERS
    for game in (first, second):
        laptop.caller("gm").delete(game)
    with database(laptop.folder) as db:
        for table in ("accounts", "venues", "venue_places", "venue_read_marks"):
            assert db.execute(f"SELECT count(*) FROM {table}").fetchone() == (0,)
    with pytest.raises(NotFoundError):
        venues.mark_read(first, 1, 51)
