"""Links and seats, as the API gives them."""

from raspad.hosting.founding import NewlyHosted
from raspad.web.requests import ApiModel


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
    seats: list[SeatReply]


class ListedGameReply(ApiModel):
    id: str
    name: str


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
        reply = seat(added.id, new_seat.secret)
        reply.powers = list(new_seat.powers)
        seat_replies.append(reply)
    return NewGameReply(
        id=added.id,
        name=added.name,
        public=_page_of(added.id),
        gm=link(added.id, added.gm_secret),
        seats=seat_replies,
    )
