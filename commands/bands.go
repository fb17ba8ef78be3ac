package commands

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"wingit/internal/chat"
	"wingit/internal/store"
	"wingit/rules"
)

func builtInTable(name string) (rules.Table, bool) {
	key := store.Key(name)
	for _, table := range rules.BuiltInTables() {
		if table.Name == key {
			return table, true
		}
	}
	return rules.Table{}, false
}

func builtInTableNames() (names []string) {
	for _, table := range rules.BuiltInTables() {
		names = append(names, table.Name)
	}
	return names
}

// findTable finds a built-in table or one of the server's own.
func (a *app) findTable(ctx context.Context, place chat.Place, name string) (rules.Table, error) {
	if table, ok := builtInTable(name); ok {
		return table, nil
	}
	own, err := a.store.Table(ctx, place.Server, name)
	return own.Table, tableError(err, name)
}

// tableError puts the store's errors about a table into words.
func tableError(err error, name string) error {
	if scopes, inUse := errors.AsType[store.TableInUse](err); inUse {
		var where chat.Markdown
		for _, scope := range scopes[:min(len(scopes), 20)] {
			where = chat.Join(", ", where, scopeName(scope))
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

func (a *app) tableOption(name string) chat.Option {
	return chat.Option{Name: name, Summary: "reaction, task, hiring, monster, or one of this server's own", Max: maxName, Suggest: a.suggestTables(builtInTableNames())}
}

func (a *app) suggestTables(first []string) func(context.Context, *chat.Request, string) ([]chat.Choice, error) {
	return func(ctx context.Context, r *chat.Request, typed string) ([]chat.Choice, error) {
		own, err := a.store.TableNames(ctx, r.Place.Server)
		return append(matching(first, typed), matching(own, typed)...), err
	}
}

// bandRange is spelt so that a table file can use it too.
func bandRange(table rules.Table, band int) string {
	switch low, high := table.Limits(band); {
	case len(table.Bands) == 1:
		return fmt.Sprintf("%d-%d", table.Count, table.Count*table.Sides)
	case band == 0:
		return fmt.Sprint(high, " or less")
	case band == len(table.Bands)-1:
		return fmt.Sprint(low, " or more")
	case low == high:
		return strconv.Itoa(low)
	case low < 0:
		return fmt.Sprint(low, " to ", high)
	default:
		return fmt.Sprintf("%d-%d", low, high)
	}
}

// bandList gives each band a line, shortening labels if it must to fit a message.
func bandList(table rules.Table, terms rules.Terms) (list chat.Markdown, shortened bool) {
	const room = 3700
	chances := table.Chances(terms)
	for labelRoom := 512; ; labelRoom /= 2 {
		list, shortened = "", false
		for i, band := range table.Bands {
			label := chat.Escape(band.Label)
			shortened = shortened || label.Len() > labelRoom
			line := chat.Format("**%s** %s · %s", chat.Markdown(bandRange(table, i)), chat.Clip(label, labelRoom), chances[i])
			if low, high := table.Limits(i); table.MayRetry(low) {
				line += dot + "again"
			} else if table.MayRetry(high) {
				line += dot + "again on 7+"
			}
			list = chat.Lines(list, line)
		}
		if list.Len() <= room || labelRoom == 2 {
			return list, shortened
		}
	}
}
