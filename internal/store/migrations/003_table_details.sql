-- All that listing a table or checking a right to it needs. It is kept apart
-- from own_tables, because SQLite would have to walk through a table's whole
-- content to reach any column that was added after it.
CREATE TABLE table_details (
    server_id     BIGINT NOT NULL,
    name_key      TEXT NOT NULL,
    load_id       BIGINT NOT NULL,  -- the interaction that loaded it; 0 in format 1
    text_size     BIGINT NOT NULL,
    referees_only BOOLEAN NOT NULL,
    channel_id    BIGINT NOT NULL,  -- whose referees know it
    parent_id     BIGINT NOT NULL,  -- of that channel, if it is a thread
    tier          INTEGER NOT NULL,
    PRIMARY KEY (server_id, name_key)
);

INSERT INTO table_details
SELECT server_id, name_key, 0, LENGTH(content), FALSE, 0, 0, 0 FROM own_tables;
