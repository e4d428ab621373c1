CREATE TABLE notes (
    table_id TEXT PRIMARY KEY REFERENCES tables (id) ON DELETE CASCADE,
    length INTEGER NOT NULL,
    body BLOB NOT NULL,
    wake INTEGER
);

CREATE INDEX notes_by_wake ON notes (wake) WHERE wake IS NOT NULL;

CREATE TABLE settings (
    table_id TEXT NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    body BLOB NOT NULL,
    PRIMARY KEY (table_id, name)
);

CREATE TABLE outbox (
    table_id TEXT NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
    id TEXT NOT NULL,
    holder TEXT NOT NULL,
    digest BLOB NOT NULL,
    setup BLOB NOT NULL,
    news TEXT NOT NULL DEFAULT '{}',
    stirs INTEGER NOT NULL DEFAULT 0,
    progress BLOB NOT NULL DEFAULT x'',
    due REAL DEFAULT 0,
    rest REAL DEFAULT 0,
    PRIMARY KEY (table_id, id)
);

CREATE INDEX outbox_by_due ON outbox (due) WHERE due IS NOT NULL;

CREATE TABLE server_keys (
    name TEXT PRIMARY KEY,
    body BLOB NOT NULL
);
