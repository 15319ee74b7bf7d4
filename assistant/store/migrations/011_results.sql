-- The strongest computer opponent, and the most help that was used. Both are empty in earlier results.
ALTER TABLE results ADD COLUMN level TEXT NOT NULL DEFAULT '';
ALTER TABLE results ADD COLUMN help TEXT NOT NULL DEFAULT '';
-- For Today's case, its date, where 1 January of the year 1 is day 1. With no help, the row only marks a first try.
ALTER TABLE results ADD COLUMN day INTEGER NOT NULL DEFAULT 0;

-- The highest level that was used in the game, other than by having it now.
ALTER TABLE sheet_notes ADD COLUMN most_help TEXT;
