package store

import (
	"context"

	"wingit/internal/chat"
	"wingit/internal/sheet"
)

// storedTable says how one table of the schema takes part in work that must
// reach all of them. A test compares the registry with the database's own
// catalogue, so a new table can't be left out.
//
// Each statement is repeated until it changes nothing. One that could touch
// many rows limits itself to a batch, so that rolls get through in between.
type storedTable struct {
	name string

	// erase deletes the rows of the server $1.
	erase string

	// forget takes the user $1 out of the table.
	forget []string

	// export adds a user's rows to their belongings.
	export func(ctx context.Context, db runner, user chat.UserID, into *Belongings) error

	// exempt says why a table with a user's ID in it lacks forget or export.
	exempt string
}

// registry lists every table. They are worked through in this order, so a
// table comes before any other that its statements consult.
var registry = []storedTable{
	{
		name:  "rolls",
		erase: `DELETE FROM rolls WHERE id IN (SELECT id FROM rolls WHERE server_id = $1 LIMIT 500)`,
		forget: []string{
			`UPDATE rolls SET user_id = 0, owner_id = 0, user_name = '', character_name = '', label = '', spec = '',
				turn = CASE WHEN turn = '' THEN '' ELSE CAST(id AS TEXT) END
				WHERE id IN (SELECT id FROM rolls WHERE user_id = $1 LIMIT 500)`,
			`UPDATE rolls SET owner_id = 0, character_name = '', label = '', spec = ''
				WHERE id IN (SELECT id FROM rolls WHERE owner_id = $1 AND owner_id <> 0 LIMIT 500)`,
			`UPDATE rolls SET label = '' WHERE label <> '' AND parent_id <> 0 AND parent_id IN (SELECT id FROM calls WHERE user_id = $1)`,
		},
		exempt: "There are too many to hold at once, so UserRolls streams them.",
	},
	{
		name:   "calls",
		erase:  `DELETE FROM calls WHERE server_id = $1`,
		forget: []string{`UPDATE calls SET user_id = 0, user_name = '', label = '' WHERE user_id = $1`},
		export: func(ctx context.Context, db runner, user chat.UserID, into *Belongings) (err error) {
			into.Calls, err = all(ctx, db, scanCall, `SELECT `+callColumns+` FROM calls WHERE user_id = $1 ORDER BY id`, user)
			return err
		},
	},
	{
		name:   "characters_in_use",
		erase:  `DELETE FROM characters_in_use WHERE server_id = $1`,
		forget: []string{`DELETE FROM characters_in_use WHERE user_id = $1`},
		exempt: "It only points at characters, which are exported.",
	},
	{
		name:   "characters",
		erase:  `DELETE FROM characters WHERE server_id = $1`,
		forget: []string{`DELETE FROM characters WHERE user_id = $1`},
		export: func(ctx context.Context, db runner, user chat.UserID, into *Belongings) (err error) {
			into.Characters, err = all(ctx, db, scanOnServer[sheet.Character], `SELECT server_id, sheet FROM characters WHERE user_id = $1 ORDER BY server_id, name_key`, user)
			return err
		},
	},
	{
		name:  "settings",
		erase: `DELETE FROM settings WHERE server_id = $1`,
	},
	{
		name:   "own_tables",
		erase:  `DELETE FROM own_tables WHERE server_id = $1 AND name_key IN (SELECT name_key FROM own_tables WHERE server_id = $1 LIMIT 4)`,
		forget: []string{`UPDATE own_tables SET user_id = 0 WHERE user_id = $1`},
		export: func(ctx context.Context, db runner, user chat.UserID, into *Belongings) (err error) {
			into.Tables, err = all(ctx, db, scanTableInfo, selectTableInfo+`WHERE user_id = $1 ORDER BY server_id, name_key`, user)
			return err
		},
	},
	{
		name:  "table_details",
		erase: `DELETE FROM table_details WHERE server_id = $1`,
	},
	{
		name:   "seat_offers",
		erase:  `DELETE FROM seat_offers WHERE server_id = $1`,
		forget: []string{`DELETE FROM seat_offers WHERE user_id = $1`},
		exempt: "An offer holds nothing but the right to press one button.",
	},
	{
		name:  "referees",
		erase: `DELETE FROM referees WHERE server_id = $1`,
		export: func(ctx context.Context, db runner, user chat.UserID, into *Belongings) (err error) {
			into.RefereeOf, err = all(ctx, db, scanOnServer[chat.ChannelID], `SELECT server_id, CAST(scope_id AS TEXT) FROM referees WHERE user_id = $1 ORDER BY server_id, scope_id`, user)
			return err
		},
		exempt: "Naming a referee is the server's choice, so being forgotten does not undo it.",
	},
	{name: "receipts"},
}
