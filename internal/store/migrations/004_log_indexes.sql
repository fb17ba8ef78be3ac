-- The whole result of a large roll, whose own row then holds only a summary.
-- SQLite walks through a column to reach those after it, and rewrites all of a
-- row to change any of it, so the rows of rolls are kept small.
CREATE TABLE large_results (
    id        BIGINT PRIMARY KEY, -- the roll's
    server_id BIGINT NOT NULL,
    rolled_at BIGINT NOT NULL,
    result    TEXT NOT NULL       -- JSON
);
CREATE INDEX large_results_by_server ON large_results (server_id);
CREATE INDEX large_results_by_time ON large_results (rolled_at);

-- The first secret attempt among those that led to this one, or 0.
ALTER TABLE rolls ADD COLUMN first_secret BIGINT NOT NULL DEFAULT 0;

-- The CASE is a roll's audience, and audience.go must spell it the same way.
-- Ordering by "id + 0" keeps PostgreSQL from walking the primary key instead,
-- past all the rolls that the reader can't see.
DROP INDEX rolls_by_channel;
CREATE INDEX rolls_by_audience ON rolls (
    server_id,
    channel_id,
    (CASE WHEN visibility = 'public' OR revealed THEN 0 WHEN visibility = 'blind' THEN 10 + tier ELSE 20 + tier END),
    (id + 0)
);
CREATE INDEX rolls_by_first_secret ON rolls (
    first_secret,
    (CASE WHEN visibility = 'public' OR revealed THEN 0 WHEN visibility = 'blind' THEN 10 + tier ELSE 20 + tier END),
    (id + 0)
) WHERE first_secret <> 0;

-- These serve forgetting, erasing, exporting and pruning.
CREATE INDEX characters_by_server ON characters (server_id);
CREATE INDEX characters_in_use_by_server ON characters_in_use (server_id);
CREATE INDEX own_tables_by_user ON own_tables (user_id);
CREATE INDEX referees_by_user ON referees (user_id);
CREATE INDEX seat_offers_by_user ON seat_offers (user_id);
CREATE INDEX receipts_by_time ON receipts (applied_at);
