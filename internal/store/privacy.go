package store

import (
	"context"
	"database/sql"

	"wingit/internal/chat"
	"wingit/internal/delve"
	"wingit/internal/roll"
	"wingit/internal/sheet"
)

// Belongings is all that is kept under a user's ID, apart from their rolls.
type Belongings struct {
	Characters []OnServer[sheet.Character]
	Tables     []TableInfo // Their rows can be too large to hold at once.
	Calls      []roll.Call
	RefereeOf  []OnServer[chat.ChannelID]
	Parties    []OnServer[Membership]
	Timers     []InChannel[delve.Timer]
	Drafts     []InChannel[Draft]
	NamedRolls []sheet.NamedRoll
	Wounds     []OnServer[HitPointChange] // only those of rolls that anyone may see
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
func (s *Store) Belongings(ctx context.Context, user chat.UserID) (kept Belongings, err error) {
	for _, table := range registry {
		if table.export == nil {
			continue
		}
		if err := table.export(ctx, s.db, user, &kept); err != nil {
			return Belongings{}, while("exporting from "+table.name, err)
		}
	}
	return kept, nil
}

// Forget deletes a user's characters and pads, and takes their ID, names and labels off
// rolls, calls and tables. If it is cut short, it can be run again.
func (s *Store) Forget(ctx context.Context, id chat.InteractionID, user chat.UserID) error {
	return s.inBatchesOnce(ctx, id, func() error { return s.forget(ctx, user) })
}

func (s *Store) forget(ctx context.Context, user chat.UserID) error {
	if err := s.sealTurns(ctx, user); err != nil {
		return while("sealing a user's turns", err)
	}
	for _, table := range registry {
		for _, statement := range table.forget {
			if err := s.untilDone(ctx, statement, int64(user)); err != nil {
				return while("forgetting a user in "+table.name, err)
			}
		}
	}
	return nil
}

// EraseServer deletes everything that is kept for a server. If it is cut short, it can be run again.
func (s *Store) EraseServer(ctx context.Context, id chat.InteractionID, server chat.ServerID) error {
	return s.inBatchesOnce(ctx, id, func() error { return s.eraseServer(ctx, server) })
}

func (s *Store) eraseServer(ctx context.Context, server chat.ServerID) error {
	for _, table := range registry {
		if table.erase == "" {
			continue
		}
		if err := s.untilDone(ctx, table.erase, int64(server)); err != nil {
			return while("erasing a server from "+table.name, err)
		}
	}
	return nil
}

// inBatchesOnce is Apply for a removal that is too large for one transaction. The
// receipt comes last, so that only finished work is passed over.
func (s *Store) inBatchesOnce(ctx context.Context, id chat.InteractionID, work func() error) error {
	applied, err := s.Applied(ctx, id)
	if applied || err != nil {
		return err
	}
	if err := work(); err != nil {
		return err
	}
	if err := s.db.scrub(ctx); err != nil {
		return while("removing copies of deleted data", err)
	}
	return s.Apply(ctx, id)
}
