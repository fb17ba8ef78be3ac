-- This counts the changes to settings, referees and tables, whoever makes them, so
-- that a process can tell cheaply whether what it has read of them is still true.
CREATE TABLE setup_version (changes BIGINT NOT NULL);
INSERT INTO setup_version VALUES (0);

CREATE TRIGGER setting_added AFTER INSERT ON settings BEGIN UPDATE setup_version SET changes = changes + 1; END;
CREATE TRIGGER setting_changed AFTER UPDATE ON settings BEGIN UPDATE setup_version SET changes = changes + 1; END;
CREATE TRIGGER setting_removed AFTER DELETE ON settings BEGIN UPDATE setup_version SET changes = changes + 1; END;
CREATE TRIGGER referee_added AFTER INSERT ON referees BEGIN UPDATE setup_version SET changes = changes + 1; END;
CREATE TRIGGER referee_changed AFTER UPDATE ON referees BEGIN UPDATE setup_version SET changes = changes + 1; END;
CREATE TRIGGER referee_removed AFTER DELETE ON referees BEGIN UPDATE setup_version SET changes = changes + 1; END;
CREATE TRIGGER table_added AFTER INSERT ON own_tables BEGIN UPDATE setup_version SET changes = changes + 1; END;
CREATE TRIGGER table_changed AFTER UPDATE ON own_tables BEGIN UPDATE setup_version SET changes = changes + 1; END;
CREATE TRIGGER table_removed AFTER DELETE ON own_tables BEGIN UPDATE setup_version SET changes = changes + 1; END;
CREATE TRIGGER details_added AFTER INSERT ON table_details BEGIN UPDATE setup_version SET changes = changes + 1; END;
CREATE TRIGGER details_changed AFTER UPDATE ON table_details BEGIN UPDATE setup_version SET changes = changes + 1; END;
CREATE TRIGGER details_removed AFTER DELETE ON table_details BEGIN UPDATE setup_version SET changes = changes + 1; END;
