package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"wingit/internal/chat"
	"wingit/internal/names"
	"wingit/internal/roll"
	"wingit/internal/table"
	"wingit/rules"
)

// TableInfo is a server's own table, without its rows.
type TableInfo struct {
	Server chat.ServerID
	Name   string
	Author chat.UserID // 0 once forgotten

	// Load is the interaction that loaded the table, or 0 in format 1. It changes whenever the rows do.
	Load     chat.InteractionID
	TextSize int
	Access   TableAccess
}

// TableAccess is who may know of a table. The zero value is everyone.
type TableAccess struct {
	RefereesOnly bool

	// These say whose referees know it, and where they came from when it was loaded.
	Channel, Parent chat.ChannelID
	Tier            roll.Tier
}

// MayChange reports whether a member who knows of the table can replace or delete it.
func (t TableInfo) MayChange(member chat.Member) bool {
	return member.ID == t.Author || member.ManagesServer
}

// A table has no details if a process of an earlier release saved it during an upgrade.
const (
	tablesWithDetails = ` FROM own_tables LEFT JOIN table_details USING (server_id, name_key) `
	selectTableInfo   = `SELECT server_id, name, user_id, COALESCE(load_id, 0), COALESCE(text_size, 0), COALESCE(referees_only, FALSE),
		COALESCE(channel_id, 0), COALESCE(parent_id, 0), COALESCE(tier, 0)` + tablesWithDetails
)

func scanTableInfo(rows *sql.Rows) (t TableInfo, err error) {
	err = rows.Scan(&t.Server, &t.Name, &t.Author, &t.Load, &t.TextSize, &t.Access.RefereesOnly, &t.Access.Channel, &t.Access.Parent, &t.Access.Tier)
	return t, err
}

// Tables lists a server's tables by name, whoever may know of them.
func (s *Store) Tables(ctx context.Context, server chat.ServerID) ([]TableInfo, error) {
	return listTables(ctx, s.db, server)
}

func listTables(ctx context.Context, db runner, server chat.ServerID) ([]TableInfo, error) {
	found, err := all(ctx, db, scanTableInfo, selectTableInfo+`WHERE server_id = $1 ORDER BY name_key`, server)
	return found, while("listing tables", err)
}

// tableName is a table as it was asked for.
type tableName struct {
	server chat.ServerID
	name   string
}

// rows counts a table twice, because it takes about twice the memory of a setting.
func (TableInfo) rows() int { return 2 }

// TableInfo finds a table by name, or fails with ErrNotFound.
func (s *Store) TableInfo(ctx context.Context, server chat.ServerID, name string) (TableInfo, error) {
	return findTable(ctx, briefReads{s.db}, server, name)
}

// TableInfoAsOf is TableInfo for a roll. Like Setup, it may miss a change that was made elsewhere after asOf.
func (s *Store) TableInfoAsOf(ctx context.Context, server chat.ServerID, name string, asOf time.Time) (TableInfo, error) {
	const longestKept = 200 // A link can pad a name with any number of invisible characters.
	if len(name) > longestKept {
		return s.TableInfo(ctx, server, name)
	}
	key := tableName{server, strings.Clone(name)} // The name may be part of a long text, which the cache must not hold on to.
	return s.tables.get(ctx, s, key, asOf, func(db runner) (TableInfo, error) { return findTable(ctx, db, server, name) })
}

func findTable(ctx context.Context, db runner, server chat.ServerID, name string) (TableInfo, error) {
	const byKey = selectTableInfo + `WHERE server_id = $1 AND name_key = $2`
	info, err := one(ctx, db, scanTableInfo, byKey, server, names.StoredKey(name))
	if !errors.Is(err, ErrNotFound) {
		return info, while("finding a table", err)
	}
	key, err := tableKey(ctx, db, server, name)
	if err != nil {
		return TableInfo{}, err
	}
	info, err = one(ctx, db, scanTableInfo, byKey, server, key)
	return info, while("finding a table", err)
}

// Table reads a table's rows. It fails with ErrNotFound if the table has been
// replaced since info was read, because the new one may be for other eyes.
func (s *Store) Table(ctx context.Context, info TableInfo) (table.Table, error) {
	content, err := one(ctx, s.db, scanValue[[]byte], `SELECT content`+tablesWithDetails+
		`WHERE server_id = $1 AND name_key = $2 AND COALESCE(load_id, 0) = $3`, info.Server, names.StoredKey(info.Name), info.Load)
	if err != nil {
		return table.Table{}, while("reading a table", err)
	}
	found, err := decodeTable(content)
	return found, while("decoding a table", err)
}

// decodeTable reads today's format, or the reaction table that format 1 stored.
func decodeTable(content []byte) (found table.Table, err error) {
	if err := json.Unmarshal(content, &found); err != nil || len(found.Rows) > 0 {
		return found, err
	}
	var reaction rules.Table
	err = json.Unmarshal(content, &reaction)
	return table.FromReaction(reaction), err
}
