"""Lets a request wait, on the event loop, until the state that its asker may see has changed."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

import msgspec

from raspad.hosting import Host, QuotaError
from raspad.web.access import Access
from raspad.web.state.cache import PollCache

LONGEST_WAIT = 60  # seconds
PAUSE_AFTER_A_WRITE = 0.015  # seconds; the writer is answered first, since a look at the state would slow its thread
MOST_WAITS_EACH = 10  # at once, for a link
MOST_WAITS_SHARED = 120  # for an invitation, or an address that shows no link: forty people with three tabs each
MOST_WAITS = 4000


class Changes:
    """Holds requests until their state changes.

    A game's revision rises with secrets too, so a rise only prompts another look at the state. That look is not
    charged to the rate limit, where its cost would show that something had happened.
    """

    def __init__(self, host: Host, states: PollCache) -> None:
        self._revisions = host.revisions
        self._now = host.now
        self._states = states
        self._waits: Counter[str] = Counter()  # by who pays
        self._all_waits = 0
        self._is_stopping = False
        self._looking = asyncio.Lock()

    def dismiss_all(self) -> None:
        """Answer every waiting request now, since a server that is stopping lets them all finish first."""
        self._is_stopping = True
        self._revisions.advance(None)

    async def after(self, game_id: str, asker: Access, seen: str, seconds: float) -> bytes:
        """Wait until the state's mark is no longer `seen`, or the time is up. Returns a `ChangeReply`, as JSON."""
        with self._prompts(game_id) as prompt:
            state = self._states.state(game_id, asker)
            if state.mark == seen:
                with self._place(asker), suppress(TimeoutError):
                    async with asyncio.timeout(seconds):
                        await self._until_changed(game_id, asker, seen, prompt)
                state = self._states.state(game_id, asker)
        return msgspec.json.encode({"mark": state.mark, "state": state.at(self._now())})

    async def _until_changed(self, game_id: str, asker: Access, seen: str, prompt: asyncio.Event) -> None:
        # A page gives its wait up whenever it wakes or closes, and that must free its place.
        gone = asyncio.create_task(asker.until_gone())
        gone.add_done_callback(lambda _: prompt.set())
        try:
            while not (self._is_stopping or gone.done()):
                await prompt.wait()
                prompt.clear()
                # Some writes prompt every wait. They look one at a time, so that other requests are served between.
                async with self._looking:
                    await asyncio.sleep(0)
                    if self._states.state(game_id, asker).mark != seen:
                        return
        finally:
            gone.cancel()

    @contextmanager
    def _prompts(self, game_id: str) -> Iterator[asyncio.Event]:
        loop, prompt = asyncio.get_running_loop(), asyncio.Event()
        tell = partial(loop.call_soon_threadsafe, loop.call_later, PAUSE_AFTER_A_WRITE, prompt.set)
        with self._revisions.watching(game_id, tell):
            yield prompt

    @contextmanager
    def _place(self, asker: Access) -> Iterator[None]:
        payer, most = asker.payer, MOST_WAITS_SHARED if asker.is_shared else MOST_WAITS_EACH
        if self._waits[payer] >= most:
            raise QuotaError(f"you may have at most {most} requests waiting at once")
        if self._all_waits >= MOST_WAITS:
            raise QuotaError(f"this server lets at most {MOST_WAITS} requests wait at once; poll the state instead")
        self._waits[payer] += 1
        self._all_waits += 1
        try:
            yield
        finally:
            self._all_waits -= 1
            self._waits[payer] -= 1
            if not self._waits[payer]:
                del self._waits[payer]
