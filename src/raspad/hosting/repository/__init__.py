"""Every query, within one transaction. Records go in and come out; no row leaves this package."""

from raspad.hosting.repository.admin import AdminQueries
from raspad.hosting.repository.bot_orders import BotOrderQueries
from raspad.hosting.repository.events import EventQueries
from raspad.hosting.repository.exchanges import ExchangeQueries
from raspad.hosting.repository.games import GameQueries
from raspad.hosting.repository.history import HistoryQueries
from raspad.hosting.repository.notices import NoticeQueries
from raspad.hosting.repository.orders import OrderQueries
from raspad.hosting.repository.press import PressQueries
from raspad.hosting.repository.queries import Transaction
from raspad.hosting.repository.receipts import ReceiptQueries
from raspad.hosting.repository.seats import SeatQueries
from raspad.hosting.repository.timings import TimingQueries


class Repository:
    def __init__(self, transaction: Transaction) -> None:
        self.games = GameQueries(transaction)
        self.history = HistoryQueries(transaction)
        self.seats = SeatQueries(transaction)
        self.admin = AdminQueries(transaction)
        self.orders = OrderQueries(transaction)
        self.bot_orders = BotOrderQueries(transaction)
        self.timings = TimingQueries(transaction)
        self.events = EventQueries(transaction)
        self.press = PressQueries(transaction)
        self.exchanges = ExchangeQueries(transaction)
        self.notices = NoticeQueries(transaction)
        self.receipts = ReceiptQueries(transaction)
