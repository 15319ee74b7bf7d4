-- One history. In a shared notebook's state, `record` is its public log, which is joined with `private` when read.
ALTER TABLE notebook_states ADD COLUMN ids TEXT;
ALTER TABLE notebook_states ADD COLUMN private TEXT;
-- The notebook's version when the state was made, and whether its own phone made it.
ALTER TABLE notebook_states ADD COLUMN since INTEGER NOT NULL DEFAULT 0;
ALTER TABLE notebook_states ADD COLUMN is_own INTEGER NOT NULL DEFAULT 1;
UPDATE notebook_states SET (record, ids, private, is_own) = (
    SELECT log, ids, private, is_own FROM shared_states s
    WHERE s.notebook = notebook_states.notebook AND s.position = notebook_states.position
) WHERE (notebook, position) IN (SELECT notebook, position FROM shared_states);
DROP TABLE shared_states;

-- While a seat has a log of its own: the table's as it had seen it, and the last position that both share.
-- `stepped` is now the notebook's version at the phone's own latest step.
ALTER TABLE shared_phones ADD COLUMN seen BLOB;
ALTER TABLE shared_phones ADD COLUMN seen_ids TEXT;
ALTER TABLE shared_phones RENAME COLUMN shifted TO forked;
-- JSON: the turns that have been in a code which this game showed or took.
ALTER TABLE shared_games ADD COLUMN passed TEXT NOT NULL DEFAULT '[]';

-- What happened at a table. `earlier` and `later` are public logs, and only older notices have `texts`.
CREATE TABLE shared_news (
    game TEXT NOT NULL REFERENCES shared_games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    kind TEXT,
    about TEXT,
    cause TEXT,
    earlier BLOB,
    later BLOB,
    texts TEXT,
    PRIMARY KEY (game, number)
);
INSERT INTO shared_news (game, number, cause, texts)
SELECT g.id, json_extract(value, '$[0]'), json_extract(value, '$[1]'), json_extract(value, '$[2]')
FROM shared_games g, json_each(CASE WHEN json_valid(state) THEN state ELSE '{}' END, '$.news');

-- A notebook that has left a table, which had the turns up to that id. NULL if it was shut out and erased.
CREATE TABLE shared_gone (
    notebook TEXT PRIMARY KEY,
    game TEXT NOT NULL REFERENCES shared_games ON DELETE CASCADE,
    owner TEXT NOT NULL,
    member TEXT NOT NULL,
    turns INTEGER
);

-- A dispute becomes the own log of the seat that logged its second version. The function is in schema.py.
CREATE TABLE disputes AS SELECT
    game, number, notebook, position, version,
    disputed(log, state, number, seated, 0) AS log, disputed(log, state, number, seated, 1) AS ids,
    disputed(log, state, number, seated, 2) AS seen, disputed(log, state, number, seated, 3) AS seen_ids
FROM shared_phones JOIN shared_games g ON g.id = game JOIN notebooks n ON n.id = notebook
JOIN (SELECT game, json_group_array(number) AS seated FROM shared_phones WHERE notebook IS NOT NULL GROUP BY game)
USING (game);
DELETE FROM disputes WHERE log IS NULL;
DELETE FROM notebook_states WHERE position > (SELECT position FROM disputes d WHERE d.notebook = notebook_states.notebook);
INSERT INTO notebook_states (notebook, position, record, ids, private, since)
SELECT notebook, position + 1, d.log, d.ids, private, version + 1 FROM disputes d JOIN notebook_states USING (notebook, position);
UPDATE shared_phones SET (seen, seen_ids, forked, stepped) = (
    SELECT seen, seen_ids, position, version + 1 FROM disputes d WHERE d.notebook = shared_phones.notebook
) WHERE notebook IN (SELECT notebook FROM disputes);
UPDATE notebooks SET position = position + 1, version = version + 1 WHERE id IN (SELECT notebook FROM disputes);
DROP TABLE disputes;
UPDATE shared_games SET state = json_remove(state, '$.logged', '$.rivals', '$.news') WHERE json_valid(state);
