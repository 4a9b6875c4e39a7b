"""Seats and Discord channels that ask for notices, and what they then miss. The stand-ins are the test suite's."""

import asyncio
import sys
import time
from pathlib import Path

from losses import Count, count_missing

sys.path.append(str(Path(__file__).parents[1]))
from tests.support import stand_ins

LISTENING_SEATS = 3  # the last ones of each game
ONE_WEBHOOK_IN = 5  # games
PRESS = "new press"  # words of the push that tells of it
PATIENCE = 120  # seconds, for the outbox to empty
LOOK_AGAIN = 0.2


class Listeners:
    def __init__(self, services):
        self.services = services
        self.devices = {}  # by the game's path and the power
        self.with_webhook = []  # the games' paths

    async def subscribe(self, connection, tables):
        for table in tables:
            for seat in table.seats[-LISTENING_SEATS:]:
                device = self.services.device()
                body = {"subscription": device.subscription, "topics": ["judged", "press"]}
                await connection.call(seat.token, "POST", f"{table.path}/notices/push", body)
                self.devices[table.path, seat.power] = device
        for table in tables[::ONE_WEBHOOK_IN]:
            body = {"url": stand_ins.WEBHOOK, "topics": ["judged"]}
            await connection.call(table.gm_token, "PUT", f"{table.path}/gm/discord", body)
            self.with_webhook.append(table.path)

    async def losses(self, tally):
        """Count the lost notices by kind, once all have come or the time is up."""
        give_up = time.monotonic() + PATIENCE
        while True:
            missing = {"pushes": self._missing_pushes(tally), "Discord reports": self._missing_reports(tally)}
            if not any(count.lost for count in missing.values()) or time.monotonic() > give_up:
                return missing
            await asyncio.sleep(LOOK_AGAIN)

    def _missing_pushes(self, tally):
        """Count the lost pushes. Each judged phase is owed one, but one may cover several messages."""
        owed, shown = [], []
        for (path, power), device in self.devices.items():
            news = [judged.title for judged in tally.judged[path]]
            if any(message.to is None or power in message.to for message in tally.press[path]):
                news.append(PRESS)
            for words in news:
                owed.append((path, power, words))
                if any(words in push["body"] for push in device.shown):
                    shown.append((path, power, words))
        return count_missing(owed, shown)

    def _missing_reports(self, tally):
        """Count the reports that Discord did not get. A report's last post carries its maps."""
        owed = sum(len(tally.judged[path]) for path in self.with_webhook)
        complete = [post for post in self.services.posts if post.files]
        return Count(owed, max(owed - len(complete), 0))
