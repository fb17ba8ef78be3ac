-- A database in format 1, as wingit try wrote it. Never edit this file.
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
INSERT INTO "calls" VALUES(1585951543796957184,1,1286902504,628716379,'referee','pit','blind',1798190713596,'{"ability":"dex","dice":"3d6","terms":{"Level":0,"MinLevel":0,"Modifier":0,"Step":4,"Progression":"plain"}}',0);
CREATE TABLE characters (
    user_id   BIGINT NOT NULL,
    server_id BIGINT NOT NULL,
    name_key  TEXT NOT NULL,
    sheet     TEXT NOT NULL, -- JSON
    PRIMARY KEY (user_id, server_id, name_key)
);
INSERT INTO "characters" VALUES(3618153592,1,'brunhild','{"name":"Brunhild","level":1,"scores":{"cha":13,"con":12,"dex":10,"int":13,"str":11,"wis":8},"gold":110}');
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
INSERT INTO "goose_db_version" VALUES(1,0,1,'2026-12-25 09:25:13');
INSERT INTO "goose_db_version" VALUES(2,1,1,'2026-12-25 09:25:13');
CREATE TABLE own_tables (
    server_id BIGINT NOT NULL,
    name_key  TEXT NOT NULL,
    name      TEXT NOT NULL,
    user_id   BIGINT NOT NULL,
    content   TEXT NOT NULL, -- JSON
    PRIMARY KEY (server_id, name_key)
);
INSERT INTO "own_tables" VALUES(1,'goblins','Goblins',628716379,'{"Name":"Goblins","Count":2,"Sides":6,"Bands":[{"UpTo":6,"Label":"Bite","Retry":""},{"UpTo":1000000,"Label":"Bargain","Retry":"yes"}]}');
CREATE TABLE referees (
    server_id BIGINT NOT NULL,
    scope_id  BIGINT NOT NULL,
    user_id   BIGINT NOT NULL,
    role_id   BIGINT NOT NULL,
    PRIMARY KEY (server_id, scope_id, user_id, role_id)
);
INSERT INTO "referees" VALUES(1,1286902504,628716379,0);
INSERT INTO "referees" VALUES(1,0,0,1189200275);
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
);
INSERT INTO "rolls" VALUES(1585951543763402752,1,1286902504,628716379,'referee','',0,'roll','ambush','hidden',1,1798190713588,0,'','{"subject":"4d6kh3 ≥ 10","text":"Failure: rolled **9**, needed 10 or more (82.5%)\n~~1~~ + 2 + 3 + 4 · keeping the highest 3","tone":"bad","totals":[{"dice":"4d6kh3 ≥ 10","thrown":[{"Sides":6,"Faces":[1,2,3,4],"Dropped":[0]}],"total":9,"target":10,"outcome":"Failure"}]}',0,0,0);
INSERT INTO "rolls" VALUES(1585951543801151488,1,1286902504,3618153592,'Ann','Brunhild',0,'character roll','','public',1,1798190713597,0,'','{"subject":"New character","text":"Strength **11** · 6 + 2 + 3\nIntelligence **13** · 5 + 6 + 2\nWisdom **8** · 1 + 1 + 6\nConstitution **12** · 4 + 3 + 5\nDexterity **10** · 3 + 1 + 6\nCharisma **13** · 5 + 3 + 5\nGold **110** · [2 + 4 + 5] × 10","totals":[{"dice":"3d6","thrown":[{"Sides":6,"Faces":[6,2,3],"Dropped":null}],"total":11,"outcome":"Strength"},{"dice":"3d6","thrown":[{"Sides":6,"Faces":[5,6,2],"Dropped":null}],"total":13,"outcome":"Intelligence"},{"dice":"3d6","thrown":[{"Sides":6,"Faces":[1,1,6],"Dropped":null}],"total":8,"outcome":"Wisdom"},{"dice":"3d6","thrown":[{"Sides":6,"Faces":[4,3,5],"Dropped":null}],"total":12,"outcome":"Constitution"},{"dice":"3d6","thrown":[{"Sides":6,"Faces":[3,1,6],"Dropped":null}],"total":10,"outcome":"Dexterity"},{"dice":"3d6","thrown":[{"Sides":6,"Faces":[5,3,5],"Dropped":null}],"total":13,"outcome":"Charisma"},{"dice":"3d6 × 10","thrown":[{"Sides":6,"Faces":[2,4,5],"Dropped":null}],"total":110,"outcome":"Gold"}]}',0,0,0);
INSERT INTO "rolls" VALUES(1585951543834705920,1,1286902504,3618153592,'Ann','Brunhild',0,'call','pit','blind',1,1798190713605,1585951543796957184,'3618153592 brunhild','{"subject":"Dexterity check","text":"Failure: rolled **15**, needed 10 or less (50.0%)\n4 + 6 + 5 · Dexterity 10, +0 for level 1 (+1 per 4 levels)","tone":"bad","totals":[{"dice":"3d6","thrown":[{"Sides":6,"Faces":[4,6,5],"Dropped":null}],"total":15,"target":10,"outcome":"Failure"}]}',0,0,0);
INSERT INTO "rolls" VALUES(1585951543847288832,1,1286902504,3618153592,'Ann','Brunhild',0,'react','','blind',1,1798190713608,0,'','{"subject":"Reaction table","text":"Eager: total **18**, in the band 17 or more (90.7%)\n3 + 2 + 3 · +0 for level 1 (+1 per 4 levels), +10 modifier","tone":"good","totals":[{"dice":"3d6","thrown":[{"Sides":6,"Faces":[3,2,3],"Dropped":null}],"total":18,"outcome":"Eager"}],"attempt":{"number":1,"table":"reaction","terms":{"Level":1,"MinLevel":0,"Modifier":10,"Step":4,"Progression":"plain"},"may_retry":true}}',0,0,0);
INSERT INTO "rolls" VALUES(1585951543864066048,1,1286902504,628716379,'referee','Brunhild',3618153592,'react','','hidden',1,1798190713612,1585951543847288832,'','{"subject":"Reaction table","text":"Eager: total **23**, in the band 17 or more (90.7%)\n3 + 4 + 6 · +0 for level 1 (+1 per 4 levels), +10 modifier","tone":"good","totals":[{"dice":"3d6","thrown":[{"Sides":6,"Faces":[3,4,6],"Dropped":null}],"total":23,"outcome":"Eager"}],"attempt":{"number":2,"table":"reaction","terms":{"Level":1,"MinLevel":0,"Modifier":10,"Step":4,"Progression":"plain"},"may_retry":true,"secrets":[1585951543847288832]}}',1,0,0);
INSERT INTO "rolls" VALUES(1585951543876648960,1,1286902504,628716379,'referee','',0,'three-dice','','public',1,1798190713615,0,'','{"subject":"Three dice as a d20","text":"Entered, not rolled: **14**, on a scale of 2 to 19 (5.6% each)\n2-4-6 on Savard''s table","totals":[{"dice":"d18+1","thrown":[{"Sides":6,"Faces":[2,4,6],"Dropped":null}],"total":14,"outcome":"entered"}],"entered":true}',0,0,0);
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
INSERT INTO "settings" VALUES(1,1286902504,'level-step','4');
INSERT INTO "settings" VALUES(1,1286902504,'table','goblins');
CREATE INDEX rolls_by_channel ON rolls (server_id, channel_id, id);
CREATE INDEX rolls_by_user ON rolls (user_id, id);
CREATE INDEX rolls_by_owner ON rolls (owner_id) WHERE owner_id <> 0;
CREATE UNIQUE INDEX rolls_by_turn ON rolls (parent_id, turn) WHERE parent_id <> 0;
CREATE INDEX calls_by_user ON calls (user_id);
CREATE INDEX calls_by_server ON calls (server_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('goose_db_version',2);
COMMIT;
