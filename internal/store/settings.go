package store

import (
	"context"
	"database/sql"
	"slices"
	"time"

	"wingit/internal/chat"
)

// SettingName is a setting, named as in /settings set.
type SettingName string

// TableSetting is the setting that names a table. Its value is the names.StoredKey of the name.
const TableSetting SettingName = "table"

// Setting is a value that was chosen for a scope: a channel, or chat.WholeServer.
type Setting struct {
	Scope chat.ChannelID
	Name  SettingName
	Value string
}

// Setup is what has been chosen for a channel, its parent and its server.
type Setup struct {
	Settings []Setting
	Referees []Referee
}

func (s Setup) rows() int { return 1 + len(s.Settings) + len(s.Referees) }

// These look each scope up on its own, because SQLite builds a temporary table for IN or OR.
const (
	setupQuery = `
	SELECT scope_id, name, value, 0, 0 FROM settings WHERE server_id = $1 AND scope_id = 0 UNION ALL
	SELECT scope_id, name, value, 0, 0 FROM settings WHERE server_id = $1 AND scope_id = $2 UNION ALL
	SELECT scope_id, '', '', user_id, role_id FROM referees WHERE server_id = $1 AND scope_id = 0 UNION ALL
	SELECT scope_id, '', '', user_id, role_id FROM referees WHERE server_id = $1 AND scope_id = $2`

	threadSetupQuery = setupQuery + ` UNION ALL
	SELECT scope_id, name, value, 0, 0 FROM settings WHERE server_id = $1 AND scope_id = $3 UNION ALL
	SELECT scope_id, '', '', user_id, role_id FROM referees WHERE server_id = $1 AND scope_id = $3`
)

// Setup reads a place's settings and referees. It reflects every change that any process had
// made by asOf, which must come from time.Now. So a removed referee is removed on all replicas at once.
func (s *Store) Setup(ctx context.Context, place chat.Place, asOf time.Time) (Setup, error) {
	setup, err := s.setups.get(ctx, s, place, asOf, func(db runner) (Setup, error) { return readSetup(ctx, db, place) })
	return Setup{slices.Clone(setup.Settings), slices.Clone(setup.Referees)}, err
}

func readSetup(ctx context.Context, db runner, place chat.Place) (setup Setup, err error) {
	query, args := setupQuery, []any{place.Server, place.Channel}
	if place.Parent != 0 {
		query, args = threadSetupQuery, append(args, place.Parent)
	}
	_, err = all(ctx, db, func(rows *sql.Rows) (none struct{}, err error) {
		var setting Setting
		var who chat.Who
		err = rows.Scan(&setting.Scope, &setting.Name, &setting.Value, &who.User, &who.Role)
		if setting.Name != "" {
			setup.Settings = append(setup.Settings, setting)
		} else {
			setup.Referees = append(setup.Referees, Referee{setting.Scope, who})
		}
		return none, err
	}, query, args...)
	return setup, while("reading settings and referees", err)
}

// SaveSettings is the change that sets some settings. If OwnTable is set, it
// fails with ErrNotFound unless the server still has a table of that name for everyone.
type SaveSettings struct {
	Server   chat.ServerID
	Settings []Setting
	OwnTable string
}

func (c SaveSettings) lock() int64 { return int64(c.Server) }

func (c SaveSettings) apply(ctx context.Context, tx runner) error {
	if c.OwnTable != "" {
		info, err := findTable(ctx, tx, c.Server, c.OwnTable)
		if err != nil {
			return err
		}
		if info.Access.RefereesOnly {
			return ErrNotFound
		}
	}
	for _, setting := range c.Settings {
		_, err := tx.exec(ctx, `INSERT INTO settings (server_id, scope_id, name, value) VALUES ($1, $2, $3, $4)
			ON CONFLICT (server_id, scope_id, name) DO UPDATE SET value = excluded.value`,
			c.Server, setting.Scope, setting.Name, setting.Value)
		if err != nil {
			return err
		}
	}
	return nil
}

// ResetSettings is the change that removes a scope's own settings.
type ResetSettings struct {
	Server chat.ServerID
	Scope  chat.ChannelID
}

func (c ResetSettings) lock() int64 { return int64(c.Server) }

func (c ResetSettings) apply(ctx context.Context, tx runner) error {
	_, err := tx.exec(ctx, `DELETE FROM settings WHERE server_id = $1 AND scope_id = $2`, c.Server, c.Scope)
	return err
}
