-- Times are Unix milliseconds. A zero ID means "nobody" or "none", and a zero
-- scope_id the whole server. A DM is a server whose ID is the channel's.

CREATE TABLE rolls (
    id             BIGINT PRIMARY KEY, -- the interaction's
    server_id      BIGINT NOT NULL,
    channel_id     BIGINT NOT NULL,
    user_id        BIGINT NOT NULL,
    user_name      TEXT NOT NULL,
    character_name TEXT NOT NULL,
    owner_id       BIGINT NOT NULL,    -- the character's player, if not the roller
    command        TEXT NOT NULL,
    label          TEXT NOT NULL,
    visibility     TEXT NOT NULL,
    tier           INTEGER NOT NULL,
    rolled_at      BIGINT NOT NULL,
    parent_id      BIGINT NOT NULL,    -- the call answered, or the attempt before
    turn           TEXT NOT NULL,      -- whose answer to the call
    result         TEXT NOT NULL,      -- JSON
    revealed       BOOLEAN NOT NULL DEFAULT FALSE,
    claimed_by     BIGINT NOT NULL DEFAULT 0,
    claimed_at     BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX rolls_by_channel ON rolls (server_id, channel_id, id);
CREATE INDEX rolls_by_user ON rolls (user_id, id);
CREATE INDEX rolls_by_owner ON rolls (owner_id) WHERE owner_id <> 0;
CREATE UNIQUE INDEX rolls_by_turn ON rolls (parent_id, turn) WHERE parent_id <> 0;

CREATE TABLE calls (
    id         BIGINT PRIMARY KEY,
    server_id  BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    user_id    BIGINT NOT NULL,
    user_name  TEXT NOT NULL,
    label      TEXT NOT NULL,
    visibility TEXT NOT NULL,
    called_at  BIGINT NOT NULL,
    request    TEXT NOT NULL, -- JSON
    closed     BOOLEAN NOT NULL DEFAULT FALSE
);
CREATE INDEX calls_by_user ON calls (user_id);
CREATE INDEX calls_by_server ON calls (server_id);

CREATE TABLE settings (
    server_id BIGINT NOT NULL,
    scope_id  BIGINT NOT NULL,
    name      TEXT NOT NULL,
    value     TEXT NOT NULL,
    PRIMARY KEY (server_id, scope_id, name)
);

CREATE TABLE referees (
    server_id BIGINT NOT NULL,
    scope_id  BIGINT NOT NULL,
    user_id   BIGINT NOT NULL,
    role_id   BIGINT NOT NULL,
    PRIMARY KEY (server_id, scope_id, user_id, role_id)
);

CREATE TABLE seat_offers (
    server_id BIGINT NOT NULL,
    scope_id  BIGINT NOT NULL,
    user_id   BIGINT NOT NULL,
    role_id   BIGINT NOT NULL,
    PRIMARY KEY (server_id, scope_id)
);

CREATE TABLE characters (
    user_id   BIGINT NOT NULL,
    server_id BIGINT NOT NULL,
    name_key  TEXT NOT NULL,
    sheet     TEXT NOT NULL, -- JSON
    PRIMARY KEY (user_id, server_id, name_key)
);

CREATE TABLE characters_in_use (
    user_id    BIGINT NOT NULL,
    server_id  BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    name_key   TEXT NOT NULL,
    recency    BIGINT NOT NULL,
    PRIMARY KEY (user_id, server_id, channel_id)
);

CREATE TABLE own_tables (
    server_id BIGINT NOT NULL,
    name_key  TEXT NOT NULL,
    name      TEXT NOT NULL,
    user_id   BIGINT NOT NULL,
    content   TEXT NOT NULL, -- JSON
    PRIMARY KEY (server_id, name_key)
);
