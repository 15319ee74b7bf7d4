-- A deck of one's own. `deck` is JSON: a record's `deck` key, and its optional keys that name the cards.
CREATE TABLE decks (
    id TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    title TEXT NOT NULL,
    deck TEXT NOT NULL,
    -- When it was deleted, for as long as that can be undone.
    deleted REAL
);
CREATE INDEX decks_by_owner ON decks (owner);
CREATE INDEX decks_by_deletion ON decks (deleted);

-- While a deletion can be undone, the notebook's own row has no owner, so that nothing can open it.
CREATE TABLE deleted_notebooks (
    notebook TEXT PRIMARY KEY REFERENCES notebooks ON DELETE CASCADE,
    owner TEXT NOT NULL,
    deleted REAL NOT NULL
);

-- The notebooks that began as the example game.
CREATE TABLE examples (
    notebook TEXT PRIMARY KEY REFERENCES notebooks ON DELETE CASCADE
);

CREATE TABLE recovery_codes (
    code TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    used REAL NOT NULL
);
CREATE INDEX recovery_codes_by_owner ON recovery_codes (owner);
