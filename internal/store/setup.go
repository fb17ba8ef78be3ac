package store

import (
	"cmp"
	"context"
	"database/sql"

	"wingit/internal/chat"
)

// MaxReferees is how many users and roles one scope can name.
const MaxReferees = 25

// WholeServer is the scope that is no one channel.
const WholeServer chat.ChannelID = 0

// SettingName is a setting, named as in /settings set.
type SettingName string

// TableSetting is the setting that names a table. Its value is the name's Key.
const TableSetting SettingName = "table"

// Setting is a value chosen for a scope.
type Setting struct {
	Scope chat.ChannelID
	Name  SettingName
	Value string
}

// Referee is a user or role named for a scope.
type Referee struct {
	Scope chat.ChannelID
	Who   chat.Who
}

// setupQuery looks each scope up on its own: for IN or OR, SQLite builds a temporary table.
const setupQuery = `
	SELECT scope_id, name, value, 0, 0 FROM settings WHERE server_id = $1 AND scope_id = $2 UNION ALL
	SELECT scope_id, name, value, 0, 0 FROM settings WHERE server_id = $1 AND scope_id = $3 UNION ALL
	SELECT scope_id, name, value, 0, 0 FROM settings WHERE server_id = $1 AND scope_id = $4 UNION ALL
	SELECT scope_id, '', '', user_id, role_id FROM referees WHERE server_id = $1 AND scope_id = $2 UNION ALL
	SELECT scope_id, '', '', user_id, role_id FROM referees WHERE server_id = $1 AND scope_id = $3 UNION ALL
	SELECT scope_id, '', '', user_id, role_id FROM referees WHERE server_id = $1 AND scope_id = $4`

// Setup reads what has been chosen for a channel, its parent and its server.
// It is one query and is never cached, so that replicas agree at once.
func (s *Store) Setup(ctx context.Context, place chat.Place) (settings []Setting, referees []Referee, err error) {
	_, err = all(ctx, s.db, func(rows *sql.Rows) (none struct{}, err error) {
		var setting Setting
		var who chat.Who
		err = rows.Scan(&setting.Scope, &setting.Name, &setting.Value, &who.User, &who.Role)
		if setting.Name != "" {
			settings = append(settings, setting)
		} else {
			referees = append(referees, Referee{setting.Scope, who})
		}
		return none, err
	}, setupQuery, place.Server, WholeServer, place.Channel, cmp.Or(place.Parent, -1))
	return settings, referees, err
}

// SaveSettings changes all of the settings or none. If ownTable is set, it
// fails with ErrNotFound unless the server still has that table.
func (s *Store) SaveSettings(ctx context.Context, server chat.ServerID, settings []Setting, ownTable string) error {
	return s.db.transact(ctx, int64(server), func(tx runner) error {
		if ownTable != "" {
			if _, err := findTable(ctx, tx, server, ownTable); err != nil {
				return err
			}
		}
		for _, setting := range settings {
			if _, err := tx.exec(ctx, `INSERT INTO settings (server_id, scope_id, name, value) VALUES ($1, $2, $3, $4)
				ON CONFLICT (server_id, scope_id, name) DO UPDATE SET value = excluded.value`,
				server, setting.Scope, setting.Name, setting.Value); err != nil {
				return err
			}
		}
		return nil
	})
}

// ResetSettings removes a scope's own settings.
func (s *Store) ResetSettings(ctx context.Context, server chat.ServerID, scope chat.ChannelID) error {
	_, err := s.db.exec(ctx, `DELETE FROM settings WHERE server_id = $1 AND scope_id = $2`, server, scope)
	return err
}

// SeatOffer lets a user who unseated themselves take a seat again, provided
// that they still hold Role, if it was a role that had made them a referee.
type SeatOffer struct {
	User chat.UserID
	Role chat.RoleID
}

// RefereeChange adds or removes one referee.
type RefereeChange struct {
	Referee
	Remove bool
	Offer  SeatOffer // to leave for the scope, if any
}

// ChangeReferee withdraws the scope's earlier offer, or all offers for
// WholeServer. It fails with ErrTaken or ErrNotFound if there is nothing to
// change, or with ErrFull.
func (s *Store) ChangeReferee(ctx context.Context, server chat.ServerID, c RefereeChange) error {
	return s.db.transact(ctx, int64(server), func(tx runner) error {
		statement, unchanged := `DELETE FROM referees WHERE server_id = $1 AND scope_id = $2 AND user_id = $3 AND role_id = $4`, ErrNotFound
		if !c.Remove {
			statement, unchanged = `INSERT INTO referees (server_id, scope_id, user_id, role_id) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`, ErrTaken
			if err := below(ctx, tx, MaxReferees, `SELECT COUNT(*) FROM referees WHERE server_id = $1 AND scope_id = $2`, server, c.Scope); err != nil {
				return err
			}
		}
		count, err := tx.exec(ctx, statement, server, c.Scope, c.Who.User, c.Who.Role)
		if err := mustChange(count, err, unchanged); err != nil {
			return err
		}
		_, err = tx.exec(ctx, `DELETE FROM seat_offers WHERE server_id = $1 AND (scope_id = $2 OR $3)`, server, c.Scope, c.Scope == WholeServer)
		if err == nil && c.Offer.User != 0 {
			_, err = tx.exec(ctx, `INSERT INTO seat_offers (server_id, scope_id, user_id, role_id) VALUES ($1, $2, $3, $4)`, server, c.Scope, c.Offer.User, c.Offer.Role)
		}
		return err
	})
}

// SeatOffer finds a scope's offer, or fails with ErrNotFound.
func (s *Store) SeatOffer(ctx context.Context, server chat.ServerID, scope chat.ChannelID) (SeatOffer, error) {
	return one(ctx, s.db, func(rows *sql.Rows) (offer SeatOffer, err error) {
		err = rows.Scan(&offer.User, &offer.Role)
		return offer, err
	}, `SELECT user_id, role_id FROM seat_offers WHERE server_id = $1 AND scope_id = $2`, server, scope)
}
