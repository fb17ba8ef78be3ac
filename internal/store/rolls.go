package store

import (
	"context"
	"database/sql"
	"errors"
	"iter"
	"math"
	"time"

	"wingit/internal/chat"
)

const (
	rollColumns = `id, server_id, channel_id, user_id, user_name, character_name, owner_id, command, label,
		visibility, tier, rolled_at, parent_id, turn, result`
	selectRolls = `SELECT ` + rollColumns + `, revealed FROM rolls `
)

func scanRoll(rows *sql.Rows) (r Roll, err error) {
	err = rows.Scan(&r.ID, &r.Server, &r.Channel, &r.User, &r.UserName, &r.Character, &r.Owner, &r.Command, &r.Label,
		&r.Visibility, &r.Tier, timeColumn{&r.Time}, &r.Parent, &r.Turn, asJSON(&r.Result), &r.Revealed)
	return r, err
}

// SaveRoll stores a roll and returns the one to show: the earlier one, if its
// interaction has come before. It fails with ErrTaken if its turn is gone.
func (s *Store) SaveRoll(ctx context.Context, roll Roll) (Roll, error) {
	return saveRoll(ctx, inserting{s.db}, roll)
}

// inserting is a database whose exec may share its commit.
type inserting struct{ database }

func (i inserting) exec(ctx context.Context, statement string, args ...any) (int64, error) {
	return i.insert(ctx, statement, args...)
}

func saveRoll(ctx context.Context, db runner, r Roll) (Roll, error) {
	added, err := db.exec(ctx, `INSERT INTO rolls (`+rollColumns+`)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15) ON CONFLICT DO NOTHING`,
		r.ID, r.Server, r.Channel, r.User, r.UserName, r.Character, r.Owner, r.Command, r.Label,
		r.Visibility, r.Tier, r.Time.UnixMilli(), r.Parent, r.Turn, asJSON(&r.Result))
	if err != nil || added > 0 {
		return r, err
	}
	if r, err = findRoll(ctx, db, r.ID); errors.Is(err, ErrNotFound) {
		err = ErrTaken
	}
	return r, err
}

// Roll finds a roll, or fails with ErrNotFound.
func (s *Store) Roll(ctx context.Context, id chat.InteractionID) (Roll, error) {
	return findRoll(ctx, s.db, id)
}

func findRoll(ctx context.Context, db runner, id chat.InteractionID) (Roll, error) {
	return one(ctx, db, scanRoll, selectRolls+`WHERE id = $1`, id)
}

// Rolls is a sequence that ends at its first error. It holds no connection between rolls.
type Rolls = iter.Seq2[Roll, error]

// RollsBefore goes back through a channel's rolls, from the latest if before is 0.
func (s *Store) RollsBefore(ctx context.Context, place chat.Place, before chat.InteractionID) Rolls {
	if before == 0 {
		before = math.MaxInt64
	}
	return s.pages(ctx, before, `WHERE id < $1 AND server_id = $3 AND channel_id = $4 ORDER BY id DESC`, place.Server, place.Channel)
}

// RollsAfter goes forward through a channel's rolls.
func (s *Store) RollsAfter(ctx context.Context, place chat.Place, after chat.InteractionID) Rolls {
	return s.pages(ctx, after, `WHERE id > $1 AND server_id = $3 AND channel_id = $4 ORDER BY id`, place.Server, place.Channel)
}

// UserRolls goes forward through a user's rolls on every server.
func (s *Store) UserRolls(ctx context.Context, user chat.UserID, after chat.InteractionID) Rolls {
	return s.pages(ctx, after, `WHERE id > $1 AND user_id = $3 ORDER BY id`, user)
}

func (s *Store) pages(ctx context.Context, from chat.InteractionID, clause string, args ...any) Rolls {
	return func(yield func(Roll, error) bool) {
		for cursor, size := from, 16; ; size = 64 {
			page, err := all(ctx, s.db, scanRoll, selectRolls+clause+` LIMIT $2`, append([]any{cursor, size}, args...)...)
			if err != nil {
				yield(Roll{}, err)
				return
			}
			for _, roll := range page {
				if cursor = roll.ID; !yield(roll, nil) {
					return
				}
			}
			if len(page) < size {
				return
			}
		}
	}
}

// claimLifetime outlasts any attempt to post, so only a crash lets a claim expire.
const claimLifetime = time.Minute

// ClaimReveal gives one interaction the right to post a roll, which stays
// secret until FinishReveal. It fails with ErrTaken if another has or had that right.
func (s *Store) ClaimReveal(ctx context.Context, roll, by chat.InteractionID, now time.Time) error {
	claimed, err := s.db.exec(ctx, `UPDATE rolls SET claimed_by = $2, claimed_at = $3
		WHERE id = $1 AND NOT revealed AND (claimed_by = $2 OR claimed_at < $4)`,
		roll, by, now.UnixMilli(), now.Add(-claimLifetime).UnixMilli())
	return mustChange(claimed, err, ErrTaken)
}

// FinishReveal ends a claim. If the roll was not posted, it can be claimed again.
func (s *Store) FinishReveal(ctx context.Context, roll, by chat.InteractionID, posted bool) error {
	_, err := s.db.exec(ctx, `UPDATE rolls SET revealed = (revealed OR $3), claimed_by = 0, claimed_at = 0
		WHERE id = $1 AND (claimed_by = $2 OR $3)`, roll, by, posted)
	return err
}
