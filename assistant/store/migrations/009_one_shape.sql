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

-- The functions below are in schema.py.
-- A level of help belongs to a name, not to a seat, and the lowest is now the coach.
UPDATE sheet_notes SET help = 'coach' WHERE help = 'seen';
UPDATE tables SET seating = with_levels(
    seating,
    -- In a lobby, the seats are those of the last game.
    coalesce((SELECT seating FROM table_replays WHERE table_id = id AND tables.game IS NULL), seating),
    (SELECT json_group_object(CAST(seat AS TEXT), help) FROM sheet_notes WHERE sheet_notes.game = id)
);
UPDATE table_replays SET seating = with_levels(seating, seating, '{}');

-- A question with a card missed is one entry, not its passes.
UPDATE notebook_states SET record = with_questions(record) WHERE record != with_questions(record);
UPDATE shared_games SET log = with_questions(log), state = with_questions(state);
UPDATE shared_states SET log = with_questions(log), private = with_questions(private);
