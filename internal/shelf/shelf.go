package shelf

import (
	"cmp"
	"context"
	"errors"
	"time"

	"wingit/internal/access"
	"wingit/internal/budget"
	"wingit/internal/chat"
	"wingit/internal/names"
	"wingit/internal/roll"
	"wingit/internal/store"
	"wingit/internal/table"
	"wingit/rules/dice"
)

// Shelf is the tables that one request can reach. It looks each up only once,
// so a roll sees one version of each. It implements roll.Tables, and so must
// not outlive the context that it was made with.
type Shelf struct {
	ctx      context.Context
	library  *Library
	standing *access.Standing

	Reach Reach

	// Withheld is set once a link to a table that the user knows was out of Reach.
	Withheld bool

	found       map[string]*Found // by stored key; nil for a name that is not there
	referees    []store.Referee
	hasReferees bool
	listed      map[string]bool // the keys of all known tables, once many have been looked for
}

// Reach is which of the tables that a user knows their links may roll on.
type Reach int

const (
	AllKnown        Reach = iota
	KnownToReferees       // The channel's referees will see the result.
	OnlyOpen              // Everyone will see the result.
)

// Found is a table, and what is known about it. Info is zero for a built-in one.
type Found struct {
	*table.Table
	Info    store.TableInfo
	Secrecy roll.TableSecrecy // in the channel of the request

	oddsWork dice.Budget
}

// BuiltIn reports whether the table is the bot's, and not the server's own.
func (f Found) BuiltIn() bool { return f.Info.Name == "" }

// AddsCharisma reports whether a reaction on the table does.
func (f Found) AddsCharisma() bool { return f.BuiltIn() && replaceable[f.Name] != nil }

// Secret reports whether the table is for referees.
func (f Found) Secret() bool { return f.Info.Access.RefereesOnly }

// Reaction gives the table as /react reads it, or refuses.
func (f Found) Reaction() (table.Reaction, error) {
	reaction, err := f.Table.Reaction()
	if errors.Is(err, table.ErrNoDice) {
		return reaction, chat.Refuse("“%s” tests each row on its own, so it gives no reaction. Use `/table roll`.", f.Name)
	}
	return reaction, err
}

// Shelf gives the tables that a request can reach.
func (l *Library) Shelf(ctx context.Context, standing *access.Standing) *Shelf {
	return &Shelf{ctx: ctx, library: l, standing: standing, found: map[string]*Found{}}
}

// Editor is the user, as the store's changes to tables need them.
func (s *Shelf) Editor() (store.TableEditor, error) {
	if !s.hasReferees {
		referees, err := s.library.db.ServerReferees(s.ctx, s.standing.Place.Server)
		if err != nil {
			return store.TableEditor{}, err
		}
		s.referees, s.hasReferees = referees, true
	}
	knows := func(info store.TableInfo) bool { return s.standing.KnowsTable(info, s.referees) }
	return store.TableEditor{Member: s.standing.User, Knows: knows}, nil
}

func (s *Shelf) knows(info store.TableInfo) (bool, error) {
	if !info.Access.RefereesOnly {
		return true, nil
	}
	editor, err := s.Editor()
	return err == nil && editor.Knows(info), err
}

// List gives the server's own tables that the user may know of, by name.
func (s *Shelf) List() (known []store.TableInfo, err error) {
	all, err := s.library.db.Tables(s.ctx, s.standing.Place.Server)
	if err != nil {
		return nil, err
	}
	for _, info := range all {
		knows, err := s.knows(info)
		if err != nil {
			return nil, err
		}
		if knows {
			known = append(known, info)
		}
	}
	return known, nil
}

// Find gives a table that the user has named, or refuses.
func (s *Shelf) Find(name string) (Found, error) {
	found, err := s.lookUp(name)
	if err == nil && found == nil {
		err = store.ErrNotFound
	}
	if err != nil {
		return Found{}, Explain(err, name)
	}
	// Most uses of a table that was named count its chances. Most also find it twice, to ask and to roll.
	budget.Charge(s.ctx, budget.ForCounting(found.oddsWork)/2)
	return *found, nil
}

// Knows reports whether there is a table of this name that the user may know of. It reads none of its rows.
func (s *Shelf) Knows(name string) (bool, error) {
	if LooksBuiltIn(name) || replaceable[names.Key(name)] != nil {
		return true, nil
	}
	info, err := s.library.db.TableInfo(s.ctx, s.standing.Place.Server, name)
	if errors.Is(err, store.ErrNotFound) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	return s.knows(info)
}

// lookUp returns nil for a table that is not there.
func (s *Shelf) lookUp(name string) (found *Found, err error) {
	if !IsBuiltIn(name) {
		found, err = s.lookUpOwn(name)
	}
	if found != nil || err != nil {
		return found, err
	}
	key := names.Key(name)
	if standard := cmp.Or(builtIn[key], replaceable[key]); standard != nil {
		return &Found{Table: standard}, nil
	}
	return nil, nil
}

func (s *Shelf) lookUpOwn(name string) (*Found, error) {
	key := names.StoredKey(name)
	if found, seen := s.found[key]; seen {
		return found, nil
	}
	if absent, err := s.surelyAbsent(names.Key(name)); absent || err != nil {
		return nil, err
	}
	found, err := s.read(name, s.standing.AsOf)
	if errors.Is(err, store.ErrNotFound) { // It may have been replaced between the two reads.
		found, err = s.read(name, time.Now())
	}
	if err != nil {
		return nil, err
	}
	s.found[key] = found
	return found, nil
}

// surelyAbsent saves a table with thousands of dead links from costing as many queries.
func (s *Shelf) surelyAbsent(key string) (bool, error) {
	const lookUpsBeforeListing = 8
	if s.listed == nil && len(s.found) >= lookUpsBeforeListing {
		known, err := s.List()
		if err != nil {
			return false, err
		}
		s.listed = map[string]bool{}
		for _, info := range known {
			s.listed[names.Key(info.Name)] = true
		}
	}
	return s.listed != nil && !s.listed[key], nil
}

func (s *Shelf) read(name string, asOf time.Time) (*Found, error) {
	info, err := s.library.db.TableInfoAsOf(s.ctx, s.standing.Place.Server, name, asOf)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	if knows, err := s.knows(info); !knows {
		return nil, err
	}
	rows, err := s.library.read(s.ctx, info)
	if err != nil {
		return nil, err
	}
	found := &Found{Table: &rows.Table, Info: info, oddsWork: rows.oddsWork}
	if found.Secret() {
		found.Secrecy = roll.PrivateTable
		if s.standing.RefereesKnowTable(info, s.referees) {
			found.Secrecy = roll.RefereesTable
		}
	}
	return found, nil
}

// TextRead is how many bytes of a server's own tables have been looked up so far.
func (s *Shelf) TextRead() (size int) {
	for _, found := range s.found {
		if found != nil {
			size += found.Info.TextSize
		}
	}
	return size
}

// Table finds a table that a spec names, or refuses.
func (s *Shelf) Table(name string) (*table.Table, error) {
	found, err := s.Find(name)
	return found.Table, err
}

// Reaction finds a table as /react reads it, or refuses.
func (s *Shelf) Reaction(name string) (table.Reaction, error) {
	found, err := s.Find(name)
	if err != nil {
		return table.Reaction{}, err
	}
	return found.Reaction()
}

// Linked finds the table that a link rolls on. It returns nil if there is none.
func (s *Shelf) Linked(link table.Link) (*table.Table, error) {
	found, err := s.lookUp(link.FullName())
	if found == nil && err == nil && link.Block != "" {
		// The first table of a file has the file's name alone.
		found, err = s.lookUp(link.Name)
		if found != nil && names.Key(found.BlockID) != names.Key(link.Block) {
			found = nil
		}
	}
	if found == nil {
		return nil, err
	}
	if s.Reach == OnlyOpen && found.Secret() || s.Reach == KnownToReferees && found.Secrecy == roll.PrivateTable {
		s.Withheld = true
		return nil, nil
	}
	return found.Table, nil
}

// Missing lists the names that some tables link to, and that are not loaded.
func (s *Shelf) Missing(tables []table.Table) (missing []string, err error) {
	seen := map[string]bool{}
	for _, own := range tables {
		seen[names.Key(own.Name)] = true
	}
	for _, from := range tables {
		for _, link := range from.Links() {
			key := names.Key(link.FullName())
			if seen[key] {
				continue
			}
			seen[key] = true
			linked, err := s.Linked(link)
			if err != nil {
				return nil, err
			}
			if linked == nil {
				missing = append(missing, link.FullName())
			}
		}
	}
	return missing, nil
}
