"""Hosts games for people who play apart: seats, clock, turns, draws and press, stored in SQLite.

A shell, such as the web server, imports only the names below. It makes one `Host`, keeps it `running`, and makes a
`Caller` for each request. The caller opens a game in a role, and refuses anyone who does not have that role:

    with Caller(host, secret).orders_of(game_id, "Poland") as orders:
        orders.submit("S1992M", "A War - Lvi")

Hosting knows nothing of HTTP, and no rule of the game.
"""

from raspad.game.orders.sheet_edits import Answer, Confirm, Take
from raspad.hosting.bots.workers import WorkerProcess
from raspad.hosting.face import gm_actions
from raspad.hosting.face.caller import AccountCaller, Caller
from raspad.hosting.face.confirmations import GmView, Sentence
from raspad.hosting.face.ending_votes import EndingReply, EndingsReply
from raspad.hosting.face.member import MemberVisit, OrdersVisit
from raspad.hosting.face.replies import (
    HIGHEST_MESSAGE_ID,
    ChannelReply,
    ConversationReply,
    EventReply,
    ListedGameReply,
    PastPhaseReply,
    PressReply,
    ProposedLineReply,
    SecretsReply,
    YesOrNo,
)
from raspad.hosting.face.server import (
    earlier_try,
    has_database,
    mail_channel,
    new_admin_link,
    running,
    store_reply,
)
from raspad.hosting.face.state import Progress, StateReply
from raspad.hosting.face.venue_outbox import VenueOutbox, VenuePost
from raspad.hosting.face.venues import Venues
from raspad.hosting.face.visit import JudgedPhase, Visit
from raspad.hosting.face.words import breaks_in_words, clock_in_words, proposal_in_words, seats_in_words
from raspad.hosting.game.links import Visitor, hashed
from raspad.hosting.game.order_edits import NamedEdit
from raspad.hosting.host import Host
from raspad.hosting.lobby.create import GameRequest, NewlyHosted, start_solo_game
from raspad.hosting.lobby.variants import offer_variants
from raspad.hosting.lobby.visitors import NO_VISITOR_GAMES, VisitorQuota, claim_for
from raspad.hosting.notice_config import NoticeConfig, SmtpSecurity, SmtpServer
from raspad.hosting.notices.addresses import mail_address
from raspad.hosting.notices.channels import WEBHOOK_TOPICS
from raspad.hosting.notices.devices import renew_push, vapid_keys
from raspad.hosting.notices.mail_links import confirm_mail, stop_mail
from raspad.hosting.notices.senders.push_keys import BrowserKeys, browser_keys
from raspad.hosting.refusals import (
    ConflictError,
    DamagedGameError,
    DiskFullError,
    ForbiddenError,
    NotFoundError,
    QuotaError,
    StaleError,
    StillThinkingError,
    WrongLinkError,
)
from raspad.hosting.schedule import read_moment
from raspad.hosting.server.receipts import KeyedCommand, Receipt, recording
from raspad.hosting.server.request_keys import RequestKey
from raspad.hosting.settings import DEFAULT_BOT_LEVEL, MINUTES_IN_A_YEAR, BotLevel, Settings
from raspad.hosting.settings_words import SettingsForm, moment_in_words, settings_form
from raspad.hosting.store.database import back_up
from raspad.hosting.store.folder_lock import locked as lock_folder
from raspad.hosting.store.tables.events import EventKind
from raspad.hosting.store.tables.notices import NoticeTopic
from raspad.hosting.store.tables.press import PressPage, Reply, Terms
from raspad.hosting.store.tables.seats import NamePolicy
from raspad.hosting.store.tables.venues import GM_KEY, TABLE_KEY, DiscordIds, Venue
from raspad.hosting.turns.replacing import ReplacedGame, Replacement

__all__ = [
    "DEFAULT_BOT_LEVEL",
    "GM_KEY",
    "HIGHEST_MESSAGE_ID",
    "MINUTES_IN_A_YEAR",
    "NO_VISITOR_GAMES",
    "TABLE_KEY",
    "WEBHOOK_TOPICS",
    "AccountCaller",
    "Answer",
    "BotLevel",
    "BrowserKeys",
    "Caller",
    "ChannelReply",
    "Confirm",
    "ConflictError",
    "ConversationReply",
    "DamagedGameError",
    "DiscordIds",
    "DiskFullError",
    "EndingReply",
    "EndingsReply",
    "EventKind",
    "EventReply",
    "ForbiddenError",
    "GameRequest",
    "GmView",
    "Host",
    "JudgedPhase",
    "KeyedCommand",
    "ListedGameReply",
    "MemberVisit",
    "NamePolicy",
    "NamedEdit",
    "NewlyHosted",
    "NotFoundError",
    "NoticeConfig",
    "NoticeTopic",
    "OrdersVisit",
    "PastPhaseReply",
    "PressPage",
    "PressReply",
    "Progress",
    "ProposedLineReply",
    "QuotaError",
    "Receipt",
    "ReplacedGame",
    "Replacement",
    "Reply",
    "RequestKey",
    "SecretsReply",
    "Sentence",
    "Settings",
    "SettingsForm",
    "SmtpSecurity",
    "SmtpServer",
    "StaleError",
    "StateReply",
    "StillThinkingError",
    "Take",
    "Terms",
    "Venue",
    "VenueOutbox",
    "VenuePost",
    "Venues",
    "Visit",
    "Visitor",
    "VisitorQuota",
    "WorkerProcess",
    "WrongLinkError",
    "YesOrNo",
    "back_up",
    "breaks_in_words",
    "browser_keys",
    "claim_for",
    "clock_in_words",
    "confirm_mail",
    "earlier_try",
    "gm_actions",
    "has_database",
    "hashed",
    "lock_folder",
    "mail_address",
    "mail_channel",
    "moment_in_words",
    "new_admin_link",
    "offer_variants",
    "proposal_in_words",
    "read_moment",
    "recording",
    "renew_push",
    "running",
    "seats_in_words",
    "settings_form",
    "start_solo_game",
    "stop_mail",
    "store_reply",
    "vapid_keys",
]
