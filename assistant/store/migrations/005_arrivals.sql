-- What came in a collection: exactly one of a notebook, a deck and a table.
CREATE TABLE arrivals (
    notebook TEXT UNIQUE REFERENCES notebooks ON DELETE CASCADE,
    deck TEXT UNIQUE REFERENCES decks ON DELETE CASCADE,
    game TEXT UNIQUE REFERENCES tables ON DELETE CASCADE,
    arrived REAL NOT NULL,
    -- JSON: the versions that it grew from, as the collection lists them.
    history TEXT NOT NULL
);
