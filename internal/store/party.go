package store

import (
	"context"
	"database/sql"
	"slices"

	"wingit/internal/chat"
	"wingit/internal/names"
	"wingit/internal/sheet"
)

// Party reads the party of a place. A thread that has none of its own has its parent's.
func (s *Store) Party(ctx context.Context, place chat.Place) (sheet.Party, error) {
	return readParty(ctx, briefReads{s.db}, place)
}

// Party is Store.Party for the place of the transaction's request.
func (tx Tx) Party() (sheet.Party, error) { return readParty(tx.ctx, tx.db, tx.request.Place) }

func readParty(ctx context.Context, db runner, place chat.Place) (sheet.Party, error) {
	for _, channel := range []chat.ChannelID{place.Channel, place.Parent} {
		if channel == 0 {
			break
		}
		members, err := all(ctx, db, scanMember, `SELECT id, user_id, sheet FROM party_members JOIN characters USING (user_id, server_id, name_key)
			WHERE server_id = $1 AND channel_id = $2 ORDER BY place`, place.Server, channel)
		if err != nil || len(members) > 0 {
			return sheet.Party{Channel: channel, Members: members}, while("reading a party", err)
		}
	}
	return sheet.Party{Channel: place.Channel}, nil
}

func scanMember(rows *sql.Rows) (m sheet.Member, err error) {
	err = rows.Scan(&m.ID, &m.Player, asJSON(&m.Character))
	return m, err
}

// JoinParty puts a character in the party, or moves one who is in it. Position
// counts from 1, and 0 means at the back. It fails with ErrNotFound, with
// ErrFull, or with ErrTaken if another player's character has the same name.
func (tx Tx) JoinParty(who sheet.Ref, position int) error {
	server, key := tx.request.Place.Server, names.StoredKey(who.Name)
	if _, err := findCharacter(tx.ctx, tx.db, server, who.Player, key); err != nil {
		return err
	}
	party, err := tx.Party()
	if err != nil {
		return err
	}
	joiner, isMember := party.Named(who.Name)
	switch {
	case isMember && joiner.Ref() != who:
		return ErrTaken
	case !isMember && len(party.Members) >= sheet.MaxParty:
		return ErrFull
	case !isMember:
		joiner.ID = sheet.MemberID(tx.request.ID)
		_, err := tx.db.exec(tx.ctx, `INSERT INTO party_members (id, server_id, channel_id, user_id, name_key, place) VALUES ($1, $2, $3, $4, $5, 0)`,
			joiner.ID, server, party.Channel, who.Player, key)
		if err != nil {
			return while("joining a party", err)
		}
	}
	others := slices.DeleteFunc(party.Members, func(m sheet.Member) bool { return m.ID == joiner.ID })
	if position == 0 || position > len(others) {
		position = len(others) + 1
	}
	for place, member := range slices.Insert(others, position-1, joiner) {
		if _, err := tx.db.exec(tx.ctx, `UPDATE party_members SET place = $2 WHERE id = $1`, member.ID, place); err != nil {
			return while("ordering a party", err)
		}
	}
	return nil
}

// LeaveParty fails with ErrNotFound if the member has left already.
func (tx Tx) LeaveParty(member sheet.MemberID) error {
	return mustChange(tx.ctx, tx.db, ErrNotFound, `DELETE FROM party_members WHERE id = $1 AND server_id = $2`, member, tx.request.Place.Server)
}

// Membership is a character's place in one channel's party.
type Membership struct {
	Channel   chat.ChannelID
	Character string
}

func scanMembership(rows *sql.Rows) (found OnServer[Membership], err error) {
	var character sheet.Character
	err = rows.Scan(&found.Server, &found.Item.Channel, asJSON(&character))
	found.Item.Character = character.Name
	return found, err
}
