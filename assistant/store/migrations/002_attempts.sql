CREATE TABLE attempts (
    key TEXT NOT NULL,
    expires REAL NOT NULL
);
CREATE INDEX attempts_by_key ON attempts (key);
CREATE INDEX attempts_by_expiry ON attempts (expires);
