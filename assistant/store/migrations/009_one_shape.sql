-- What came in a file: a notebook or a table. It keeps its id, where it used to keep a list of its versions.
ALTER TABLE arrivals RENAME TO histories;
CREATE TABLE arrivals (
    notebook TEXT UNIQUE REFERENCES notebooks ON DELETE CASCADE,
    game TEXT UNIQUE REFERENCES tables ON DELETE CASCADE,
    arrived REAL NOT NULL,
    -- The id that it has in files, on every device.
    origin TEXT,
    -- Whether it came in beside another version of itself.
    is_copy INTEGER NOT NULL
);
INSERT INTO arrivals
SELECT notebook, game, arrived, CASE WHEN json_valid(history) THEN json_extract(history, '$[0].copy') END, 0
FROM histories WHERE deck IS NULL;
DROP TABLE histories;
