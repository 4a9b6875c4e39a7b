"""Links and seats, as the API gives them."""

from pydantic import Field

from raspad.hosting.lobby.create import NewlyHosted
from raspad.web.api.requests import ApiModel


class LinkReply(ApiModel):
    token: str
    link: str


class SeatReply(ApiModel):
    powers: list[str] | None = None
    bot: bool
    token: str | None = None
    link: str | None = None


class NewGameReply(ApiModel):
    id: str
    name: str
    public: str
    gm: LinkReply
    seats: list[SeatReply] = Field(description="In a lobby they have no links")
    invite: LinkReply | None = None
    notes: list[str] = Field(description="Wherever the bots' seats are not simply the powers that were named")


class ListedGameReply(ApiModel):
    id: str
    name: str
    lobby: bool
    archived: bool
    by_visitor: bool
    damage: str | None = Field(description="Why it has been set aside, if it has")


def _page_of(game_id: str) -> str:
    return f"/games/{game_id}"


def link(game_id: str, secret: str) -> LinkReply:
    """The secret rides in the URL's fragment, which browsers send to no server and no referrer."""
    return LinkReply(token=secret, link=f"{_page_of(game_id)}#{secret}")


def seat(game_id: str, secret: str | None) -> SeatReply:
    if secret is None:
        return SeatReply(bot=True)
    return SeatReply(bot=False, token=secret, link=link(game_id, secret).link)


def new_game(added: NewlyHosted) -> NewGameReply:
    seat_replies = []
    for new_seat in added.seats:
        reply = SeatReply(bot=new_seat.is_bot) if new_seat.secret is None else seat(added.id, new_seat.secret)
        reply.powers = list(new_seat.powers)
        seat_replies.append(reply)
    game = NewGameReply(
        id=added.id,
        name=added.name,
        public=_page_of(added.id),
        gm=link(added.id, added.gm_secret),
        seats=seat_replies,
        notes=added.notes,
    )
    if added.invite_secret is not None:
        game.invite = link(added.id, added.invite_secret)
    return game
