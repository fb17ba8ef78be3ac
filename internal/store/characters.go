package store

import (
	"context"
	"database/sql"
	"errors"

	"wingit/internal/chat"
	"wingit/internal/names"
	"wingit/internal/sheet"
	"wingit/rules"
)

// MaxCharacters is how many one user can keep on one server.
const MaxCharacters = 50

// scanJSON reads a row that is one column of JSON.
func scanJSON[Value any](rows *sql.Rows) (value Value, err error) {
	err = rows.Scan(asJSON(&value))
	return value, err
}

// Characters lists a user's characters on a server, by name.
func (s *Store) Characters(ctx context.Context, server chat.ServerID, user chat.UserID) ([]sheet.Character, error) {
	characters, err := all(ctx, s.db, scanJSON[sheet.Character], `SELECT sheet FROM characters WHERE user_id = $1 AND server_id = $2 ORDER BY name_key`, user, server)
	return characters, while("listing characters", err)
}

// Character finds one by name, or fails with ErrNotFound.
func (s *Store) Character(ctx context.Context, server chat.ServerID, user chat.UserID, name string) (sheet.Character, error) {
	character, err := findCharacter(ctx, briefReads{s.db}, server, user, names.StoredKey(name))
	if !errors.Is(err, ErrNotFound) {
		return character, err
	}
	key, err := characterKey(ctx, s.db, server, user, name)
	if err != nil {
		return sheet.Character{}, err
	}
	return findCharacter(ctx, s.db, server, user, key)
}

func findCharacter(ctx context.Context, db runner, server chat.ServerID, user chat.UserID, key string) (sheet.Character, error) {
	character, err := one(ctx, db, scanJSON[sheet.Character], `SELECT sheet FROM characters WHERE user_id = $1 AND server_id = $2 AND name_key = $3`, user, server, key)
	return character, while("reading a character", err)
}

func updateCharacter(ctx context.Context, tx runner, server chat.ServerID, user chat.UserID, key string, character sheet.Character) error {
	return mustChange(ctx, tx, ErrNotFound, `UPDATE characters SET sheet = $4 WHERE user_id = $1 AND server_id = $2 AND name_key = $3`,
		user, server, key, asJSON(&character))
}

// CharacterInUse finds the character that the user last used in the channel,
// or else in its parent, or else anywhere on the server. It fails with ErrNotFound.
func (s *Store) CharacterInUse(ctx context.Context, place chat.Place, user chat.UserID) (sheet.Character, error) {
	return characterInUse(ctx, briefReads{s.db}, place, user)
}

func characterInUse(ctx context.Context, db runner, place chat.Place, user chat.UserID) (sheet.Character, error) {
	character, err := one(ctx, db, scanJSON[sheet.Character], `SELECT sheet FROM characters_in_use JOIN characters USING (user_id, server_id, name_key)
		WHERE user_id = $1 AND server_id = $2 ORDER BY channel_id = $3 DESC, channel_id = $4 DESC, recency DESC LIMIT 1`,
		user, place.Server, place.Channel, place.Parent)
	return character, while("finding the character in use", err)
}

// UseCharacter is the change that edits a character, saves it, and puts it in
// use in the channel. It fails with ErrFull, or with Edit's error.
type UseCharacter struct {
	Place chat.Place
	User  chat.UserID
	Name  string

	// ByReferee leaves the player's choice of character alone, unless they have none in use.
	ByReferee bool

	// Edit gets a character with no Name if there is none yet. It may be called more than once.
	Edit func(*sheet.Character) error
}

// NewCharacter is the change that saves a character and puts it in use. It
// never overwrites one: it fails with ErrTaken, or with ErrFull.
func NewCharacter(place chat.Place, user chat.UserID, character sheet.Character) Change {
	return UseCharacter{Place: place, User: user, Name: character.Name, Edit: func(existing *sheet.Character) error {
		if existing.Name != "" {
			return ErrTaken
		}
		*existing = character
		return nil
	}}
}

func (c UseCharacter) lock() int64 { return int64(c.Place.Server) }

func (c UseCharacter) apply(ctx context.Context, tx runner) error {
	server := c.Place.Server
	key, err := characterKey(ctx, tx, server, c.User, c.Name)
	if err != nil {
		return err
	}
	character, err := findCharacter(ctx, tx, server, c.User, key)
	if errors.Is(err, ErrNotFound) {
		character.Scores = map[rules.Ability]int{}
	} else if err != nil {
		return err
	}
	if err := c.Edit(&character); err != nil {
		return err
	}
	err = checkRoom(ctx, tx, MaxCharacters, `SELECT COUNT(*) FROM characters WHERE user_id = $1 AND server_id = $2 AND name_key <> $3`, c.User, server, key)
	if err != nil {
		return err
	}
	_, err = tx.exec(ctx, `INSERT INTO characters (user_id, server_id, name_key, sheet) VALUES ($1, $2, $3, $4)
		ON CONFLICT (user_id, server_id, name_key) DO UPDATE SET sheet = excluded.sheet`, c.User, server, key, asJSON(&character))
	if err != nil {
		return err
	}
	if c.ByReferee {
		_, err := characterInUse(ctx, tx, c.Place, c.User)
		if !errors.Is(err, ErrNotFound) {
			return err
		}
	}
	_, err = tx.exec(ctx, `INSERT INTO characters_in_use (user_id, server_id, channel_id, name_key, recency)
		VALUES ($1, $2, $3, $4, (SELECT COALESCE(MAX(recency), 0) + 1 FROM characters_in_use WHERE user_id = $1 AND server_id = $2))
		ON CONFLICT (user_id, server_id, channel_id) DO UPDATE SET name_key = excluded.name_key, recency = excluded.recency`,
		c.User, server, c.Place.Channel, key)
	return err
}

// DeleteCharacter is the change that deletes a character, with their pad and their
// places in parties. It fails with ErrNotFound.
type DeleteCharacter struct {
	Server chat.ServerID
	User   chat.UserID
	Name   string
}

func (c DeleteCharacter) lock() int64 { return int64(c.Server) }

func (c DeleteCharacter) apply(ctx context.Context, tx runner) error {
	const named = ` WHERE user_id = $1 AND server_id = $2 AND name_key = $3`
	key, err := characterKey(ctx, tx, c.Server, c.User, c.Name)
	if err != nil {
		return err
	}
	for _, statement := range []string{
		`DELETE FROM characters_in_use` + named,
		`DELETE FROM party_members` + named,
		`DELETE FROM named_rolls WHERE user_id = $1 AND server_id = $2 AND channel_id = 0 AND character_key = $3`,
		`UPDATE roll_targets SET hp_change = 0` + named + ` AND hp_change <> 0`, // Undo must not reach a later character of this name.
	} {
		if _, err := tx.exec(ctx, statement, c.User, c.Server, key); err != nil {
			return err
		}
	}
	return mustChange(ctx, tx, ErrNotFound, `DELETE FROM characters`+named, c.User, c.Server, key)
}
