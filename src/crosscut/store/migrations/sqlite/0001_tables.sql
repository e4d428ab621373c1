CREATE TABLE tables (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    game TEXT NOT NULL,
    title TEXT NOT NULL,
    keyings INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE commits (
    table_id TEXT NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
    seq INTEGER NOT NULL,
    body BLOB NOT NULL,
    PRIMARY KEY (table_id, seq)
) WITHOUT ROWID;

CREATE TABLE keys (
    digest BLOB NOT NULL,
    table_id TEXT NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
    holder TEXT NOT NULL,
    sealed BLOB NOT NULL,
    PRIMARY KEY (digest, table_id, holder)
) WITHOUT ROWID;

CREATE INDEX keys_by_table ON keys (table_id);
