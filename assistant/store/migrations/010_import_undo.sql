-- A virtual game as it stood before its owner's latest import brought it up to date.
CREATE TABLE before_import (
    table_id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    -- The table's version just after the import. At any later one, it is too late to go back.
    version INTEGER NOT NULL,
    due REAL,
    seating TEXT NOT NULL,
    game TEXT NOT NULL
);
