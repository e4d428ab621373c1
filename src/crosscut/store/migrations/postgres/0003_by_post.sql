CREATE TABLE crosscut_notes (
    table_id text COLLATE "C" PRIMARY KEY REFERENCES crosscut_tables (id) ON DELETE CASCADE,
    length integer NOT NULL,
    body bytea NOT NULL,
    wake bigint
);

CREATE INDEX crosscut_notes_by_wake ON crosscut_notes (wake) WHERE wake IS NOT NULL;

CREATE TABLE crosscut_settings (
    table_id text COLLATE "C" NOT NULL REFERENCES crosscut_tables (id) ON DELETE CASCADE,
    name text COLLATE "C" NOT NULL,
    body bytea NOT NULL,
    PRIMARY KEY (table_id, name)
);

CREATE TABLE crosscut_outbox (
    table_id text COLLATE "C" NOT NULL REFERENCES crosscut_tables (id) ON DELETE CASCADE,
    id text COLLATE "C" NOT NULL,
    holder text NOT NULL,
    digest bytea NOT NULL,
    setup bytea NOT NULL,
    news jsonb NOT NULL DEFAULT '{}',
    stirs bigint NOT NULL DEFAULT 0,
    progress bytea NOT NULL DEFAULT '',
    due double precision DEFAULT 0,
    rest double precision DEFAULT 0,
    -- The node that is sending, and when it is taken for dead unless it says otherwise.
    claimant text,
    claimed_until timestamptz NOT NULL DEFAULT '-infinity',
    PRIMARY KEY (table_id, id)
);

CREATE INDEX crosscut_outbox_by_due ON crosscut_outbox (due) WHERE due IS NOT NULL;

CREATE TABLE crosscut_server_keys (
    name text COLLATE "C" PRIMARY KEY,
    body bytea NOT NULL
);
