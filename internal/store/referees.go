package store

import (
	"context"
	"database/sql"

	"wingit/internal/chat"
)

// MaxReferees is how many users and roles can be named for one scope.
const MaxReferees = 25

// Referee is a user or a role that is named for a scope: a channel, or chat.WholeServer.
type Referee struct {
	Scope chat.ChannelID
	Who   chat.Who
}

// ReturnOffer lets a user whose own change cost them their place as a referee
// name themselves again. If a role had made them a referee, they must still hold Role.
type ReturnOffer struct {
	User chat.UserID
	Role chat.RoleID
}

// ReturnOffer finds a scope's offer, or fails with ErrNotFound.
func (s *Store) ReturnOffer(ctx context.Context, server chat.ServerID, scope chat.ChannelID) (ReturnOffer, error) {
	offer, err := one(ctx, s.db, func(rows *sql.Rows) (offer ReturnOffer, err error) {
		err = rows.Scan(&offer.User, &offer.Role)
		return offer, err
	}, `SELECT user_id, role_id FROM seat_offers WHERE server_id = $1 AND scope_id = $2`, server, scope)
	return offer, while("reading an offer to return", err)
}

// ChangeReferee adds or removes one referee. It withdraws the scope's earlier
// offer to return, or every offer if the scope is the whole server. It fails
// with ErrTaken or ErrNotFound if there is nothing to change, or with ErrFull.
type ChangeReferee struct {
	Server chat.ServerID
	Referee
	Remove bool
	Offer  ReturnOffer // to leave for the scope, if it names a user
}

func (c ChangeReferee) lock() int64 { return int64(c.Server) }

func (c ChangeReferee) apply(ctx context.Context, tx runner) error {
	if err := c.addOrRemove(ctx, tx); err != nil {
		return err
	}
	_, err := tx.exec(ctx, `DELETE FROM seat_offers WHERE server_id = $1 AND (scope_id = $2 OR $3)`, c.Server, c.Scope, c.Scope == chat.WholeServer)
	if err != nil || c.Offer.User == 0 {
		return err
	}
	_, err = tx.exec(ctx, `INSERT INTO seat_offers (server_id, scope_id, user_id, role_id) VALUES ($1, $2, $3, $4)`, c.Server, c.Scope, c.Offer.User, c.Offer.Role)
	return err
}

func (c ChangeReferee) addOrRemove(ctx context.Context, tx runner) error {
	if c.Remove {
		return mustChange(ctx, tx, ErrNotFound, `DELETE FROM referees WHERE server_id = $1 AND scope_id = $2 AND user_id = $3 AND role_id = $4`,
			c.Server, c.Scope, c.Who.User, c.Who.Role)
	}
	if err := checkRoom(ctx, tx, MaxReferees, `SELECT COUNT(*) FROM referees WHERE server_id = $1 AND scope_id = $2`, c.Server, c.Scope); err != nil {
		return err
	}
	return mustChange(ctx, tx, ErrTaken, `INSERT INTO referees (server_id, scope_id, user_id, role_id) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`,
		c.Server, c.Scope, c.Who.User, c.Who.Role)
}

// ServerReferees lists everyone who is named anywhere on a server.
func (s *Store) ServerReferees(ctx context.Context, server chat.ServerID) ([]Referee, error) {
	named, err := all(ctx, s.db, func(rows *sql.Rows) (referee Referee, err error) {
		err = rows.Scan(&referee.Scope, &referee.Who.User, &referee.Who.Role)
		return referee, err
	}, `SELECT scope_id, user_id, role_id FROM referees WHERE server_id = $1`, server)
	return named, while("listing a server's referees", err)
}
