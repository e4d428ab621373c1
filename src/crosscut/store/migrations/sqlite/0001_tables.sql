CREATE TABLE tables (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    game TEXT NOT NULL,
    title TEXT NOT NULL,
    keyings INTEGER NOT NULL DEFAULT 0
);

-- With row ids, a commit stays where it was written. Kept in key order it would be shuffled between pages, leaving
-- copies that erasing cannot reach.
CREATE TABLE commits (
    table_id TEXT NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
    seq INTEGER NOT NULL,
    body BLOB NOT NULL,
    PRIMARY KEY (table_id, seq)
);

CREATE TABLE keys (
    digest BLOB NOT NULL,
    table_id TEXT NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
    holder TEXT NOT NULL,
    sealed BLOB NOT NULL,
    PRIMARY KEY (digest, table_id, holder)
) WITHOUT ROWID;

CREATE INDEX keys_by_table ON keys (table_id);
