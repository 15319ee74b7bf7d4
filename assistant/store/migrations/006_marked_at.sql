-- For each pencil mark, how many turns the log had when it was made.
ALTER TABLE sheet_notes ADD COLUMN marked_at TEXT NOT NULL DEFAULT '{}';
