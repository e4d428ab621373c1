CREATE TABLE crosscut_tables (
    number bigint GENERATED ALWAYS AS IDENTITY,
    id text COLLATE "C" PRIMARY KEY,
    game text NOT NULL,
    title text NOT NULL,
    length integer NOT NULL DEFAULT 0,
    keyings integer NOT NULL DEFAULT 0
) WITH (fillfactor = 70);

CREATE TABLE crosscut_commits (
    table_id text COLLATE "C" NOT NULL REFERENCES crosscut_tables (id) ON DELETE CASCADE,
    seq integer NOT NULL,
    body bytea NOT NULL,
    PRIMARY KEY (table_id, seq)
) WITH (
    -- Erased words stay in the table's files until a vacuum, so any erasure sets one off.
    autovacuum_vacuum_threshold = 0,
    autovacuum_vacuum_scale_factor = 0
);

CREATE TABLE crosscut_keys (
    digest bytea NOT NULL,
    table_id text COLLATE "C" NOT NULL REFERENCES crosscut_tables (id) ON DELETE CASCADE,
    holder text NOT NULL,
    sealed bytea NOT NULL,
    PRIMARY KEY (digest, table_id, holder)
);

CREATE INDEX crosscut_keys_by_table ON crosscut_keys (table_id);
