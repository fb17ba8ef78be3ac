-- The characters who adventure in each channel.
CREATE TABLE party_members (
    id         BIGINT PRIMARY KEY, -- the interaction that they joined by
    server_id  BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    user_id    BIGINT NOT NULL,
    name_key   TEXT NOT NULL,
    place      INTEGER NOT NULL    -- in the marching order
);
CREATE INDEX party_members_by_channel ON party_members (server_id, channel_id);
CREATE INDEX party_members_by_character ON party_members (user_id, server_id, name_key);

-- The entries of every pad. A channel's pad has no user, and a user's own has no character.
CREATE TABLE named_rolls (
    id            BIGINT PRIMARY KEY, -- the interaction that first added it
    server_id     BIGINT NOT NULL,
    channel_id    BIGINT NOT NULL,
    user_id       BIGINT NOT NULL,
    character_key TEXT NOT NULL,
    name_key      TEXT NOT NULL,
    name          TEXT NOT NULL,
    typed         TEXT NOT NULL,
    author_id     BIGINT NOT NULL
);
CREATE UNIQUE INDEX named_rolls_by_pad ON named_rolls (server_id, channel_id, user_id, character_key, name_key);
CREATE INDEX named_rolls_by_user ON named_rolls (user_id);
CREATE INDEX named_rolls_by_author ON named_rolls (author_id);

-- The characters whom each roll was aimed at. It lets Undo take a change back,
-- and lets their names be taken off the roll when their player is forgotten.
CREATE TABLE roll_targets (
    roll_id   BIGINT NOT NULL,
    user_id   BIGINT NOT NULL,
    name_key  TEXT NOT NULL,
    server_id BIGINT NOT NULL,
    hp_change INTEGER NOT NULL,
    undone    BOOLEAN NOT NULL,
    rolled_at BIGINT NOT NULL,
    PRIMARY KEY (roll_id, user_id, name_key)
);
CREATE INDEX roll_targets_by_user ON roll_targets (user_id);
CREATE INDEX roll_targets_by_server ON roll_targets (server_id);
CREATE INDEX roll_targets_by_time ON roll_targets (rolled_at);

-- The name that a call looks for on each character's pad.
ALTER TABLE calls ADD COLUMN roll_name TEXT NOT NULL DEFAULT '';
