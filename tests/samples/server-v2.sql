BEGIN TRANSACTION;
CREATE TABLE files (game TEXT PRIMARY KEY REFERENCES games, text TEXT NOT NULL);
INSERT INTO "files" VALUES('29a9e4b003242fa3','{
 "format": "raspad-game",
 "version": 2,
 "house_rules": {},
 "now": {
  "corrections": [],
  "position": {
   "phase": "F1901M",
   "units": {
    "Blue": [
     "F Port"
    ],
    "Red": [
     "A Ford"
    ],
    "minor": [
     "F Isle"
    ]
   },
   "dislodged": {},
   "centers": {
    "Blue": [
     "Port"
    ],
    "Red": [
     "Hill"
    ]
   },
   "embassies": {},
   "built": {},
   "kicked": {},
   "retaliated": {},
   "outcome": null
  },
  "submitted": {},
  "orders": {}
 },
 "history": [
  {
   "corrections": [],
   "position": {
    "phase": "S1901M",
    "units": {
     "Blue": [
      "F Port"
     ],
     "Red": [
      "A Hill"
     ],
     "minor": [
      "F Isle"
     ]
    },
    "dislodged": {},
    "centers": {
     "Blue": [
      "Port"
     ],
     "Red": [
      "Hill"
     ]
    },
    "embassies": {},
    "built": {},
    "kicked": {},
    "retaliated": {},
    "outcome": null
   },
   "submitted": {
    "Red": "A Hill - Ford"
   },
   "orders": {
    "Red": {
     "lines": [
      {
       "line": 1,
       "text": "A Hill - Ford",
       "order": {
        "type": "move",
        "at": "Hill",
        "to": "Ford"
       }
      }
     ]
    }
   },
   "report": {
    "phase": "S1901M",
    "orders": [
     {
      "power": "Red",
      "unit": "A Hill",
      "order": "A Hill - Ford",
      "result": "succeeded",
      "dislodged": false,
      "disabled": false,
      "why": "Moved",
      "type": "move",
      "at": "Hill",
      "cause": "moved",
      "strength": 1,
      "against": 0,
      "to": "Ford"
     },
     {
      "power": "Blue",
      "unit": "F Port",
      "order": "F Port H",
      "result": "succeeded",
      "dislodged": false,
      "disabled": false,
      "why": "No order was given",
      "type": "hold",
      "at": "Port",
      "cause": "unordered"
     },
     {
      "power": "minor",
      "unit": "F Isle",
      "order": "F Isle H",
      "result": "succeeded",
      "dislodged": false,
      "disabled": false,
      "why": "Held",
      "type": "hold",
      "at": "Isle"
     }
    ],
    "kicks": [],
    "destroyed": [],
    "retreats": [],
    "captures": [],
    "eliminated": [],
    "rebuilt": [],
    "embassy_retreats": [],
    "notes": [],
    "standings": [
     {
      "power": "Red",
      "vp": 1,
      "centers": 1,
      "units": 1,
      "allowed": 1,
      "dp": 2,
      "favor": {},
      "exile": false
     },
     {
      "power": "Blue",
      "vp": 1,
      "centers": 1,
      "units": 1,
      "allowed": 1,
      "dp": 1,
      "favor": {},
      "exile": false
     }
    ],
    "next": "F1901M",
    "due": [
     {
      "power": "Red",
      "what": "orders and votes"
     },
     {
      "power": "Blue",
      "what": "orders and votes"
     }
    ],
    "outcome": null
   },
   "votes": []
  }
 ],
 "variant": {
  "format": 1,
  "name": "The Ford",
  "rules": {
   "victory": 3
  },
  "dp": {
   "allotment": "fixed",
   "minimum": 1
  },
  "powers": {
   "Red": {
    "homes": [
     "Hill"
    ],
    "units": [
     "A Hill"
    ],
    "dp": 2
   },
   "Blue": {
    "homes": [
     "Port"
    ],
    "units": [
     "F Port"
    ]
   }
  },
  "minors": {
   "Islanders": {
    "units": [
     "F Isle"
    ]
   }
  },
  "board": {
   "provinces": {
    "Hill": {
     "terrain": "inland",
     "vp": 1
    },
    "Ford": {
     "terrain": "coast",
     "vp": 1
    },
    "Port": {
     "terrain": "coast",
     "vp": 1
    },
    "Isle": {
     "name": "Far Isle",
     "terrain": "coast",
     "vp": 1
    },
    "Bay": {
     "terrain": "sea"
    }
   },
   "borders": {
    "Hill-Ford": {
     "by": "army"
    },
    "Ford-Port": {
     "by": "both"
    },
    "Bay-Ford": {
     "by": "fleet"
    },
    "Bay-Port": {
     "by": "fleet"
    },
    "Bay-Isle": {
     "by": "fleet"
    }
   }
  }
 }
}
');
CREATE TABLE games (
        id TEXT PRIMARY KEY, name TEXT NOT NULL, settings TEXT NOT NULL,
        gm TEXT NOT NULL,  -- the hash of the GM's link
        salt TEXT NOT NULL,  -- makes its bots unforeseeable
        turn INTEGER NOT NULL DEFAULT 0,  -- rises whenever the file changes
        anchor REAL, deadline REAL, paused REAL,
        wake REAL,  -- when the game next needs attention
        revealed INTEGER NOT NULL DEFAULT 0
    );
INSERT INTO "games" VALUES('29a9e4b003242fa3','The Ford','{"movement_minutes":1440.0,"retreat_minutes":1440.0,"winter_minutes":1440.0,"grace_minutes":60.0,"missed":"disorder","press":true}','4e046895f3562a7f687b69b7cfc1ea61b283cbbe78bfef23f136ed7d5b7f603b','f665ce141b40981a5151cbfa4122b353',2,1086400.0,1086400.0,NULL,1090000.0,0);
CREATE TABLE orders (
        game TEXT NOT NULL REFERENCES games, phase TEXT NOT NULL, power TEXT NOT NULL,
        text TEXT NOT NULL, ready INTEGER NOT NULL DEFAULT 0,
        sent REAL NOT NULL, encoded TEXT,  -- when the first version came
        PRIMARY KEY (game, phase, power)
    );
INSERT INTO "orders" VALUES('29a9e4b003242fa3','F1901M','Red','A Ford H',0,1000000.0,'{"text":"A Ford H","lines":[{"line":1,"text":"A Ford H","order":{"type":"hold","at":"Ford"}}]}');
CREATE TABLE press (
        id INTEGER PRIMARY KEY, game TEXT NOT NULL REFERENCES games, phase TEXT NOT NULL, sent REAL NOT NULL,
        sender TEXT NOT NULL, recipients TEXT,  -- a JSON list; NULL for everyone
        text TEXT NOT NULL
    );
INSERT INTO "press" VALUES(1,'29a9e4b003242fa3','F1901M',1000000.0,'Blue','["Red"]','Peace?');
CREATE TABLE read_marks (
        game TEXT NOT NULL REFERENCES games, reader TEXT NOT NULL, seen INTEGER NOT NULL, PRIMARY KEY (game, reader)
    );
INSERT INTO "read_marks" VALUES('29a9e4b003242fa3','Red',1);
CREATE TABLE seats (
        game TEXT NOT NULL REFERENCES games, power TEXT NOT NULL,
        link TEXT UNIQUE,  -- a hash; NULL for a bot
        draw INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (game, power)
    );
INSERT INTO "seats" VALUES('29a9e4b003242fa3','Red','dafea10021a14c3a10a5e722f4b3fe558027704cb9079b29ceda1442a320cd8c',0);
INSERT INTO "seats" VALUES('29a9e4b003242fa3','Blue','05e256fa1a8c3ba4ca79f8ffb3e3b7ffe4b459de5db115dddf013a6891e7757d',0);
CREATE INDEX waking ON games (wake);
CREATE INDEX press_of_game ON press (game);
COMMIT;
PRAGMA user_version = 2;
