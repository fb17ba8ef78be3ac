package store

import (
	"context"
	"database/sql"
	"log/slog"
	"time"

	"wingit/internal/chat"
	"wingit/rules"
)

// Belongings is all that is kept under a user's ID, rolls aside.
type Belongings struct {
	Characters []OnServer[Character]
	Tables     []OnServer[rules.Table]
	Calls      []Call
	RefereeOf  []OnServer[chat.ChannelID]
}

// OnServer is an item and the server that it is kept for.
type OnServer[Item any] struct {
	Server chat.ServerID
	Item   Item
}

func scanOnServer[Item any](rows *sql.Rows) (found OnServer[Item], err error) {
	err = rows.Scan(&found.Server, asJSON(&found.Item))
	return found, err
}

// Belongings gathers a user's data from every server.
func (s *Store) Belongings(ctx context.Context, user chat.UserID) (b Belongings, err error) {
	if b.Characters, err = all(ctx, s.db, scanOnServer[Character], `SELECT server_id, sheet FROM characters WHERE user_id = $1 ORDER BY server_id, name_key`, user); err != nil {
		return b, err
	}
	if b.Tables, err = all(ctx, s.db, scanOnServer[rules.Table], `SELECT server_id, content FROM own_tables WHERE user_id = $1 ORDER BY server_id, name_key`, user); err != nil {
		return b, err
	}
	if b.Calls, err = all(ctx, s.db, scanCall, `SELECT `+callColumns+` FROM calls WHERE user_id = $1 ORDER BY id`, user); err != nil {
		return b, err
	}
	b.RefereeOf, err = all(ctx, s.db, scanOnServer[chat.ChannelID], `SELECT server_id, CAST(scope_id AS TEXT) FROM referees WHERE user_id = $1 ORDER BY server_id, scope_id`, user)
	return b, err
}

// Forget deletes a user's characters, and takes their ID, names and labels off
// rolls, calls and tables. Where a server named them as a referee, that stays.
func (s *Store) Forget(ctx context.Context, user chat.UserID) error {
	return s.untilDone(ctx, int64(user),
		`UPDATE rolls SET user_id = 0, owner_id = 0, user_name = '', character_name = '', label = '', turn = CASE WHEN turn = '' THEN '' ELSE CAST(id AS TEXT) END
			WHERE id IN (SELECT id FROM rolls WHERE user_id = $1 LIMIT 500)`,
		`UPDATE rolls SET owner_id = 0, character_name = '', label = '' WHERE id IN (SELECT id FROM rolls WHERE owner_id = $1 AND owner_id <> 0 LIMIT 500)`,
		`UPDATE rolls SET label = '' WHERE label <> '' AND parent_id <> 0 AND parent_id IN (SELECT id FROM calls WHERE user_id = $1)`,
		`UPDATE calls SET user_id = 0, user_name = '', label = '' WHERE user_id = $1`,
		`UPDATE own_tables SET user_id = 0 WHERE user_id = $1`,
		`DELETE FROM seat_offers WHERE user_id = $1`,
		`DELETE FROM characters_in_use WHERE user_id = $1`,
		`DELETE FROM characters WHERE user_id = $1`)
}

// EraseServer deletes everything kept for a server.
func (s *Store) EraseServer(ctx context.Context, server chat.ServerID) error {
	statements := []string{`DELETE FROM rolls WHERE id IN (SELECT id FROM rolls WHERE server_id = $1 LIMIT 500)`}
	for _, table := range []string{"calls", "characters_in_use", "characters", "settings", "own_tables", "seat_offers", "referees"} {
		statements = append(statements, `DELETE FROM `+table+` WHERE server_id = $1`)
	}
	return s.untilDone(ctx, int64(server), statements...)
}

// Prune deletes the rolls and calls made before cutoff. IDs rise with time, so
// it looks only at the lowest, and costs nothing when there is nothing to do.
func (s *Store) Prune(ctx context.Context, cutoff time.Time) error {
	return s.untilDone(ctx, cutoff.UnixMilli(),
		`DELETE FROM calls WHERE called_at < $1 AND id IN (SELECT id FROM calls ORDER BY id LIMIT 500)`,
		`DELETE FROM rolls WHERE rolled_at < $1 AND id IN (SELECT id FROM rolls ORDER BY id LIMIT 500)`)
}

// PruneEvery prunes what is older than keep, now and then at each interval, until ctx ends.
func (s *Store) PruneEvery(ctx context.Context, interval, keep time.Duration, log *slog.Logger) {
	for ctx.Err() == nil {
		if err := s.Prune(ctx, time.Now().Add(-keep)); err != nil && ctx.Err() == nil {
			log.Error("can't delete old rolls", "error", err)
		}
		select {
		case <-time.After(interval):
		case <-ctx.Done():
		}
	}
}

// untilDone repeats each statement until it changes nothing. Small steps let
// rolls through in between, and work that is cut short can be run again.
func (s *Store) untilDone(ctx context.Context, arg int64, statements ...string) error {
	for _, statement := range statements {
		for count := int64(1); count > 0 && arg != 0; {
			var err error
			if count, err = s.db.exec(ctx, statement, arg); err != nil {
				return err
			}
		}
	}
	return nil
}
