-- A device that used a recovery code acts as that code's owner. Any other is its own owner.
CREATE TABLE devices (
    id TEXT PRIMARY KEY,
    owner TEXT NOT NULL
);

CREATE TABLE notebooks (
    id TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    version INTEGER NOT NULL,
    -- The row of notebook_states that is current. Undo and redo move it.
    position INTEGER NOT NULL,
    created REAL NOT NULL,
    updated REAL NOT NULL
);
CREATE INDEX notebooks_by_owner ON notebooks (owner, updated);

CREATE TABLE notebook_states (
    notebook TEXT NOT NULL REFERENCES notebooks ON DELETE CASCADE,
    position INTEGER NOT NULL,
    -- The record's JSON, compressed with zlib.
    record BLOB NOT NULL,
    PRIMARY KEY (notebook, position)
);

-- The ids that phones gave their changes, so that one sent again counts once.
CREATE TABLE notebook_requests (
    notebook TEXT NOT NULL REFERENCES notebooks ON DELETE CASCADE,
    id TEXT NOT NULL,
    version INTEGER NOT NULL,
    PRIMARY KEY (notebook, id)
) WITHOUT ROWID;

-- A sheet's level of help and pencil marks. `game` is a notebook's or a table's id.
CREATE TABLE sheet_notes (
    game TEXT NOT NULL,
    seat INTEGER NOT NULL,
    help TEXT,
    marks TEXT NOT NULL DEFAULT '{}',
    PRIMARY KEY (game, seat)
);
