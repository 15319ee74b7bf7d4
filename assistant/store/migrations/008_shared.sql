-- A real table whose phones share one log. Each phone still has a notebook of its own.
CREATE TABLE shared_games (
    id TEXT PRIMARY KEY,
    -- What guests type to join. It moves on to the table's next game.
    code TEXT UNIQUE,
    -- Goes up with every change, private ones too, so it is never sent to a phone.
    revision INTEGER NOT NULL,
    -- The public log: a spectator's record, packed as in notebook_states.
    log BLOB NOT NULL,
    -- JSON: the ids of its turns, who logged them, the people, disputes and news.
    state TEXT NOT NULL
);

-- `state` names people and claims by `number`, so that recovery only has to change `owner` here.
CREATE TABLE shared_phones (
    game TEXT NOT NULL REFERENCES shared_games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    owner TEXT NOT NULL,
    -- NULL for a claim, and for a seat whose cards aren't picked yet.
    notebook TEXT UNIQUE REFERENCES notebooks ON DELETE CASCADE,
    -- JSON: the prompts that the seat has put away, and its latest requests.
    memo TEXT,
    -- The notebook's version at its latest step, and at the latest that did more than add to the end of the log.
    stepped INTEGER NOT NULL DEFAULT 0,
    shifted INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;

-- What each of a shared notebook's records was joined of, so that undo can go back to both.
CREATE TABLE shared_states (
    notebook TEXT NOT NULL,
    position INTEGER NOT NULL,
    log BLOB NOT NULL,
    ids TEXT NOT NULL,
    -- JSON: the seat's private part.
    private TEXT NOT NULL,
    -- Whether this phone made the step that led here.
    is_own INTEGER NOT NULL,
    PRIMARY KEY (notebook, position),
    FOREIGN KEY (notebook, position) REFERENCES notebook_states ON DELETE CASCADE
);

CREATE TRIGGER last_shared_notebook AFTER DELETE ON shared_phones
WHEN NOT EXISTS (SELECT 1 FROM shared_phones WHERE game = OLD.game AND notebook IS NOT NULL)
BEGIN
    DELETE FROM shared_games WHERE id = OLD.game;
END;
