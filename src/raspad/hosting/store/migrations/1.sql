-- Schema 1. Released: never change this file.

CREATE TABLE games (
    id TEXT PRIMARY KEY, name TEXT NOT NULL, settings TEXT NOT NULL,
    gm TEXT NOT NULL,  -- the hash of the GM's link
    salt TEXT NOT NULL,  -- makes its bots unforeseeable
    turn INTEGER NOT NULL DEFAULT 0,  -- rises whenever the file changes
    anchor REAL, deadline REAL, paused REAL,
    wake REAL,  -- when the game next needs attention
    revealed INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX waking ON games (wake);
CREATE TABLE files (game TEXT PRIMARY KEY REFERENCES games, text TEXT NOT NULL);
CREATE TABLE seats (
    game TEXT NOT NULL REFERENCES games, power TEXT NOT NULL,
    link TEXT UNIQUE,  -- a hash; NULL for a bot
    draw INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game, power)
);
CREATE TABLE orders (
    game TEXT NOT NULL REFERENCES games, phase TEXT NOT NULL, power TEXT NOT NULL,
    text TEXT NOT NULL, ready INTEGER NOT NULL DEFAULT 0,
    sent REAL NOT NULL,  -- when the first version came
    PRIMARY KEY (game, phase, power)
);
CREATE TABLE press (
    id INTEGER PRIMARY KEY, game TEXT NOT NULL REFERENCES games, phase TEXT NOT NULL, sent REAL NOT NULL,
    sender TEXT NOT NULL, recipients TEXT,  -- a JSON list; NULL for everyone
    text TEXT NOT NULL
);
CREATE INDEX press_of_game ON press (game);
CREATE TABLE read_marks (
    game TEXT NOT NULL REFERENCES games, reader TEXT NOT NULL, seen INTEGER NOT NULL, PRIMARY KEY (game, reader)
);
