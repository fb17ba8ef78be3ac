// Package tables finds a table by its name, whether it is built in or a server's own.
package tables

import (
	"context"
	"errors"

	"wingit/internal/access"
	"wingit/internal/chat"
	"wingit/internal/names"
	"wingit/internal/store"
	"wingit/rules"
)

// Shelf is the tables that one request can reach. It implements roll.Tables,
// and so must not outlive the context that it was made with.
type Shelf struct {
	ctx      context.Context
	db       *store.Store
	standing *access.Standing
}

// ShelfOf gives the tables that a request can reach.
func ShelfOf(ctx context.Context, db *store.Store, standing *access.Standing) Shelf {
	return Shelf{ctx, db, standing}
}

// Reaction finds a table, or refuses.
func (s Shelf) Reaction(name string) (rules.Table, error) {
	if table, ok := BuiltIn(name); ok {
		return table, nil
	}
	own, err := s.db.Table(s.ctx, s.standing.Place.Server, name)
	return own.Table, Explain(err, name)
}

// BuiltIn finds one of the tables that every server has.
func BuiltIn(name string) (rules.Table, bool) {
	key := names.Key(name)
	for _, table := range rules.BuiltInTables() {
		if table.Name == key {
			return table, true
		}
	}
	return rules.Table{}, false
}

// BuiltInNames lists the tables that every server has.
func BuiltInNames() (names []string) {
	for _, table := range rules.BuiltInTables() {
		names = append(names, table.Name)
	}
	return names
}

// Option is an option that names any table.
func Option(db *store.Store, name string) chat.Option {
	return chat.Option{
		Name: name, Summary: "reaction, task, hiring, monster, or one of this server's own",
		Max: names.MaxLength, Suggest: Suggest(db, BuiltInNames()),
	}
}

// Suggest offers the names in first, and then the server's own tables.
func Suggest(db *store.Store, first []string) chat.Suggester {
	return func(ctx context.Context, r *chat.Request, typed string) ([]chat.Choice, error) {
		own, err := db.TableNames(ctx, r.Place.Server)
		if err != nil {
			return nil, err
		}
		return append(names.Suggest(first, typed), names.Suggest(own, typed)...), nil
	}
}

// Explain turns the store's errors about a table into refusals. It returns any other error as it is.
func Explain(err error, name string) error {
	if scopes, inUse := errors.AsType[store.TableInUse](err); inUse {
		const maxListed = 20
		var where chat.Markdown
		for _, scope := range scopes[:min(len(scopes), maxListed)] {
			where = chat.Join(", ", where, access.ScopeName(scope))
		}
		return chat.Refuse("“%s” is the default table for %s. Choose another there first, with `/settings set`.", name, where)
	}
	switch {
	case errors.Is(err, store.ErrNotFound):
		return chat.Refuse("There is no table called “%s”. `/table list` shows them all.", name)
	case errors.Is(err, store.ErrNotYours):
		return chat.Refuse("Only its author, or a member with Manage Server, can replace or delete “%s”.", name)
	case errors.Is(err, store.ErrFull):
		return chat.Refuse("This server has %d tables, which is the limit. Make room with `/table delete`.", store.MaxTables)
	}
	return err
}
