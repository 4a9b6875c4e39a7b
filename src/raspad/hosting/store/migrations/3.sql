-- Schema 3. Not yet released, so statements may still be added at the end.

ALTER TABLE games DROP COLUMN restored;  -- the game itself knows which phases were taken back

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

ALTER TABLE admin_links ADD COLUMN awaits_start INTEGER NOT NULL DEFAULT 0;  -- it was made while no server ran
CREATE TABLE server_address (id INTEGER PRIMARY KEY CHECK (id = 1), url TEXT NOT NULL);  -- at the last start

ALTER TABLE orders ADD COLUMN has_orders INTEGER NOT NULL DEFAULT 1;
ALTER TABLE orders ADD COLUMN by_gm INTEGER NOT NULL DEFAULT 0;
UPDATE orders SET has_orders = NOT only_ahead;
UPDATE orders SET has_orders = 0 WHERE CASE WHEN json_valid(encoded) THEN  -- those that hold only votes
    json_extract(encoded, '$.by_bot') IS NULL AND (
        SELECT min(json_extract(value, '$.points') IS NOT NULL) FROM json_each(encoded, '$.lines')
        WHERE json_extract(value, '$.order') IS NOT NULL AND json_extract(value, '$.ranked_for') IS NULL
    )
END;
ALTER TABLE orders DROP COLUMN only_ahead;

-- Games from schema 1 name no level. They keep the bots that they began with, which are no longer the default.
UPDATE games SET settings = json_insert(settings, '$.bot_level', 'easy') WHERE json_valid(settings);

CREATE INDEX channels_by_address ON channels (address);

CREATE TABLE receipts (
    id INTEGER PRIMARY KEY,
    sender TEXT NOT NULL, key TEXT NOT NULL, request TEXT NOT NULL,  -- hashes
    made REAL NOT NULL,
    reply BLOB,  -- encrypted; NULL until the command has been answered
    UNIQUE (sender, key)
);
CREATE INDEX receipts_by_age ON receipts (made);

ALTER TABLE seats ADD COLUMN absent INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN concedes_to TEXT;

ALTER TABLE seats ADD COLUMN missed_in_a_row INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN warned_in TEXT;  -- a phase
ALTER TABLE seats ADD COLUMN wants_substitute INTEGER NOT NULL DEFAULT 0;
CREATE TABLE former_links (  -- of players who have resigned or been replaced
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, link TEXT NOT NULL,
    farewell TEXT NOT NULL,
    PRIMARY KEY (game, link)
);
ALTER TABLE channels ADD COLUMN zone TEXT;  -- its reader's time zone, if the browser gave one
ALTER TABLE channels ADD COLUMN leaving INTEGER NOT NULL DEFAULT 0;  -- it is kept only for a last notice
CREATE TABLE ending_proposals (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    winner TEXT NOT NULL,  -- empty for a draw
    seat TEXT NOT NULL, phase TEXT NOT NULL, at REAL NOT NULL,
    PRIMARY KEY (game, winner)
);

ALTER TABLE games ADD COLUMN pause_reason TEXT;  -- NULL in a pause that began under an earlier schema
ALTER TABLE games ADD COLUMN paused_until REAL;
ALTER TABLE games ADD COLUMN break_wishes TEXT NOT NULL DEFAULT '{}';
ALTER TABLE timings ADD COLUMN announced_deadline REAL;

CREATE TABLE accounts (  -- people's Discord ids
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    holder TEXT NOT NULL,  -- the hash of its owner's first link
    account TEXT NOT NULL,
    by_link INTEGER NOT NULL,  -- it was attached by showing a link
    PRIMARY KEY (game, holder)
);
CREATE INDEX games_of_account ON accounts (account);
CREATE TABLE venues (
    game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    server INTEGER NOT NULL, home INTEGER NOT NULL, private_orders INTEGER NOT NULL,
    phase TEXT, phase_began REAL  -- NULL in the lobby
);
CREATE TABLE venue_places (
    game TEXT NOT NULL REFERENCES venues ON DELETE CASCADE, key TEXT NOT NULL,
    channel INTEGER, role INTEGER, message INTEGER,
    PRIMARY KEY (game, key)
);
CREATE INDEX places_by_channel ON venue_places (channel);
CREATE TABLE venue_troubles (  -- those that the GM has been told of, for as long as they last
    game TEXT NOT NULL REFERENCES venues ON DELETE CASCADE, found_by TEXT NOT NULL, trouble TEXT NOT NULL,
    PRIMARY KEY (game, found_by, trouble)
);
CREATE TABLE venue_read_marks (
    channel INTEGER NOT NULL, game TEXT NOT NULL REFERENCES venues ON DELETE CASCADE,
    message INTEGER NOT NULL,  -- the last that was read there
    PRIMARY KEY (channel, game)
);

ALTER TABLE outbox ADD COLUMN source INTEGER;  -- the number of its log event, or of its message
ALTER TABLE outbox ADD COLUMN unconfirmed TEXT;  -- how the Discord bot knows a post that it began

CREATE TABLE bot_talks (  -- the last phase in which each bot has talked with another
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, power TEXT NOT NULL, phase TEXT NOT NULL,
    PRIMARY KEY (game, power)
);

ALTER TABLE seats ADD COLUMN program TEXT;  -- the name of the program that plays it, if one does
ALTER TABLE press ADD COLUMN by_program INTEGER NOT NULL DEFAULT 0;

ALTER TABLE press ADD COLUMN encoded TEXT;  -- its proposal as values; NULL if it was sent under an earlier schema
ALTER TABLE games ADD COLUMN press_exported INTEGER NOT NULL DEFAULT 0;
