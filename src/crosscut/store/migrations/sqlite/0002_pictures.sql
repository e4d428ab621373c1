CREATE TABLE pictures (
    number INTEGER PRIMARY KEY,
    table_id TEXT NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
    id TEXT NOT NULL,
    sender TEXT NOT NULL,
    size INTEGER NOT NULL,
    expires INTEGER,
    UNIQUE (table_id, id)
);

CREATE INDEX pictures_by_expiry ON pictures (expires) WHERE expires IS NOT NULL;

-- Apart, as changing one column of a row writes all of it again.
CREATE TABLE picture_files (
    number INTEGER PRIMARY KEY REFERENCES pictures (number) ON DELETE CASCADE,
    small BLOB NOT NULL,
    whole BLOB NOT NULL
);
