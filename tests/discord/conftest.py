import logging

import pytest
import simcord

from raspad.discord import replies, work
from raspad.discord.bot import RaspadBot
from tests.support.discord.table import ONE_PIXEL, Faults, SiteOnDemand, Table

ANY_TIME = 120  # seconds, so that a slow machine changes no result


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def faults():
    """The exceptions that were logged. Any that a test leaves here fail it."""
    handler = Faults()
    logging.getLogger().addHandler(handler)
    yield handler.errors
    logging.getLogger().removeHandler(handler)
    if handler.errors:
        raise handler.errors[0]


@pytest.fixture
def drawn(monkeypatch):
    """The SVGs that would have been rendered. Each gives a PNG of one pixel."""
    svgs = []
    monkeypatch.setattr(work, "_draw", lambda svg: svgs.append(svg) or ONE_PIXEL)
    return svgs


@pytest.fixture
async def server(tmp_path, monkeypatch, faults, drawn):
    """The bot in a Discord server that has no game."""
    monkeypatch.setattr(replies, "PATIENCE", ANY_TIME)
    site = SiteOnDemand(tmp_path)
    site.host.connection.open()
    # simcord would count each refusal as an error, so `faults` looks for the real ones.
    async with simcord.run(RaspadBot(site.host), check_errors=False, settle_timeout=ANY_TIME / 2) as env:
        table = Table(env, site, drawn)
        await table.wait(0)
        yield table


@pytest.fixture
async def table(server):
    """The same, with a game that has started, as `table.game`."""
    server.game = await server.start_game()
    return server
