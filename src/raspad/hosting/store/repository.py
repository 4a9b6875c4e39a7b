"""Gives one transaction the queries of every table. Records go in and come out; no row leaves this package."""

from raspad.hosting.store.tables.accounts import AccountQueries
from raspad.hosting.store.tables.admin import AdminQueries
from raspad.hosting.store.tables.bot_orders import BotOrderQueries
from raspad.hosting.store.tables.ending_proposals import EndingProposalQueries
from raspad.hosting.store.tables.events import EventQueries
from raspad.hosting.store.tables.exchanges import ExchangeQueries
from raspad.hosting.store.tables.games import GameQueries
from raspad.hosting.store.tables.history import HistoryQueries
from raspad.hosting.store.tables.notices import NoticeQueries
from raspad.hosting.store.tables.orders import OrderQueries
from raspad.hosting.store.tables.press import PressQueries
from raspad.hosting.store.tables.queries import Transaction
from raspad.hosting.store.tables.receipts import ReceiptQueries
from raspad.hosting.store.tables.schema_1 import Schema1Queries
from raspad.hosting.store.tables.seats import SeatQueries
from raspad.hosting.store.tables.timings import TimingQueries
from raspad.hosting.store.tables.venues import VenueQueries


class Repository:
    def __init__(self, transaction: Transaction) -> None:
        self.games = GameQueries(transaction)
        self.history = HistoryQueries(transaction)
        self.seats = SeatQueries(transaction)
        self.accounts = AccountQueries(transaction)
        self.venues = VenueQueries(transaction)
        self.admin = AdminQueries(transaction)
        self.orders = OrderQueries(transaction)
        self.bot_orders = BotOrderQueries(transaction)
        self.timings = TimingQueries(transaction)
        self.events = EventQueries(transaction)
        self.ending_proposals = EndingProposalQueries(transaction)
        self.press = PressQueries(transaction)
        self.exchanges = ExchangeQueries(transaction)
        self.notices = NoticeQueries(transaction)
        self.receipts = ReceiptQueries(transaction)
        self.schema_1 = Schema1Queries(transaction)
