-- What the rate limits count. `key` is the kind of attempt and the client's address.
CREATE TABLE attempts (
    key TEXT NOT NULL,
    expires REAL NOT NULL
);
CREATE INDEX attempts_by_key ON attempts (key, expires);
CREATE INDEX attempts_by_expiry ON attempts (expires);
