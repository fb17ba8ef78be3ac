package store

import (
	"context"
	"database/sql"
	"errors"

	"wingit/internal/chat"
	"wingit/rules"
)

// MaxCharacters is how many one user can keep on one server.
const MaxCharacters = 50

// Character is a character sheet. What was never given is absent.
type Character struct {
	Name   string                `json:"name"`
	Level  *int                  `json:"level,omitempty"`
	Scores map[rules.Ability]int `json:"scores"`
	Gold   int                   `json:"gold,omitempty"`
}

func scanCharacter(rows *sql.Rows) (c Character, err error) {
	err = rows.Scan(asJSON(&c))
	return c, err
}

// Characters lists a user's characters by name.
func (s *Store) Characters(ctx context.Context, server chat.ServerID, user chat.UserID) ([]Character, error) {
	return all(ctx, s.db, scanCharacter, `SELECT sheet FROM characters WHERE user_id = $1 AND server_id = $2 ORDER BY name_key`, user, server)
}

// Character finds one by name, or fails with ErrNotFound.
func (s *Store) Character(ctx context.Context, server chat.ServerID, user chat.UserID, name string) (Character, error) {
	return findCharacter(ctx, s.db, server, user, name)
}

func findCharacter(ctx context.Context, db runner, server chat.ServerID, user chat.UserID, name string) (Character, error) {
	return one(ctx, db, scanCharacter, `SELECT sheet FROM characters WHERE user_id = $1 AND server_id = $2 AND name_key = $3`, user, server, Key(name))
}

// CharacterInUse is the one used in the channel, else in its parent, else last
// on the server. It fails with ErrNotFound.
func (s *Store) CharacterInUse(ctx context.Context, place chat.Place, user chat.UserID) (Character, error) {
	return one(ctx, s.db, scanCharacter, `SELECT sheet FROM characters_in_use JOIN characters USING (user_id, server_id, name_key)
		WHERE user_id = $1 AND server_id = $2 ORDER BY channel_id = $3 DESC, channel_id = $4 DESC, recency DESC LIMIT 1`,
		user, place.Server, place.Channel, place.Parent)
}

// UseCharacter lets change edit the named character, saves it, and puts it in
// use. One that does not exist reaches change with no Name. It fails with
// ErrFull or with change's error.
func (s *Store) UseCharacter(ctx context.Context, place chat.Place, user chat.UserID, name string, change func(*Character) error) (c Character, err error) {
	err = s.db.transact(ctx, int64(user), func(tx runner) (err error) {
		c, err = useCharacter(ctx, tx, place, user, name, change)
		return err
	})
	return c, err
}

func useCharacter(ctx context.Context, tx runner, place chat.Place, user chat.UserID, name string, change func(*Character) error) (Character, error) {
	c, err := findCharacter(ctx, tx, place.Server, user, name)
	if errors.Is(err, ErrNotFound) {
		c.Scores = map[rules.Ability]int{}
	} else if err != nil {
		return c, err
	}
	if err := change(&c); err != nil {
		return c, err
	}
	key := Key(name)
	if err := below(ctx, tx, MaxCharacters, `SELECT COUNT(*) FROM characters WHERE user_id = $1 AND server_id = $2 AND name_key <> $3`, user, place.Server, key); err != nil {
		return c, err
	}
	if _, err := tx.exec(ctx, `INSERT INTO characters (user_id, server_id, name_key, sheet) VALUES ($1, $2, $3, $4)
		ON CONFLICT (user_id, server_id, name_key) DO UPDATE SET sheet = excluded.sheet`, user, place.Server, key, asJSON(&c)); err != nil {
		return c, err
	}
	_, err = tx.exec(ctx, `INSERT INTO characters_in_use (user_id, server_id, channel_id, name_key, recency)
		VALUES ($1, $2, $3, $4, (SELECT COALESCE(MAX(recency), 0) + 1 FROM characters_in_use WHERE user_id = $1 AND server_id = $2))
		ON CONFLICT (user_id, server_id, channel_id) DO UPDATE SET name_key = excluded.name_key, recency = excluded.recency`,
		user, place.Server, place.Channel, key)
	return c, err
}

// SaveRolledCharacter stores a new character together with its roll, and
// returns the roll as SaveRoll does. It fails with ErrTaken or ErrFull.
func (s *Store) SaveRolledCharacter(ctx context.Context, place chat.Place, roll Roll, rolled Character) (saved Roll, err error) {
	err = s.db.transact(ctx, int64(roll.User), func(tx runner) (err error) {
		if saved, err = findRoll(ctx, tx, roll.ID); !errors.Is(err, ErrNotFound) {
			return err
		}
		_, err = useCharacter(ctx, tx, place, roll.User, rolled.Name, func(c *Character) error {
			if c.Name != "" {
				return ErrTaken
			}
			*c = rolled
			return nil
		})
		if err == nil {
			saved, err = saveRoll(ctx, tx, roll)
		}
		return err
	})
	return saved, err
}

// DeleteCharacter fails with ErrNotFound.
func (s *Store) DeleteCharacter(ctx context.Context, server chat.ServerID, user chat.UserID, name string) error {
	return s.db.transact(ctx, int64(user), func(tx runner) error {
		const named = ` WHERE user_id = $1 AND server_id = $2 AND name_key = $3`
		if _, err := tx.exec(ctx, `DELETE FROM characters_in_use`+named, user, server, Key(name)); err != nil {
			return err
		}
		deleted, err := tx.exec(ctx, `DELETE FROM characters`+named, user, server, Key(name))
		return mustChange(deleted, err, ErrNotFound)
	})
}
