BEGIN TRANSACTION;
CREATE TABLE accounts (  -- people's Discord ids
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    holder TEXT NOT NULL,  -- the hash of its owner's first link
    account TEXT NOT NULL,
    by_link INTEGER NOT NULL,  -- it was attached by showing a link
    PRIMARY KEY (game, holder)
);
INSERT INTO "accounts" VALUES('29a9e4b003242fa3','dafea10021a14c3a10a5e722f4b3fe558027704cb9079b29ceda1442a320cd8c','6',1);
CREATE TABLE admin_links (id INTEGER PRIMARY KEY, link TEXT NOT NULL UNIQUE, used INTEGER NOT NULL DEFAULT 0, awaits_start INTEGER NOT NULL DEFAULT 0);
CREATE TABLE bot_offers (  -- the last phase in which each bot has thought about what to propose
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, power TEXT NOT NULL, phase TEXT NOT NULL,
    PRIMARY KEY (game, power)
);
CREATE TABLE bot_orders (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, power TEXT NOT NULL,
    question TEXT NOT NULL,  -- a hash of all that the orders depend on
    encoded TEXT NOT NULL,
    PRIMARY KEY (game, power)
);
CREATE TABLE bot_talks (  -- the last phase in which each bot has talked with another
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
, zone TEXT, leaving INTEGER NOT NULL DEFAULT 0);
INSERT INTO "channels" VALUES(1,'29a9e4b003242fa3',NULL,'venue','venue','upkeep','gm','','','',NULL,1,0,NULL,NULL,0,0.0,NULL,0);
INSERT INTO "channels" VALUES(2,'29a9e4b003242fa3',NULL,'venue','venue','table','press','','','',NULL,1,0,NULL,NULL,0,0.0,NULL,0);
INSERT INTO "channels" VALUES(3,'29a9e4b003242fa3','dafea10021a14c3a10a5e722f4b3fe558027704cb9079b29ceda1442a320cd8c','venue','venue','6','deadline judged press start','','','',NULL,1,0,NULL,NULL,0,0.0,NULL,0);
CREATE TABLE conversations (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, mailbox TEXT NOT NULL, conversation TEXT NOT NULL,
    messages INTEGER NOT NULL, unread INTEGER NOT NULL, newest INTEGER NOT NULL, seen INTEGER NOT NULL,
    PRIMARY KEY (game, mailbox, conversation)
) WITHOUT ROWID;
INSERT INTO "conversations" VALUES('29a9e4b003242fa3','Blue','Blue,Red',1,0,1,0);
INSERT INTO "conversations" VALUES('29a9e4b003242fa3','Red','Blue,Red',1,0,1,1);
CREATE TABLE deliveries (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, mailbox TEXT NOT NULL, number INTEGER NOT NULL,
    message INTEGER NOT NULL,  -- its id in press
    conversation TEXT NOT NULL, is_news INTEGER NOT NULL,
    PRIMARY KEY (game, mailbox, number)
) WITHOUT ROWID;
INSERT INTO "deliveries" VALUES('29a9e4b003242fa3','Blue',1,1,'Blue,Red',0);
INSERT INTO "deliveries" VALUES('29a9e4b003242fa3','Red',1,1,'Blue,Red',1);
CREATE TABLE ending_proposals (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    winner TEXT NOT NULL,  -- empty for a draw
    seat TEXT NOT NULL, phase TEXT NOT NULL, at REAL NOT NULL,
    PRIMARY KEY (game, winner)
);
CREATE TABLE errands (payer TEXT NOT NULL, asked REAL NOT NULL);
CREATE TABLE events (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, number INTEGER NOT NULL,
    at REAL NOT NULL, kind TEXT NOT NULL, phase TEXT NOT NULL, text TEXT NOT NULL,
    by_gm INTEGER NOT NULL, deadline REAL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
INSERT INTO "events" VALUES('29a9e4b003242fa3',1,1000000.0,'seat','F1901M','The GM is seeking a new player for Blue.',1,1086400.0);
INSERT INTO "events" VALUES('29a9e4b003242fa3',2,1000000.0,'seat','F1901M','A program now plays Red: “A sample program”.',0,1086400.0);
INSERT INTO "events" VALUES('29a9e4b003242fa3',3,1000000.0,'paused','F1901M','The GM paused the game.',1,NULL);
INSERT INTO "events" VALUES('29a9e4b003242fa3',4,1000000.0,'deadline','F1901M','The GM extended the deadline by 1 hour.',1,NULL);
INSERT INTO "events" VALUES('29a9e4b003242fa3',5,1000000.0,'seat','F1901M','The player of Red is now on Discord too.',0,NULL);
CREATE TABLE exchanges (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    message INTEGER NOT NULL,  -- its id in press
    recipient TEXT NOT NULL, sender TEXT NOT NULL, year INTEGER NOT NULL, phase TEXT NOT NULL,
    encoded TEXT NOT NULL, accepted INTEGER,
    PRIMARY KEY (game, year, message, recipient)
);
CREATE TABLE files (game TEXT PRIMARY KEY REFERENCES games, text TEXT NOT NULL);
CREATE TABLE former_links (  -- of players who have resigned or been replaced
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, link TEXT NOT NULL,
    farewell TEXT NOT NULL,
    PRIMARY KEY (game, link)
);
CREATE TABLE games (
        id TEXT PRIMARY KEY, name TEXT NOT NULL, settings TEXT NOT NULL,
        gm TEXT NOT NULL,  -- the hash of the GM's link
        salt TEXT NOT NULL,  -- makes its bots unforeseeable
        turn INTEGER NOT NULL DEFAULT 0,  -- rises whenever the file changes
        anchor REAL, deadline REAL, paused REAL,
        wake REAL,  -- when the game next needs attention
        revealed INTEGER NOT NULL DEFAULT 0
    , lobby INTEGER NOT NULL DEFAULT 0, archived INTEGER NOT NULL DEFAULT 0, damage TEXT NOT NULL DEFAULT '', settings_version INTEGER NOT NULL DEFAULT 0, setup_steps INTEGER NOT NULL DEFAULT 0, locked INTEGER NOT NULL DEFAULT 0, missed TEXT NOT NULL DEFAULT '{}', just_missed TEXT NOT NULL DEFAULT '[]', pause_reason TEXT, paused_until REAL, break_wishes TEXT NOT NULL DEFAULT '{}', press_exported INTEGER NOT NULL DEFAULT 0);
INSERT INTO "games" VALUES('29a9e4b003242fa3','The Ford','{"schedule":null,"shortest_minutes":720.0,"quick_retreats":false,"movement_minutes":1440.0,"retreat_minutes":1440.0,"winter_minutes":1440.0,"zone":"UTC","early_judging":true,"grace_minutes":60.0,"grace_for_late_only":false,"missed":"disorder","wait_for_silent":true,"absent_after":2,"bot_for_absent":false,"offer_absent_seats":false,"press":true,"press_in_retreats":true,"press_in_builds":true,"export_press":false,"bot_level":"easy","suggestions":false,"reveal_at_end":false}','4e046895f3562a7f687b69b7cfc1ea61b283cbbe78bfef23f136ed7d5b7f603b','f665ce141b40981a5151cbfa4122b353',1,1086400.0,1090000.0,1000000.0,NULL,0,0,0,'',0,0,0,'{}','[]','gm',NULL,'{}',0);
CREATE TABLE hidden_names (game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE);
CREATE TABLE invitations (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    seat TEXT,  -- NULL for the lobby's
    link TEXT NOT NULL, open INTEGER NOT NULL, PRIMARY KEY (game, link)
);
INSERT INTO "invitations" VALUES('29a9e4b003242fa3','Blue','4e55b056f5b071bd9bbe12f1e3e69fb95625c648be55b58487a372fa4451b2bf',1);
CREATE TABLE joiners (
    number INTEGER PRIMARY KEY AUTOINCREMENT, game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    name TEXT NOT NULL, link TEXT NOT NULL,
    wishes TEXT NOT NULL,  -- a JSON list
    pinned TEXT, UNIQUE (game, link)
);
CREATE TABLE log_marks (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, reader TEXT NOT NULL, seen INTEGER NOT NULL,
    PRIMARY KEY (game, reader)
) WITHOUT ROWID;
INSERT INTO "log_marks" VALUES('29a9e4b003242fa3','@GM',1);
INSERT INTO "log_marks" VALUES('29a9e4b003242fa3','Red',1);
CREATE TABLE mailboxes (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, mailbox TEXT NOT NULL,
    messages INTEGER NOT NULL, unread INTEGER NOT NULL, sent INTEGER NOT NULL,
    PRIMARY KEY (game, mailbox)
) WITHOUT ROWID;
INSERT INTO "mailboxes" VALUES('29a9e4b003242fa3','Blue',1,0,1);
INSERT INTO "mailboxes" VALUES('29a9e4b003242fa3','Red',1,0,0);
CREATE TABLE order_edits (
    id INTEGER PRIMARY KEY, game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, power TEXT NOT NULL,
    record TEXT NOT NULL  -- JSON
);
CREATE TABLE orders (
        game TEXT NOT NULL REFERENCES games, phase TEXT NOT NULL, power TEXT NOT NULL,
        text TEXT NOT NULL, ready INTEGER NOT NULL DEFAULT 0,
        sent REAL NOT NULL, encoded TEXT, has_orders INTEGER NOT NULL DEFAULT 1, by_gm INTEGER NOT NULL DEFAULT 0,  -- when the first version came
        PRIMARY KEY (game, phase, power)
    );
INSERT INTO "orders" VALUES('29a9e4b003242fa3','F1901M','Red','A Ford H',0,1000000.0,'{"lines":[{"line":1,"text":"A Ford H","order":{"type":"hold","at":"Ford"}}],"text":"A Ford H"}',1,0);
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    channel INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    about TEXT NOT NULL,
    text TEXT NOT NULL,
    phase TEXT,
    posts_sent INTEGER NOT NULL,
    due REAL NOT NULL
, source INTEGER, unconfirmed TEXT);
INSERT INTO "outbox" VALUES(1,3,'start','','F1901M',0,1000000.0,NULL,NULL);
INSERT INTO "outbox" VALUES(2,1,'gm','The player of Red is now on Discord too.','F1901M',0,1000000.0,5,NULL);
INSERT INTO "outbox" VALUES(3,2,'gm','The player of Red is now on Discord too.','F1901M',0,1000000.0,5,NULL);
CREATE TABLE paused_by_archiving (game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE);
CREATE TABLE presents (
    game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    variant TEXT NOT NULL REFERENCES variants,
    start TEXT NOT NULL,  -- the first position
    text TEXT NOT NULL
);
INSERT INTO "presents" VALUES('29a9e4b003242fa3','1f06f4664cc59bdc57dd92494f46c8cde43d90683988f8666a39d74619b88492','{"phase": "S1901M", "units": {"Blue": ["F Port"], "Red": ["A Hill"], "minor": ["F Isle"]}, "dislodged": {}, "centers": {"Blue": ["Port"], "Red": ["Hill"]}, "embassies": {}, "built": {}, "kicked": {}, "retaliated": {}, "outcome": null}','{"format":"raspad-game","version":3,"house_rules":{"strict_disorder":false,"rule21":false},"now":{"corrections":[],"position":{"phase":"F1901M","units":{"Blue":["F Port"],"Red":["A Ford"],"minor":["F Isle"]},"dislodged":{},"centers":{"Blue":["Port"],"Red":["Hill"]},"embassies":{},"built":{},"kicked":{},"retaliated":{},"outcome":null},"submitted":{},"orders":{}},"history":[],"variant":{}}');
CREATE TABLE press (
        id INTEGER PRIMARY KEY, game TEXT NOT NULL REFERENCES games, phase TEXT NOT NULL, sent REAL NOT NULL,
        sender TEXT NOT NULL, recipients TEXT,  -- a JSON list; NULL for everyone
        text TEXT NOT NULL
    , delivered INTEGER NOT NULL DEFAULT 0, client_key TEXT, proposal TEXT, terms TEXT, asks INTEGER NOT NULL DEFAULT 0, reply_to INTEGER, is_yes INTEGER, by_program INTEGER NOT NULL DEFAULT 0, encoded TEXT);
INSERT INTO "press" VALUES(1,'29a9e4b003242fa3','F1901M',1000000.0,'Blue','["Red"]','Peace?',1,NULL,NULL,NULL,0,NULL,NULL,0,NULL);
CREATE TABLE probe (filler BLOB);
CREATE TABLE read_marks (
        game TEXT NOT NULL REFERENCES games, reader TEXT NOT NULL, seen INTEGER NOT NULL, PRIMARY KEY (game, reader)
    );
CREATE TABLE receipts (
    id INTEGER PRIMARY KEY,
    sender TEXT NOT NULL, key TEXT NOT NULL, request TEXT NOT NULL,  -- hashes
    made REAL NOT NULL,
    reply BLOB,  -- encrypted; NULL until the command has been answered
    UNIQUE (sender, key)
);
CREATE TABLE reminders (
    game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    deadline REAL NOT NULL,
    due REAL
);
CREATE TABLE replaced_games (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,  -- the hosted game's `turn` when this one was replaced
    at REAL NOT NULL, title TEXT NOT NULL, setup_steps INTEGER NOT NULL,
    file TEXT NOT NULL,  -- a game file, without the pending orders
    PRIMARY KEY (game, number)
);
CREATE TABLE replaced_orders (
    game TEXT NOT NULL, number INTEGER NOT NULL,
    phase TEXT NOT NULL, power TEXT NOT NULL, text TEXT NOT NULL, encoded TEXT, has_orders INTEGER NOT NULL,
    PRIMARY KEY (game, number, phase, power),
    FOREIGN KEY (game, number) REFERENCES replaced_games ON DELETE CASCADE
);
CREATE TABLE request_keys (
    key TEXT PRIMARY KEY, request TEXT NOT NULL,  -- hashes
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, salt TEXT NOT NULL, made REAL NOT NULL
);
CREATE TABLE seats (
        game TEXT NOT NULL REFERENCES games, power TEXT NOT NULL,
        link TEXT UNIQUE,  -- a hash; NULL for a bot
        draw INTEGER NOT NULL DEFAULT 0, name TEXT NOT NULL DEFAULT '', open INTEGER NOT NULL DEFAULT 0, absent INTEGER NOT NULL DEFAULT 0, concedes_to TEXT, missed_in_a_row INTEGER NOT NULL DEFAULT 0, warned_in TEXT, wants_substitute INTEGER NOT NULL DEFAULT 0, program TEXT,
        PRIMARY KEY (game, power)
    );
INSERT INTO "seats" VALUES('29a9e4b003242fa3','Blue','05e256fa1a8c3ba4ca79f8ffb3e3b7ffe4b459de5db115dddf013a6891e7757d',0,'',0,0,NULL,0,NULL,0,NULL);
INSERT INTO "seats" VALUES('29a9e4b003242fa3','Red','dafea10021a14c3a10a5e722f4b3fe558027704cb9079b29ceda1442a320cd8c',0,'',0,0,NULL,0,NULL,0,'A sample program');
CREATE TABLE server_address (id INTEGER PRIMARY KEY CHECK (id = 1), url TEXT NOT NULL);
CREATE TABLE spare_links (
    id INTEGER PRIMARY KEY, game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    mailbox TEXT NOT NULL, link TEXT NOT NULL, UNIQUE (game, link)
);
CREATE TABLE steps (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, number INTEGER NOT NULL,
    phase TEXT NOT NULL, judged INTEGER NOT NULL,
    title TEXT NOT NULL,  -- the phase in words, or the GM's change
    absent TEXT NOT NULL,  -- a JSON list of the powers whose people missed it
    text TEXT NOT NULL,
    PRIMARY KEY (game, number)
);
INSERT INTO "steps" VALUES('29a9e4b003242fa3',1,'S1901M',1,'Spring 1901','[]','{"corrections":[],"position":{"phase":"S1901M","units":{"Blue":["F Port"],"Red":["A Hill"],"minor":["F Isle"]},"dislodged":{},"centers":{"Blue":["Port"],"Red":["Hill"]},"embassies":{},"built":{},"kicked":{},"retaliated":{},"outcome":null},"submitted":{"Red":"A Hill - Ford"},"orders":{"Red":{"lines":[{"line":1,"text":"A Hill - Ford","order":{"type":"move","at":"Hill","to":"Ford"}}]}},"house_rules":{"strict_disorder":false,"rule21":false},"report":{"phase":"S1901M","orders":[{"power":"Red","unit":"A Hill","order":"A Hill - Ford","result":"succeeded","dislodged":false,"disabled":false,"why":"Moved","type":"move","at":"Hill","cause":"moved","strength":1,"against":0,"to":"Ford"},{"power":"Blue","unit":"F Port","order":"F Port H","result":"succeeded","dislodged":false,"disabled":false,"why":"No order was given","type":"hold","at":"Port","cause":"unordered"},{"power":"minor","unit":"F Isle","order":"F Isle H","result":"succeeded","dislodged":false,"disabled":false,"why":"Held","type":"hold","at":"Isle"}],"kicks":[],"destroyed":[],"retreats":[],"captures":[],"eliminated":[],"rebuilt":[],"embassy_retreats":[],"notes":[],"standings":[{"power":"Red","vp":1,"centers":1,"units":1,"allowed":1,"dp":2,"favor":{},"exile":false},{"power":"Blue","vp":1,"centers":1,"units":1,"allowed":1,"dp":1,"favor":{},"exile":false}],"next":"F1901M","due":[{"power":"Red","what":"orders and votes"},{"power":"Blue","what":"orders and votes"}],"outcome":null},"votes":[],"version":3}');
CREATE TABLE timings (
    game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    absent_until REAL, unextended REAL, deadline_is_named INTEGER NOT NULL
, announced_deadline REAL);
INSERT INTO "timings" VALUES('29a9e4b003242fa3',NULL,1086400.0,0,NULL);
CREATE TABLE vapid_keys (id INTEGER PRIMARY KEY CHECK (id = 1), private TEXT NOT NULL, public TEXT NOT NULL);
CREATE TABLE variants (hash TEXT PRIMARY KEY, data TEXT NOT NULL);
INSERT INTO "variants" VALUES('1f06f4664cc59bdc57dd92494f46c8cde43d90683988f8666a39d74619b88492','{"format": 1, "name": "The Ford", "rules": {"victory": 3}, "dp": {"allotment": "fixed", "minimum": 1}, "powers": {"Red": {"homes": ["Hill"], "units": ["A Hill"], "dp": 2}, "Blue": {"homes": ["Port"], "units": ["F Port"]}}, "minors": {"Islanders": {"units": ["F Isle"]}}, "board": {"provinces": {"Hill": {"terrain": "inland", "vp": 1}, "Ford": {"terrain": "coast", "vp": 1}, "Port": {"terrain": "coast", "vp": 1}, "Isle": {"name": "Far Isle", "terrain": "coast", "vp": 1}, "Bay": {"terrain": "sea"}}, "borders": {"Hill-Ford": {"by": "army"}, "Ford-Port": {"by": "both"}, "Bay-Ford": {"by": "fleet"}, "Bay-Port": {"by": "fleet"}, "Bay-Isle": {"by": "fleet"}}}}');
CREATE TABLE venue_places (
    game TEXT NOT NULL REFERENCES venues ON DELETE CASCADE, key TEXT NOT NULL,
    channel INTEGER, role INTEGER, message INTEGER,
    PRIMARY KEY (game, key)
);
INSERT INTO "venue_places" VALUES('29a9e4b003242fa3','Red',3,4,NULL);
CREATE TABLE venue_read_marks (
    channel INTEGER NOT NULL, game TEXT NOT NULL REFERENCES venues ON DELETE CASCADE,
    message INTEGER NOT NULL,  -- the last that was read there
    PRIMARY KEY (channel, game)
);
INSERT INTO "venue_read_marks" VALUES(3,'29a9e4b003242fa3',5);
CREATE TABLE venue_troubles (  -- those that the GM has been told of, for as long as they last
    game TEXT NOT NULL REFERENCES venues ON DELETE CASCADE, found_by TEXT NOT NULL, trouble TEXT NOT NULL,
    PRIMARY KEY (game, found_by, trouble)
);
CREATE TABLE venues (
    game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    server INTEGER NOT NULL, home INTEGER NOT NULL, private_orders INTEGER NOT NULL,
    phase TEXT, phase_began REAL  -- NULL in the lobby
);
INSERT INTO "venues" VALUES('29a9e4b003242fa3',1,2,0,'F1901M',1000000.0);
CREATE TABLE visitor_games (
    game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE, made REAL NOT NULL,
    network TEXT  -- the visitor's address; cleared once it counts against no quota
);
CREATE INDEX waking ON games (wake);
CREATE INDEX press_of_game ON press (game);
CREATE INDEX deadlines ON games (deadline);
CREATE INDEX users_of_variant ON presents (variant);
CREATE INDEX outline ON steps (game, number, judged, phase, title, absent);
CREATE INDEX edits_of_power ON order_edits (game, power);
CREATE INDEX press_undelivered ON press (game) WHERE delivered = 0;
CREATE UNIQUE INDEX press_by_key ON press (game, sender, client_key) WHERE client_key IS NOT NULL;
CREATE INDEX deliveries_by_conversation ON deliveries (game, mailbox, conversation, number);
CREATE INDEX channels_of_holder ON channels (game, holder);
CREATE INDEX outbox_of_channel ON outbox (channel);
CREATE INDEX outbox_by_due ON outbox (due);
CREATE INDEX errands_of_payer ON errands (payer);
CREATE INDEX errands_by_age ON errands (asked);
CREATE INDEX channels_by_address ON channels (address);
CREATE INDEX receipts_by_age ON receipts (made);
CREATE INDEX games_of_account ON accounts (account);
CREATE INDEX places_by_channel ON venue_places (channel);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('channels',3);
INSERT INTO "sqlite_sequence" VALUES('outbox',3);
COMMIT;
PRAGMA user_version = 3;
