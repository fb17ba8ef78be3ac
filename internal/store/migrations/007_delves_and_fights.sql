-- Each channel's dungeon clock, while it runs.
CREATE TABLE delves (
    server_id  BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    state      TEXT NOT NULL, -- JSON
    PRIMARY KEY (server_id, channel_id)
);

-- A clock's lights and timers. They hold users' words, so each has a row that can be forgotten.
CREATE TABLE delve_timers (
    id         BIGINT PRIMARY KEY, -- the interaction's
    server_id  BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    user_id    BIGINT NOT NULL,
    kind       TEXT NOT NULL,
    name       TEXT NOT NULL,
    ends_at    INTEGER NOT NULL    -- a turn
);
CREATE INDEX delve_timers_by_channel ON delve_timers (server_id, channel_id);
CREATE INDEX delve_timers_by_user ON delve_timers (user_id);

-- Each channel's latest fight. It names no user and no character.
CREATE TABLE fights (
    server_id  BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    state      TEXT NOT NULL, -- JSON
    PRIMARY KEY (server_id, channel_id)
);

-- The states before the latest steps, for Undo. The slots are used in a ring.
CREATE TABLE fight_history (
    server_id  BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    slot       INTEGER NOT NULL,
    state      TEXT NOT NULL, -- JSON
    PRIMARY KEY (server_id, channel_id, slot)
);

-- The stat lines that a referee has given, while a question or a mistake holds them up.
CREATE TABLE fight_drafts (
    server_id  BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    user_id    BIGINT NOT NULL,
    draft_id   BIGINT NOT NULL, -- the interaction's
    lines      TEXT NOT NULL,
    PRIMARY KEY (server_id, channel_id, user_id)
);
CREATE INDEX fight_drafts_by_user ON fight_drafts (user_id);

-- Every blow reads the party, which this index gives in marching order, and with no look at the table.
DROP INDEX party_members_by_channel;
CREATE INDEX party_members_by_channel ON party_members (server_id, channel_id, place, user_id, name_key);
