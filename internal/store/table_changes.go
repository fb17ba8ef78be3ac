package store

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"wingit/internal/chat"
	"wingit/internal/names"
	"wingit/internal/table"
)

// One server can keep so many tables, with so many bytes of text in all.
const (
	MaxTables    = 500
	MaxTableText = 16 << 20
)

// ErrTooLarge is the error for tables that would take a server past MaxTableText.
var ErrTooLarge = errors.New("too much text")

// TableInUse is the error for deleting or hiding a table that the settings of these scopes name.
type TableInUse []chat.ChannelID

func (TableInUse) Error() string { return "the table is in use" }

// TableEditor is a member who is about to change tables.
type TableEditor struct {
	chat.Member

	// Knows reports whether they may know of a table. It must not use the store.
	Knows func(TableInfo) bool
}

// MayChange fails with ErrNotFound for a table that they may not know of, and with ErrNotYours.
func (e TableEditor) MayChange(info TableInfo) error {
	switch {
	case !e.Knows(info):
		return ErrNotFound
	case !info.MayChange(e.Member):
		return ErrNotYours
	}
	return nil
}

// SaveTables is the change that adds the tables of one file, or replaces them
// and keeps their authors. It fails with ErrTaken if a name belongs to a table
// that the editor may not know of, and with ErrNotYours, ErrFull, ErrTooLarge or TableInUse.
type SaveTables struct {
	Server chat.ServerID
	Load   chat.InteractionID
	Tables []table.Table
	By     TableEditor
	Access TableAccess

	// KeepSecret gives the tables the access of any table for referees that they replace, in place of Access.
	KeepSecret bool
}

func (c SaveTables) lock() int64 { return int64(c.Server) }

func (c SaveTables) apply(ctx context.Context, tx runner) error {
	existing, err := listTables(ctx, tx, c.Server)
	if err != nil {
		return err
	}
	c.Tables = spelledAs(existing, c.Tables)
	replaced, kept, err := c.checkRoomAndRights(existing)
	if err != nil {
		return err
	}
	access := c.Access
	for _, old := range replaced {
		if c.KeepSecret && old.Access.RefereesOnly {
			access = old.Access
		}
	}
	for _, saved := range c.Tables {
		if err := c.save(ctx, tx, saved, access); err != nil {
			return err
		}
	}
	// A table that the file no longer has is kept, but must not stay open when the rest becomes secret.
	for _, leftOver := range kept {
		if access.RefereesOnly && !leftOver.Access.RefereesOnly && slices.ContainsFunc(replaced, leftOver.CameWith) {
			leftOver.Access = access
			if err := saveDetails(ctx, tx, leftOver); err != nil {
				return err
			}
		}
	}
	return nil
}

// spelledAs gives a table the name of an existing one that only looks the same,
// so that it replaces that one under the key that the settings know.
func spelledAs(existing []TableInfo, tables []table.Table) []table.Table {
	stored, lookalikes := map[string]bool{}, map[string]string{}
	for _, old := range slices.Backward(existing) {
		stored[names.StoredKey(old.Name)] = true
		lookalikes[names.Key(old.Name)] = old.Name
	}
	tables = slices.Clone(tables)
	for i, saved := range tables {
		if !stored[names.StoredKey(saved.Name)] {
			tables[i].Name = cmp.Or(lookalikes[names.Key(saved.Name)], saved.Name)
		}
	}
	return tables
}

func (c SaveTables) save(ctx context.Context, tx runner, saved table.Table, access TableAccess) error {
	info := TableInfo{Server: c.Server, Name: saved.Name, Load: c.Load, TextSize: saved.TextSize(), Access: access}
	if saved.TestsEachRow() { // It gives no reaction, so it can't be a channel's table for /react.
		if err := checkUnused(ctx, tx, info); err != nil {
			return err
		}
	}
	_, err := tx.exec(ctx, `INSERT INTO own_tables (server_id, name_key, name, user_id, content) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (server_id, name_key) DO UPDATE SET name = excluded.name, content = excluded.content`,
		c.Server, names.StoredKey(saved.Name), saved.Name, c.By.ID, asJSON(&saved))
	if err != nil {
		return err
	}
	return saveDetails(ctx, tx, info)
}

// checkRoomAndRights also sorts the server's tables into those that the change replaces and the rest.
func (c SaveTables) checkRoomAndRights(existing []TableInfo) (replaced, kept []TableInfo, err error) {
	saved, size := map[string]bool{}, 0
	for _, table := range c.Tables {
		saved[names.StoredKey(table.Name)] = true
		size += table.TextSize()
	}
	for _, old := range existing {
		switch {
		case !saved[names.StoredKey(old.Name)]:
			kept, size = append(kept, old), size+old.TextSize
		case !c.By.Knows(old):
			return nil, nil, ErrTaken
		case !old.MayChange(c.By.Member):
			return nil, nil, ErrNotYours
		default:
			replaced = append(replaced, old)
		}
	}
	switch {
	case len(kept)+len(c.Tables) > MaxTables:
		return nil, nil, ErrFull
	case size > MaxTableText:
		return nil, nil, ErrTooLarge
	}
	return replaced, kept, nil
}

// saveDetails fails with TableInUse if it would hide a table that a channel's /react depends on.
func saveDetails(ctx context.Context, tx runner, info TableInfo) error {
	access := info.Access
	if access.RefereesOnly {
		if err := checkUnused(ctx, tx, info); err != nil {
			return err
		}
	}
	_, err := tx.exec(ctx, `INSERT INTO table_details (server_id, name_key, load_id, text_size, referees_only, channel_id, parent_id, tier)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT (server_id, name_key) DO UPDATE SET load_id = excluded.load_id, text_size = excluded.text_size,
		referees_only = excluded.referees_only, channel_id = excluded.channel_id, parent_id = excluded.parent_id, tier = excluded.tier`,
		info.Server, names.StoredKey(info.Name), info.Load, info.TextSize, access.RefereesOnly, access.Channel, access.Parent, access.Tier)
	return err
}

func checkUnused(ctx context.Context, tx runner, info TableInfo) error {
	scopes, err := all(ctx, tx, scanValue[chat.ChannelID],
		`SELECT scope_id FROM settings WHERE server_id = $1 AND name = $2 AND value = $3 ORDER BY scope_id`, info.Server, TableSetting, names.StoredKey(info.Name))
	if err == nil && len(scopes) > 0 {
		return TableInUse(scopes)
	}
	return err
}

// SetTableAccess is the change that says who may know of a table, and of the
// others that came in its file. It fails with ErrNotFound, ErrNotYours or TableInUse.
type SetTableAccess struct {
	Server chat.ServerID
	Name   string
	By     TableEditor
	Access TableAccess
}

func (c SetTableAccess) lock() int64 { return int64(c.Server) }

func (c SetTableAccess) apply(ctx context.Context, tx runner) error {
	named, err := findTable(ctx, tx, c.Server, c.Name)
	if err != nil {
		return err
	}
	existing, err := listTables(ctx, tx, c.Server)
	if err != nil {
		return err
	}
	for _, info := range existing {
		if !info.CameWith(named) {
			continue
		}
		if err := c.By.MayChange(info); err != nil {
			return err
		}
		info.Access = c.Access
		if err := saveDetails(ctx, tx, info); err != nil {
			return err
		}
	}
	return nil
}

// CameWith reports whether two tables were loaded from one file. They always have the same access.
func (t TableInfo) CameWith(other TableInfo) bool {
	return t.Name == other.Name || t.Load != 0 && t.Load == other.Load
}

// DeleteTable is the change that deletes a table. It fails with ErrNotFound, ErrNotYours or TableInUse.
type DeleteTable struct {
	Server chat.ServerID
	Name   string
	By     TableEditor
}

func (c DeleteTable) lock() int64 { return int64(c.Server) }

func (c DeleteTable) apply(ctx context.Context, tx runner) error {
	info, err := findTable(ctx, tx, c.Server, c.Name)
	if err != nil {
		return err
	}
	if err := c.By.MayChange(info); err != nil {
		return err
	}
	if err := checkUnused(ctx, tx, info); err != nil {
		return err
	}
	for _, from := range []string{"table_details", "own_tables"} {
		if _, err := tx.exec(ctx, `DELETE FROM `+from+` WHERE server_id = $1 AND name_key = $2`, c.Server, names.StoredKey(info.Name)); err != nil {
			return err
		}
	}
	return nil
}

// UnsetTable is the change that takes a table out of every channel's settings,
// though not the server's. It checks no rights, so it goes with a DeleteTable.
// It fails with ErrNotFound unless the table is still the one of this Load.
type UnsetTable struct {
	Server chat.ServerID
	Name   string
	Load   chat.InteractionID
}

func (c UnsetTable) lock() int64 { return int64(c.Server) }

func (c UnsetTable) apply(ctx context.Context, tx runner) error {
	info, err := findTable(ctx, tx, c.Server, c.Name)
	if err != nil {
		return err
	}
	if info.Load != c.Load {
		return ErrNotFound
	}
	_, err = tx.exec(ctx, `DELETE FROM settings WHERE server_id = $1 AND scope_id <> $2 AND name = $3 AND value = $4`,
		c.Server, chat.WholeServer, TableSetting, names.StoredKey(info.Name))
	return err
}
