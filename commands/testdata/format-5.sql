-- A database at migration 5, as wingit try wrote it. Never edit this file.
BEGIN TRANSACTION;
CREATE TABLE calls (
    id         INTEGER PRIMARY KEY,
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
INSERT INTO "calls" VALUES(1586464145505517568,1,1286902504,628716379,'referee','the pit','public',1798312927367,'{"ability":"dex","dice":"3d6","terms":{"Level":0,"MinLevel":0,"Modifier":0,"Step":3,"Progression":"plain"}}',0);
CREATE TABLE characters (
    user_id   BIGINT NOT NULL,
    server_id BIGINT NOT NULL,
    name_key  TEXT NOT NULL,
    sheet     TEXT NOT NULL, -- JSON
    PRIMARY KEY (user_id, server_id, name_key)
);
INSERT INTO "characters" VALUES(3618153592,1,'brunhild','{"name":"Brunhild","level":4,"scores":{"dex":12}}');
CREATE TABLE characters_in_use (
    user_id    BIGINT NOT NULL,
    server_id  BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    name_key   TEXT NOT NULL,
    recency    BIGINT NOT NULL,
    PRIMARY KEY (user_id, server_id, channel_id)
);
INSERT INTO "characters_in_use" VALUES(3618153592,1,1286902504,'brunhild',1);
CREATE TABLE goose_db_version (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO "goose_db_version" VALUES(1,0,1,'2026-12-26 19:22:07');
INSERT INTO "goose_db_version" VALUES(2,1,1,'2026-12-26 19:22:07');
INSERT INTO "goose_db_version" VALUES(3,2,1,'2026-12-26 19:22:07');
INSERT INTO "goose_db_version" VALUES(4,3,1,'2026-12-26 19:22:07');
INSERT INTO "goose_db_version" VALUES(5,4,1,'2026-12-26 19:22:07');
INSERT INTO "goose_db_version" VALUES(6,5,1,'2026-12-26 19:22:07');
CREATE TABLE large_results (
    id        INTEGER PRIMARY KEY, -- the roll's
    server_id BIGINT NOT NULL,
    rolled_at BIGINT NOT NULL,
    result    TEXT NOT NULL       -- JSON
);
CREATE TABLE own_tables (
    server_id BIGINT NOT NULL,
    name_key  TEXT NOT NULL,
    name      TEXT NOT NULL,
    user_id   BIGINT NOT NULL,
    content   TEXT NOT NULL, -- JSON
    PRIMARY KEY (server_id, name_key)
);
INSERT INTO "own_tables" VALUES(1,'crypt','crypt',628716379,'{"name":"crypt","dice":"1d4","columns":["Monster","No. Appearing","Carries"],"rows":[{"low":1,"high":2,"cells":["Skeleton","2d4","25%: 1d4+1×100 gp"]},{"low":3,"high":3,"cells":["Ghoul","1-6","[[crypt relics]]"]},{"low":4,"high":4,"cells":["Two groups","[[crypt]] and [[crypt]]","[[banners]]"]}],"block_id":"monsters"}');
INSERT INTO "own_tables" VALUES(1,'crypt relics','crypt relics',628716379,'{"name":"crypt relics","dice":"1d2","columns":["Relic"],"rows":[{"low":1,"high":1,"cells":["A silver key"]},{"low":2,"high":2,"cells":["1d6 × 1,000cp"]}],"block_id":"relics"}');
INSERT INTO "own_tables" VALUES(1,'rumours','rumours',628716379,'{"name":"rumours","dice":"1d2","rows":[{"low":1,"high":1,"cells":["The mayor is a ghoul"]},{"low":2,"high":2,"cells":["1d4 wolves ate the miller"]}]}');
CREATE TABLE receipts (
    id         INTEGER PRIMARY KEY,
    applied_at BIGINT NOT NULL
);
INSERT INTO "receipts" VALUES(1586464145362911232,1798312927334);
INSERT INTO "receipts" VALUES(1586464145379688448,1798312927337);
INSERT INTO "receipts" VALUES(1586464145383882752,1798312927341);
INSERT INTO "receipts" VALUES(1586464145413242880,1798312927345);
INSERT INTO "receipts" VALUES(1586464145505517568,1798312927367);
INSERT INTO "receipts" VALUES(1586464145513906176,1798312927369);
CREATE TABLE referee_changes (
    id            INTEGER PRIMARY KEY, -- the interaction's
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
INSERT INTO "referee_changes" VALUES(1586464145362911232,1,1286902504,1286902504,628716379,'referee',628716379,0,'referee',0,1798312927333);
CREATE TABLE referee_notices (
    server_id BIGINT NOT NULL,
    change_id BIGINT NOT NULL,
    user_id   BIGINT NOT NULL,
    told_in   BIGINT NOT NULL, -- the interaction
    PRIMARY KEY (server_id, change_id, user_id)
);
CREATE TABLE referees (
    server_id BIGINT NOT NULL,
    scope_id  BIGINT NOT NULL,
    user_id   BIGINT NOT NULL,
    role_id   BIGINT NOT NULL, name TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (server_id, scope_id, user_id, role_id)
);
INSERT INTO "referees" VALUES(1,1286902504,628716379,0,'referee');
CREATE TABLE rolls (
    id             INTEGER PRIMARY KEY, -- the interaction's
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
, spec TEXT NOT NULL DEFAULT '', first_secret BIGINT NOT NULL DEFAULT 0, label_author BIGINT NOT NULL DEFAULT 0);
INSERT INTO "rolls" VALUES(1586464145421631488,1,1286902504,628716379,'referee','',0,'table roll','the second door','public',1,1798312927347,0,'','{"subject":"crypt","text":"Rolled **1** on d4\nMonster: Skeleton\nNo. Appearing: 2d4 (**6**)\nCarries: 25%: nothing","totals":[{"dice":"1d4","thrown":[{"Sides":4,"Faces":[1],"Dropped":null}],"total":1,"outcome":"Monster: Skeleton · No. Appearing: 2d4 (6) · Carries: 25%: nothing"},{"dice":"2d4","thrown":[{"Sides":4,"Faces":[2,4],"Dropped":null}],"total":6},{"dice":"1d100 ≤ 25","thrown":[{"Sides":100,"Faces":[45],"Dropped":null}],"total":45,"target":25}],"steps":[{"dice":"1d4","piece":{"kind":"draw"},"steps":[{"piece":{"kind":"cell","text":"Monster"},"steps":[{"piece":{"kind":"text","text":"Skeleton"}}]},{"piece":{"kind":"cell","text":"No. Appearing"},"steps":[{"piece":{"kind":"dice","text":"2d4"},"steps":[{"dice":"2d4"}]}]},{"piece":{"kind":"cell","text":"Carries"},"steps":[{"dice":"1d100 ≤ 25","verdict":"failure","piece":{"kind":"chance","text":"25%"}}]}]}]}',0,0,0,'{"draw":{"table":"crypt","times":1}}',0,0);
INSERT INTO "rolls" VALUES(1586464145455185920,1,1286902504,628716379,'referee','',0,'table roll','','hidden',1,1798312927355,0,'','{"subject":"Referee''s table","text":"Rolled **1** on d2\nThe mayor is a ghoul","totals":[{"dice":"1d2","thrown":[{"Sides":2,"Faces":[1],"Dropped":null}],"total":1,"outcome":"The mayor is a ghoul"}],"steps":[{"dice":"1d2","piece":{"kind":"draw"},"steps":[{"piece":{"kind":"cell"},"steps":[{"piece":{"kind":"text","text":"The mayor is a ghoul"}}]}]}]}',0,0,0,'{"draw":{"table":"rumours","times":1,"secrecy":"referees"}}',0,0);
INSERT INTO "rolls" VALUES(1586464145476157440,1,1286902504,628716379,'referee','',0,'roll','the chest · gp','public',1,1798312927360,0,'','{"subject":"25%: 1d6 × 100; 1d20 + 2 ≥ 12","text":"1d20 + 2 ≥ 12: **4** Failure · [2] + 2 · 55.0%\nNothing for 25%: 1d6 × 100 (60 \u003e 25)","totals":[{"dice":"25%: 1d6 × 100","thrown":[{"Sides":100,"Faces":[60],"Dropped":null}],"total":0,"outcome":"Nothing"},{"dice":"1d20 + 2 ≥ 12","thrown":[{"Sides":20,"Faces":[2],"Dropped":null}],"total":4,"target":12,"outcome":"Failure"}],"steps":[{"steps":[{"dice":"25%: 1d6 × 100","verdict":"missed"}]},{"chance":"55.0%","steps":[{"dice":"1d20 + 2 ≥ 12","verdict":"failure"}]}]}',0,0,0,'{"notation":{"text":"25%: 1d6x100gp; d20+2\u003e=12"}}',0,0);
INSERT INTO "rolls" VALUES(1586464145522294784,1,1286902504,3618153592,'Ann','Brunhild',0,'call','the pit','public',1,1798312927371,1586464145505517568,'3618153592 brunhild','{"subject":"Dexterity check","text":"Failure: rolled **15**, needed 13 or less (83.8%)\n6 + 5 + 4 · Dexterity 12, +1 for level 4 (+1 per 3 levels)","tone":"bad","totals":[{"dice":"3d6","thrown":[{"Sides":6,"Faces":[6,5,4],"Dropped":null}],"total":15,"target":13,"outcome":"Failure"}],"steps":[{"dice":"3d6","terms":{"Level":4,"MinLevel":0,"Modifier":0,"Step":3,"Progression":"plain"},"verdict":"failure","chance":"83.8%"}]}',0,0,0,'{"check":{"ability":"dex","score":12,"dice":"3d6","terms":{"Level":4,"MinLevel":0,"Modifier":0,"Step":3,"Progression":"plain"}}}',0,628716379);
INSERT INTO "rolls" VALUES(1586464145534877696,1,1286902504,3618153592,'Ann','Brunhild',0,'check','','blind',1,1798312927374,0,'','{"subject":"Dexterity check","text":"Success: rolled **7**, needed 13 or less (83.8%)\n1 + 4 + 2 · Dexterity 12, +1 for level 4 (+1 per 3 levels)","tone":"good","totals":[{"dice":"3d6","thrown":[{"Sides":6,"Faces":[1,4,2],"Dropped":null}],"total":7,"target":13,"outcome":"Success"}],"steps":[{"dice":"3d6","terms":{"Level":4,"MinLevel":0,"Modifier":0,"Step":3,"Progression":"plain"},"verdict":"success","chance":"83.8%"}]}',0,0,0,'{"check":{"ability":"dex","score":12,"dice":"3d6","terms":{"Level":4,"MinLevel":0,"Modifier":0,"Step":3,"Progression":"plain"}}}',0,0);
CREATE TABLE seat_offers (
    server_id BIGINT NOT NULL,
    scope_id  BIGINT NOT NULL,
    user_id   BIGINT NOT NULL,
    role_id   BIGINT NOT NULL,
    PRIMARY KEY (server_id, scope_id)
);
CREATE TABLE settings (
    server_id BIGINT NOT NULL,
    scope_id  BIGINT NOT NULL,
    name      TEXT NOT NULL,
    value     TEXT NOT NULL,
    PRIMARY KEY (server_id, scope_id, name)
);
INSERT INTO "settings" VALUES(1,1286902504,'level-step','3');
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
INSERT INTO "table_details" VALUES(1,'crypt',1586464145383882752,124,0,1286902504,0,1);
INSERT INTO "table_details" VALUES(1,'crypt relics',1586464145383882752,31,0,1286902504,0,1);
INSERT INTO "table_details" VALUES(1,'rumours',1586464145413242880,45,1,1286902504,0,1);
CREATE INDEX rolls_by_user ON rolls (user_id, id);
CREATE UNIQUE INDEX rolls_by_turn ON rolls (parent_id, turn) WHERE parent_id <> 0;
CREATE INDEX calls_by_user ON calls (user_id);
CREATE INDEX calls_by_server ON calls (server_id);
CREATE INDEX large_results_by_server ON large_results (server_id);
CREATE INDEX large_results_by_time ON large_results (rolled_at);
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
CREATE INDEX characters_by_server ON characters (server_id);
CREATE INDEX characters_in_use_by_server ON characters_in_use (server_id);
CREATE INDEX own_tables_by_user ON own_tables (user_id);
CREATE INDEX referees_by_user ON referees (user_id);
CREATE INDEX seat_offers_by_user ON seat_offers (user_id);
CREATE INDEX receipts_by_time ON receipts (applied_at);
CREATE INDEX rolls_by_label_author ON rolls (label_author) WHERE label_author <> 0;
CREATE INDEX rolls_by_owner ON rolls (owner_id, id) WHERE owner_id <> 0;
CREATE INDEX referee_changes_by_scope ON referee_changes (server_id, scope_id, id);
CREATE INDEX referee_changes_by_user ON referee_changes (user_id);
CREATE INDEX referee_changes_by_named_user ON referee_changes (named_user_id);
CREATE INDEX referee_notices_by_user ON referee_notices (user_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('goose_db_version',6);
COMMIT;
