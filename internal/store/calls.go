package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"wingit/internal/chat"
	"wingit/rules"
)

// MaxAnswers is as many rolls as one message can list.
const MaxAnswers = 100

// Call is a referee's request that the party make a check.
type Call struct {
	ID         chat.InteractionID
	Server     chat.ServerID
	Channel    chat.ChannelID
	User       chat.UserID
	UserName   string
	Label      string
	Visibility Visibility
	Time       time.Time
	Closed     bool
	Request    CallRequest
}

// CallRequest is the check as it was called, less each character's score and level.
type CallRequest struct {
	Ability rules.Ability   `json:"ability"`
	Dice    rules.CheckDice `json:"dice"`
	Terms   rules.Terms     `json:"terms"`
}

const callColumns = `id, server_id, channel_id, user_id, user_name, label, visibility, called_at, request, closed`

func scanCall(rows *sql.Rows) (c Call, err error) {
	err = rows.Scan(&c.ID, &c.Server, &c.Channel, &c.User, &c.UserName, &c.Label, &c.Visibility, timeColumn{&c.Time}, asJSON(&c.Request), &c.Closed)
	return c, err
}

// SaveCall stores a call, once for its ID.
func (s *Store) SaveCall(ctx context.Context, c Call) error {
	_, err := s.db.exec(ctx, `INSERT INTO calls (`+callColumns+`) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) ON CONFLICT DO NOTHING`,
		c.ID, c.Server, c.Channel, c.User, c.UserName, c.Label, c.Visibility, c.Time.UnixMilli(), asJSON(&c.Request), c.Closed)
	return err
}

// Call finds a call, or fails with ErrNotFound.
func (s *Store) Call(ctx context.Context, id chat.InteractionID) (Call, error) {
	return one(ctx, s.db, scanCall, `SELECT `+callColumns+` FROM calls WHERE id = $1`, id)
}

// Answers lists a call's rolls, oldest first.
func (s *Store) Answers(ctx context.Context, call chat.InteractionID) ([]Roll, error) {
	return all(ctx, s.db, scanRoll, selectRolls+`WHERE parent_id = $1 AND parent_id <> 0 ORDER BY id`, call)
}

// SaveAnswer stores a roll on the call that is its Parent. It fails with ErrClosed, ErrFull or ErrTaken.
func (s *Store) SaveAnswer(ctx context.Context, roll Roll) error {
	return s.db.transact(ctx, int64(roll.Parent), func(tx runner) error {
		closed, err := one(ctx, tx, scanValue[bool], `SELECT closed FROM calls WHERE id = $1`, roll.Parent)
		if closed || errors.Is(err, ErrNotFound) {
			return ErrClosed
		} else if err != nil {
			return err
		}
		if err := below(ctx, tx, MaxAnswers, `SELECT COUNT(*) FROM rolls WHERE parent_id = $1 AND parent_id <> 0 AND turn <> $2`, roll.Parent, roll.Turn); err != nil {
			return err
		}
		_, err = saveRoll(ctx, tx, roll)
		return err
	})
}

// CloseCall stops further answers.
func (s *Store) CloseCall(ctx context.Context, call chat.InteractionID) error {
	return s.db.transact(ctx, int64(call), func(tx runner) error {
		_, err := tx.exec(ctx, `UPDATE calls SET closed = TRUE WHERE id = $1`, call)
		return err
	})
}

// RevealAnswers makes rolls public, all or none.
func (s *Store) RevealAnswers(ctx context.Context, call chat.InteractionID, rolls []chat.InteractionID) error {
	return s.db.transact(ctx, int64(call), func(tx runner) error {
		for _, id := range rolls {
			if _, err := tx.exec(ctx, `UPDATE rolls SET revealed = TRUE WHERE id = $1`, id); err != nil {
				return err
			}
		}
		return nil
	})
}
