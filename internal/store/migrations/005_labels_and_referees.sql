-- Who typed a roll's label, if it was copied from someone else's roll or call.
ALTER TABLE rolls ADD COLUMN label_author BIGINT NOT NULL DEFAULT 0;

UPDATE rolls SET label_author = calls.user_id FROM calls
WHERE rolls.parent_id = calls.id AND rolls.parent_id <> 0 AND rolls.label <> '' AND rolls.user_id <> calls.user_id;

-- A further try has the label of the earliest one that is still stored. If that
-- roller has been forgotten, the label should have gone with them.
WITH RECURSIVE tries (id, author) AS (
    SELECT retry.id, earliest.user_id FROM rolls AS retry JOIN rolls AS earliest ON earliest.id = retry.parent_id
    WHERE retry.parent_id <> 0 AND NOT EXISTS (SELECT 1 FROM rolls WHERE rolls.id = earliest.parent_id)
    UNION ALL
    SELECT retry.id, tries.author FROM tries JOIN rolls AS retry ON retry.parent_id = tries.id AND retry.parent_id <> 0
)
UPDATE rolls SET label_author = tries.author, label = CASE WHEN tries.author = 0 THEN '' ELSE label END FROM tries
WHERE rolls.id = tries.id AND label <> '' AND user_id <> tries.author;

-- A roll with an owner but no character had that owner for the sake of its label.
UPDATE rolls SET label_author = CASE WHEN label = '' OR owner_id = user_id THEN 0 ELSE owner_id END, owner_id = 0
WHERE owner_id <> 0 AND character_name = '';

CREATE INDEX rolls_by_label_author ON rolls (label_author) WHERE label_author <> 0;

-- An export goes through the rolls for a player's characters in order.
DROP INDEX rolls_by_owner;
CREATE INDEX rolls_by_owner ON rolls (owner_id, id) WHERE owner_id <> 0;

-- A referee's name, for the clients that can't show a mention. It is empty
-- until it is learnt, and once the user has been forgotten.
ALTER TABLE referees ADD COLUMN name TEXT NOT NULL DEFAULT '';

-- The latest changes of each scope's referees, so that the others can be told.
CREATE TABLE referee_changes (
    id            BIGINT PRIMARY KEY, -- the interaction's
    server_id     BIGINT NOT NULL,
    scope_id      BIGINT NOT NULL,
    channel_id    BIGINT NOT NULL,    -- where it was announced
    user_id       BIGINT NOT NULL,    -- who made it
    user_name     TEXT NOT NULL,
    named_user_id BIGINT NOT NULL,
    named_role_id BIGINT NOT NULL,
    named_name    TEXT NOT NULL,
    removed       BOOLEAN NOT NULL,
    changed_at    BIGINT NOT NULL
);
CREATE INDEX referee_changes_by_scope ON referee_changes (server_id, scope_id, id);
CREATE INDEX referee_changes_by_user ON referee_changes (user_id);
CREATE INDEX referee_changes_by_named_user ON referee_changes (named_user_id);

-- Who has been told of each change.
CREATE TABLE referee_notices (
    server_id BIGINT NOT NULL,
    change_id BIGINT NOT NULL,
    user_id   BIGINT NOT NULL,
    told_in   BIGINT NOT NULL, -- the interaction
    PRIMARY KEY (server_id, change_id, user_id)
);
CREATE INDEX referee_notices_by_user ON referee_notices (user_id);
