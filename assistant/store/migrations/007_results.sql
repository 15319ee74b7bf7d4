-- How each finished virtual game went for each name on a device. It outlasts the table.
CREATE TABLE results (
    owner TEXT NOT NULL,
    -- A hash of the deal, which tells one game from the next and keeps it from counting twice.
    deal TEXT NOT NULL,
    -- Empty in a solo game.
    name TEXT NOT NULL,
    game TEXT NOT NULL,
    dice INTEGER NOT NULL,
    -- How many turns they took to solve it. NULL unless they won.
    solved_in INTEGER,
    ended REAL NOT NULL,
    PRIMARY KEY (owner, deal, name)
) WITHOUT ROWID;
