CREATE TABLE tables (
    id TEXT PRIMARY KEY,
    -- What friends type to join. A solo game has none.
    code TEXT UNIQUE,
    -- Goes up with every change. Phones poll it, so it and `due` come before the long columns.
    version INTEGER NOT NULL,
    -- When a request should next move the table on, if it waits for no person.
    due REAL,
    updated REAL NOT NULL,
    -- JSON: the people, the computers and the options.
    seating TEXT NOT NULL,
    -- JSON: the deal and the moves. NULL in the lobby.
    game TEXT
);

-- `seating` names devices by `number`, so that recovery only has to change `owner` here.
CREATE TABLE table_devices (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    number INTEGER NOT NULL,
    owner TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;
CREATE INDEX table_devices_by_owner ON table_devices (owner);

-- A table as it stood before its latest rematch, so that the finished game can still be replayed.
CREATE TABLE table_replays (
    table_id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    seating TEXT NOT NULL,
    game TEXT NOT NULL
);
