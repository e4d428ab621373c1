CREATE TABLE crosscut_pictures (
    table_id text COLLATE "C" NOT NULL REFERENCES crosscut_tables (id) ON DELETE CASCADE,
    id text COLLATE "C" NOT NULL,
    sender text NOT NULL,
    size integer NOT NULL,
    expires bigint,
    small bytea NOT NULL,
    whole bytea NOT NULL,
    PRIMARY KEY (table_id, id)
) WITH (
    -- A deleted picture stays in the table's files until a vacuum, so any deletion sets one off.
    autovacuum_vacuum_threshold = 0,
    autovacuum_vacuum_scale_factor = 0
);

-- They are compressed already.
ALTER TABLE crosscut_pictures ALTER small SET STORAGE EXTERNAL, ALTER whole SET STORAGE EXTERNAL;

CREATE INDEX crosscut_pictures_by_expiry ON crosscut_pictures (expires) WHERE expires IS NOT NULL;
