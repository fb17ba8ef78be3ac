package store

import (
	"context"
	"database/sql"
	"errors"

	"wingit/internal/chat"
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
	return all(ctx, s.db, scanValue[string], `SELECT name FROM own_tables WHERE server_id = $1 ORDER BY name_key`, server)
}

// Table finds one by name, or fails with ErrNotFound.
func (s *Store) Table(ctx context.Context, server chat.ServerID, name string) (OwnTable, error) {
	return findTable(ctx, s.db, server, name)
}

func findTable(ctx context.Context, db runner, server chat.ServerID, name string) (OwnTable, error) {
	return one(ctx, db, scanTable, `SELECT user_id, content FROM own_tables WHERE server_id = $1 AND name_key = $2`, server, Key(name))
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

// SaveTable adds a table, or replaces one and keeps its author. It fails with ErrNotYours or ErrFull.
func (s *Store) SaveTable(ctx context.Context, server chat.ServerID, table rules.Table, by chat.Member) error {
	return s.db.transact(ctx, int64(server), func(tx runner) error {
		err := checkAuthor(ctx, tx, server, table.Name, by)
		if errors.Is(err, ErrNotFound) {
			err = below(ctx, tx, MaxTables, `SELECT COUNT(*) FROM own_tables WHERE server_id = $1`, server)
		}
		if err != nil {
			return err
		}
		_, err = tx.exec(ctx, `INSERT INTO own_tables (server_id, name_key, name, user_id, content) VALUES ($1, $2, $3, $4, $5)
			ON CONFLICT (server_id, name_key) DO UPDATE SET name = excluded.name, content = excluded.content`,
			server, Key(table.Name), table.Name, by.ID, asJSON(&table))
		return err
	})
}

// DeleteTable fails with ErrNotFound, ErrNotYours or TableInUse.
func (s *Store) DeleteTable(ctx context.Context, server chat.ServerID, name string, by chat.Member) error {
	return s.db.transact(ctx, int64(server), func(tx runner) error {
		if err := checkAuthor(ctx, tx, server, name, by); err != nil {
			return err
		}
		scopes, err := all(ctx, tx, scanValue[chat.ChannelID],
			`SELECT scope_id FROM settings WHERE server_id = $1 AND name = $2 AND value = $3 ORDER BY scope_id`, server, TableSetting, Key(name))
		if err != nil {
			return err
		}
		if len(scopes) > 0 {
			return TableInUse(scopes)
		}
		_, err = tx.exec(ctx, `DELETE FROM own_tables WHERE server_id = $1 AND name_key = $2`, server, Key(name))
		return err
	})
}
