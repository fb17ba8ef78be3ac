-- What a roll was asked to be, as JSON. It is empty in a roll of format 1, and
-- once the roller has been forgotten.
ALTER TABLE rolls ADD COLUMN spec TEXT NOT NULL DEFAULT '';

-- The interactions that have changed something without rolling, so that none
-- does so twice. A roll is its own receipt.
CREATE TABLE receipts (
    id         BIGINT PRIMARY KEY,
    applied_at BIGINT NOT NULL
);
