-- Schema 2. Released: never change this file.

ALTER TABLE games ADD COLUMN lobby INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN archived INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN damage TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN settings_version INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN setup_steps INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN restored INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN locked INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN missed TEXT NOT NULL DEFAULT '{}';
ALTER TABLE games ADD COLUMN just_missed TEXT NOT NULL DEFAULT '[]';
CREATE INDEX deadlines ON games (deadline);
CREATE TABLE probe (filler BLOB);  -- written to learn whether a full disk has room again

CREATE TABLE variants (hash TEXT PRIMARY KEY, data TEXT NOT NULL);
CREATE TABLE presents (
    game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    variant TEXT NOT NULL REFERENCES variants,
    start TEXT NOT NULL,  -- the first position
    text TEXT NOT NULL
);
CREATE INDEX users_of_variant ON presents (variant);
CREATE TABLE steps (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, number INTEGER NOT NULL,
    phase TEXT NOT NULL, judged INTEGER NOT NULL,
    title TEXT NOT NULL,  -- the phase in words, or the GM's change
    absent TEXT NOT NULL,  -- a JSON list of the powers whose people missed it
    text TEXT NOT NULL,
    PRIMARY KEY (game, number)
);
CREATE INDEX outline ON steps (game, number, judged, phase, title, absent);

ALTER TABLE seats ADD COLUMN name TEXT NOT NULL DEFAULT '';
ALTER TABLE seats ADD COLUMN open INTEGER NOT NULL DEFAULT 0;
CREATE TABLE hidden_names (game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE);
CREATE TABLE spare_links (
    id INTEGER PRIMARY KEY, game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    mailbox TEXT NOT NULL, link TEXT NOT NULL, UNIQUE (game, link)
);
CREATE TABLE joiners (
    number INTEGER PRIMARY KEY AUTOINCREMENT, game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    name TEXT NOT NULL, link TEXT NOT NULL,
    wishes TEXT NOT NULL,  -- a JSON list
    pinned TEXT, UNIQUE (game, link)
);
CREATE TABLE invitations (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    seat TEXT,  -- NULL for the lobby's
    link TEXT NOT NULL, open INTEGER NOT NULL, PRIMARY KEY (game, link)
);

CREATE TABLE admin_links (id INTEGER PRIMARY KEY, link TEXT NOT NULL UNIQUE, used INTEGER NOT NULL DEFAULT 0);
CREATE TABLE request_keys (
    key TEXT PRIMARY KEY, request TEXT NOT NULL,  -- hashes
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, salt TEXT NOT NULL, made REAL NOT NULL
);
CREATE TABLE visitor_games (
    game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE, made REAL NOT NULL,
    network TEXT  -- the visitor's address; cleared once it counts against no quota
);
CREATE TABLE paused_by_archiving (game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE);

-- A text can be read only in the position of its own phase, so old rows have no `encoded` until then.
ALTER TABLE orders ADD COLUMN encoded TEXT;
ALTER TABLE orders ADD COLUMN only_ahead INTEGER NOT NULL DEFAULT 0;
CREATE TABLE order_edits (
    id INTEGER PRIMARY KEY, game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, power TEXT NOT NULL,
    record TEXT NOT NULL  -- JSON
);
CREATE INDEX edits_of_power ON order_edits (game, power);

CREATE TABLE bot_orders (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, power TEXT NOT NULL,
    question TEXT NOT NULL,  -- a hash of all that the orders depend on
    encoded TEXT NOT NULL,
    PRIMARY KEY (game, power)
);

CREATE TABLE timings (
    game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    absent_until REAL, unextended REAL, deadline_is_named INTEGER NOT NULL
);

CREATE TABLE events (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, number INTEGER NOT NULL,
    at REAL NOT NULL, kind TEXT NOT NULL, phase TEXT NOT NULL, text TEXT NOT NULL,
    by_gm INTEGER NOT NULL, deadline REAL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE TABLE log_marks (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, reader TEXT NOT NULL, seen INTEGER NOT NULL,
    PRIMARY KEY (game, reader)
) WITHOUT ROWID;

-- Who shares a seat is in the game's file, so schema 1's messages are delivered by `hosting/upgrade.py`.
ALTER TABLE press ADD COLUMN delivered INTEGER NOT NULL DEFAULT 0;
ALTER TABLE press ADD COLUMN client_key TEXT;
ALTER TABLE press ADD COLUMN proposal TEXT;
ALTER TABLE press ADD COLUMN terms TEXT;
ALTER TABLE press ADD COLUMN asks INTEGER NOT NULL DEFAULT 0;
ALTER TABLE press ADD COLUMN reply_to INTEGER;  -- an id in press
ALTER TABLE press ADD COLUMN is_yes INTEGER;
CREATE INDEX press_undelivered ON press (game) WHERE delivered = 0;
CREATE UNIQUE INDEX press_by_key ON press (game, sender, client_key) WHERE client_key IS NOT NULL;
CREATE TABLE mailboxes (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, mailbox TEXT NOT NULL,
    messages INTEGER NOT NULL, unread INTEGER NOT NULL, sent INTEGER NOT NULL,
    PRIMARY KEY (game, mailbox)
) WITHOUT ROWID;
CREATE TABLE conversations (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, mailbox TEXT NOT NULL, conversation TEXT NOT NULL,
    messages INTEGER NOT NULL, unread INTEGER NOT NULL, newest INTEGER NOT NULL, seen INTEGER NOT NULL,
    PRIMARY KEY (game, mailbox, conversation)
) WITHOUT ROWID;
CREATE TABLE deliveries (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, mailbox TEXT NOT NULL, number INTEGER NOT NULL,
    message INTEGER NOT NULL,  -- its id in press
    conversation TEXT NOT NULL, is_news INTEGER NOT NULL,
    PRIMARY KEY (game, mailbox, number)
) WITHOUT ROWID;
CREATE INDEX deliveries_by_conversation ON deliveries (game, mailbox, conversation, number);

CREATE TABLE exchanges (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    message INTEGER NOT NULL,  -- its id in press
    recipient TEXT NOT NULL, sender TEXT NOT NULL, year INTEGER NOT NULL, phase TEXT NOT NULL,
    encoded TEXT NOT NULL, accepted INTEGER,
    PRIMARY KEY (game, year, message, recipient)
);
CREATE TABLE bot_offers (  -- the last phase in which each bot has thought about what to propose
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, power TEXT NOT NULL, phase TEXT NOT NULL,
    PRIMARY KEY (game, power)
);

CREATE TABLE channels (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    holder TEXT,
    kind TEXT NOT NULL,
    service TEXT NOT NULL,
    address TEXT NOT NULL,
    topics TEXT NOT NULL,
    label TEXT NOT NULL,
    p256dh TEXT NOT NULL,
    auth TEXT NOT NULL,
    token TEXT UNIQUE,
    confirmed INTEGER NOT NULL,
    stopped INTEGER NOT NULL,
    failure TEXT,
    failing_since REAL,
    attempts INTEGER NOT NULL,
    rests_until REAL NOT NULL
);
CREATE INDEX channels_of_holder ON channels (game, holder);
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    channel INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    about TEXT NOT NULL,
    text TEXT NOT NULL,
    phase TEXT,
    posts_sent INTEGER NOT NULL,
    due REAL NOT NULL
);
CREATE INDEX outbox_of_channel ON outbox (channel);
CREATE INDEX outbox_by_due ON outbox (due);
CREATE TABLE reminders (
    game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    deadline REAL NOT NULL,
    due REAL
);
CREATE TABLE errands (payer TEXT NOT NULL, asked REAL NOT NULL);
CREATE INDEX errands_of_payer ON errands (payer);
CREATE INDEX errands_by_age ON errands (asked);
CREATE TABLE vapid_keys (id INTEGER PRIMARY KEY CHECK (id = 1), private TEXT NOT NULL, public TEXT NOT NULL);
