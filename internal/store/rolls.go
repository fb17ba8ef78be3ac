package store

import (
	"context"
	"database/sql"
	"errors"
	"iter"
	"math"

	"wingit/internal/chat"
	"wingit/internal/roll"
)

const (
	rollColumns = `id, server_id, channel_id, user_id, user_name, character_name, owner_id, command, label,
		visibility, tier, rolled_at, parent_id, turn, result, spec`
	selectRolls = `SELECT ` + rollColumns + `, revealed FROM rolls `
)

// resultColumn is the JSON in a roll's result column. Format 1 has all of it but the steps.
type resultColumn struct {
	roll.Result
	Attempt *roll.Attempt `json:"attempt,omitempty"`
	Steps   roll.Outcome  `json:"steps,omitempty"`
}

func scanRoll(rows *sql.Rows) (r roll.Roll, err error) {
	var result resultColumn
	err = rows.Scan(&r.ID, &r.Server, &r.Channel, &r.User, &r.UserName, &r.Character, &r.Owner, &r.Command, &r.Label,
		&r.Visibility, &r.Tier, timeColumn{&r.Time}, &r.Parent, &r.Turn, asJSON(&result), asJSON(&r.Spec), &r.Revealed)
	r.Result, r.Attempt, r.Outcome = result.Result, result.Attempt, result.Steps
	r.Outcome.RestoreDice(r.Result.Totals)
	return r, err
}

// insertRoll returns the roll that is stored under r's ID afterwards.
func insertRoll(ctx context.Context, db runner, r roll.Roll) (roll.Roll, error) {
	added, err := db.exec(ctx, `INSERT INTO rolls (`+rollColumns+`)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16) ON CONFLICT DO NOTHING`,
		r.ID, r.Server, r.Channel, r.User, r.UserName, r.Character, r.Owner, r.Command, r.Label,
		r.Visibility, r.Tier, r.Time.UnixMilli(), r.Parent, r.Turn, asJSON(&resultColumn{r.Result, r.Attempt, r.Outcome}), asJSON(&r.Spec))
	if err != nil {
		return roll.Roll{}, while("storing a roll", err)
	}
	if added > 0 {
		return r, nil
	}
	earlier, err := findRoll(ctx, db, r.ID)
	if errors.Is(err, ErrNotFound) { // The conflict was over the turn, not the ID.
		return roll.Roll{}, ErrTaken
	}
	return earlier, err
}

// Roll finds a roll, or fails with ErrNotFound.
func (s *Store) Roll(ctx context.Context, id chat.InteractionID) (roll.Roll, error) {
	return findRoll(ctx, s.db, id)
}

func findRoll(ctx context.Context, db runner, id chat.InteractionID) (roll.Roll, error) {
	found, err := one(ctx, db, scanRoll, selectRolls+`WHERE id = $1`, id)
	return found, while("reading a roll", err)
}

// Rolls is a sequence that ends at its first error. It holds no connection between rolls.
type Rolls = iter.Seq2[roll.Roll, error]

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

// pages reads rolls a page at a time. In the clause, $1 is the last ID read and args start at $3.
func (s *Store) pages(ctx context.Context, from chat.InteractionID, clause string, args ...any) Rolls {
	const firstPage, laterPages = 16, 64 // Most readers want only a few.
	return func(yield func(roll.Roll, error) bool) {
		cursor := from
		for size := firstPage; ; size = laterPages {
			page, err := all(ctx, s.db, scanRoll, selectRolls+clause+` LIMIT $2`, append([]any{cursor, size}, args...)...)
			if err != nil {
				yield(roll.Roll{}, while("reading a page of rolls", err))
				return
			}
			for _, found := range page {
				cursor = found.ID
				if !yield(found, nil) {
					return
				}
			}
			if len(page) < size {
				return
			}
		}
	}
}
