package store

import (
	"context"
	"database/sql"
	"errors"

	"wingit/internal/chat"
	"wingit/internal/names"
	"wingit/rules"
)

// MaxTables is how many one server can keep.
const MaxTables = 50

// OwnTable is a table that a referee loaded.
type OwnTable struct {
	rules.Table
	Author chat.UserID // 0 once forgotten
}

// TableInUse is the error for deleting a table that the settings of these scopes name.
type TableInUse []chat.ChannelID

func (TableInUse) Error() string { return "the table is in use" }

func scanTable(rows *sql.Rows) (t OwnTable, err error) {
	err = rows.Scan(&t.Author, asJSON(&t.Table))
	return t, err
}

// TableNames lists a server's tables.
func (s *Store) TableNames(ctx context.Context, server chat.ServerID) ([]string, error) {
	found, err := all(ctx, s.db, scanValue[string], `SELECT name FROM own_tables WHERE server_id = $1 ORDER BY name_key`, server)
	return found, while("listing tables", err)
}

// Table finds one by name, or fails with ErrNotFound.
func (s *Store) Table(ctx context.Context, server chat.ServerID, name string) (OwnTable, error) {
	return findTable(ctx, s.db, server, name)
}

func findTable(ctx context.Context, db runner, server chat.ServerID, name string) (OwnTable, error) {
	table, err := one(ctx, db, scanTable, `SELECT user_id, content FROM own_tables WHERE server_id = $1 AND name_key = $2`, server, names.Key(name))
	return table, while("reading a table", err)
}

// MayChange reports whether member can replace or delete the table.
func (t OwnTable) MayChange(member chat.Member) bool {
	return member.ID == t.Author || member.ManagesServer
}

func checkAuthor(ctx context.Context, tx runner, server chat.ServerID, name string, by chat.Member) error {
	old, err := findTable(ctx, tx, server, name)
	if err == nil && !old.MayChange(by) {
		return ErrNotYours
	}
	return err
}

// SaveTable is the change that adds a table, or replaces one and keeps its
// author. It fails with ErrNotYours or ErrFull.
type SaveTable struct {
	Server chat.ServerID
	Table  rules.Table
	By     chat.Member
}

func (c SaveTable) lock() int64 { return int64(c.Server) }

func (c SaveTable) apply(ctx context.Context, tx runner) error {
	err := checkAuthor(ctx, tx, c.Server, c.Table.Name, c.By)
	if errors.Is(err, ErrNotFound) {
		err = checkRoom(ctx, tx, MaxTables, `SELECT COUNT(*) FROM own_tables WHERE server_id = $1`, c.Server)
	}
	if err != nil {
		return err
	}
	_, err = tx.exec(ctx, `INSERT INTO own_tables (server_id, name_key, name, user_id, content) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (server_id, name_key) DO UPDATE SET name = excluded.name, content = excluded.content`,
		c.Server, names.Key(c.Table.Name), c.Table.Name, c.By.ID, asJSON(&c.Table))
	return err
}

// DeleteTable is the change that deletes a table. It fails with ErrNotFound, ErrNotYours or TableInUse.
type DeleteTable struct {
	Server chat.ServerID
	Name   string
	By     chat.Member
}

func (c DeleteTable) lock() int64 { return int64(c.Server) }

func (c DeleteTable) apply(ctx context.Context, tx runner) error {
	if err := checkAuthor(ctx, tx, c.Server, c.Name, c.By); err != nil {
		return err
	}
	key := names.Key(c.Name)
	scopes, err := all(ctx, tx, scanValue[chat.ChannelID],
		`SELECT scope_id FROM settings WHERE server_id = $1 AND name = $2 AND value = $3 ORDER BY scope_id`, c.Server, TableSetting, key)
	if err != nil {
		return err
	}
	if len(scopes) > 0 {
		return TableInUse(scopes)
	}
	_, err = tx.exec(ctx, `DELETE FROM own_tables WHERE server_id = $1 AND name_key = $2`, c.Server, key)
	return err
}
