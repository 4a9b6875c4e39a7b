"""Makes one seat's requests to a server, and repeats those that a restart or a rate limit turned away."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import count
from time import monotonic, sleep
from typing import Any, TypeVar
from uuid import uuid4

import httpx
import msgspec

from raspad.advice.briefing import Receipt
from raspad.bots.description import LastTurn, last_turn
from raspad.game import Game
from raspad.model.errors import RaspadError
from raspad.remote.shapes import Change, Endings, Event, Press, ReadBack, Refusal, State

TIMEOUT = 15  # seconds for a request, beyond any wait that it asks for
SLOW_TIMEOUT = 30  # for one that may make a phase due, since the server then waits 20 seconds for its bots
LONGEST_PAUSE = 10  # seconds between tries
LONGEST_PAGE = 1_000  # messages
LONGEST_PROGRAM_NAME = 60

# A link's site has no user name or password, since errors show it.
_LINK = re.compile(r"(?P<site>https?://[^\s?#@]+)/games/(?P<game>\w+)/?(?:\?[^#]*)?#(?P<token>[\w-]{16,})", re.ASCII)
_NOT_A_SEAT = "Give a player's private link, such as https://example.org/games/ID#SECRET, with the part after the #"

Shape = TypeVar("Shape")


class RefusedError(RaspadError):
    """The server understood a request, and refused it. The link still works."""


class _Briefing(msgspec.Struct):
    last_votes: list[Receipt]


class SeatClient:
    """One seat of a hosted game. The link's token goes into a header, and is cut out of every reply."""

    def __init__(self, link: str, *, transport: httpx.BaseTransport | None = None) -> None:
        found = _LINK.fullmatch(link.strip().strip("<>'\""))
        if not found:
            raise RaspadError(f"that is not the link to a seat. {_NOT_A_SEAT}")
        self.patience = 3.0  # seconds for which a request is tried again
        self.on_trouble: Callable[[str], None] = lambda words: None  # told when a request is first tried again
        self._site, self.game_id, self._token = found["site"], found["game"], found["token"]
        self._game: tuple[tuple[int, bool], Game] | None = None
        try:
            self._http = httpx.Client(
                base_url=f"{self._site}/api/games/{self.game_id}",
                headers={"Authorization": f"Bearer {self._token}"},
                transport=transport,
            )
        except httpx.InvalidURL as error:
            raise RaspadError(f"the link's address is not valid: {error}") from None

    def close(self) -> None:
        self._http.close()

    # Reading

    def change(self, seen: str = "", wait: float = 0) -> Change:
        """Return the state once its mark is not `seen`, or after `wait` seconds. Only a player's link is accepted."""
        reply = self._request("GET", "changes", query={"seen": seen, "wait": wait}, timeout=TIMEOUT + wait)
        change = self._decoded(reply, Change)
        state = change.state
        if state.role == "gm":
            raise RaspadError(f"that is the GM's link, which can see every power's orders. {_NOT_A_SEAT}")
        if state.invitation:
            raise RaspadError("that link is an invitation. Join with it in a browser, and give the link that you get")
        if not (state.you or (state.lobby and state.lobby.you)):
            raise RaspadError(f"that link is a spectator's. {_NOT_A_SEAT}")
        return change

    def state(self) -> State:
        return self.change().state

    def game(self, state: State, *, picture: bool = False) -> Game:
        """Return the game with no secrets, fetched once a turn. The server may have moved past `state` meanwhile."""
        wanted, known = (state.turn, picture), self._game
        if known is None or known[0] != wanted:
            file = self._request("GET", "game", query={"picture": picture})
            known = self._game = wanted, Game.from_json(file, "the server's game")
        return known[1].copy()

    def last_turn(self, game: Game, power: str) -> LastTurn:
        """Return what happened last, with the power's own votes, which the public game lacks."""
        public = last_turn((step for step in reversed(game.history) if step.is_judged), power)
        if game.variant.dp is None:
            return public
        return public._replace(receipts=self._get(f"briefing/{power}", _Briefing).last_votes)

    def press(self, after: int, limit: int = LONGEST_PAGE) -> list[Press]:
        return self._get("press", list[Press], after=after, limit=limit)

    def log(self, after: int) -> list[Event]:
        return self._get("log", list[Event], after=after)

    def endings(self) -> Endings:
        return self._get("endings", Endings)

    # Acting

    def declare_program(self, name: str) -> None:
        """Tell the table that a program plays this seat."""
        self._write("PUT", "program", name=name[:LONGEST_PROGRAM_NAME])

    def send_orders(self, power: str, phase: str, text: str) -> ReadBack:
        return self._decoded(self._write("PUT", f"orders/{power}", phase=phase, text=text), ReadBack)

    def set_ready(self, power: str, phase: str, ready: bool) -> None:
        self._write("PUT", f"ready/{power}", phase=phase, ready=ready)

    def send_press(self, key: str, **message: Any) -> None:
        """Send a message, with the fields of `POST press`. The server posts each `key` once."""
        self._request("POST", "press", body={**message, "key": key})

    def mark_press_read(self, seen: int) -> None:
        self._request("PUT", "press/seen", body={"seen": seen})

    def vote_on_ending(self, *, draw: bool, concede_to: str | None) -> None:
        self._write("PUT", "draw", draw=draw, concede_to=concede_to)

    def propose_ending(self, concede_to: str | None) -> None:
        self._write("POST", "endings", concede_to=concede_to)

    def ask_for_break(self, until: float | None) -> None:
        self._write("PUT", "break", until=until)

    # Requests

    def _get(self, path: str, shape: type[Shape], **query: int) -> Shape:
        return self._decoded(self._request("GET", path, query=query), shape)

    def _write(self, method: str, path: str, **body: object) -> bytes:
        """Make a change once, however often the request has to be sent."""
        return self._request(method, path, body=body, headers={"Idempotency-Key": uuid4().hex}, timeout=SLOW_TIMEOUT)

    def _decoded(self, reply: bytes, shape: type[Shape]) -> Shape:
        try:
            return msgspec.json.decode(reply, type=shape)
        except msgspec.DecodeError as error:
            raise RaspadError(f"{self._site} does not answer as this version of Raspad does: {error}") from None

    def _request(
        self,
        method: str,
        path: str,
        *,
        query: Mapping[str, Any] | None = None,
        body: object = None,
        headers: Mapping[str, str] | None = None,
        timeout: float = TIMEOUT,
    ) -> bytes:
        give_up = monotonic() + self.patience
        for tries in count():
            pause = min(2 ** min(tries, 10) / 4, LONGEST_PAUSE)
            try:
                reply = self._http.request(method, path, params=query, json=body, headers=headers, timeout=timeout)
            except httpx.RequestError as error:
                trouble = f"{self._site} cannot be reached ({type(error).__name__})"
            else:
                content = reply.content.replace(self._token.encode(), b"SECRET")
                if reply.is_success:
                    break
                trouble = self._passing_trouble(reply.status_code, content)
                if (asked := reply.headers.get("Retry-After", "")).isdecimal():
                    pause = max(pause, int(asked))
            if monotonic() + pause > give_up:
                raise RaspadError(trouble if method == "GET" else f"{trouble}. Check later whether the change was made")
            if not tries:
                self.on_trouble(f"{trouble}. Trying again until it answers.")
            sleep(pause)
        return content

    def _passing_trouble(self, status: int, content: bytes) -> str:
        """Describe a failure that is worth trying again, or raise one that is not."""
        with suppress(msgspec.DecodeError):
            refusal = msgspec.json.decode(content, type=Refusal)
            if status == httpx.codes.UNAUTHORIZED:
                raise RaspadError(refusal.detail)
            if httpx.codes.is_client_error(status) and status != httpx.codes.TOO_MANY_REQUESTS:
                raise RefusedError(refusal.detail)
            return f"{self._site} says: {refusal.detail}"
        # A proxy gives all sorts of answers while the server behind it restarts.
        return f"{self._site} gave HTTP status {status}, and no answer of Raspad's"
