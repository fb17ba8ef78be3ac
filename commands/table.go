package commands

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"wingit/internal/access"
	"wingit/internal/chat"
	"wingit/internal/names"
	"wingit/internal/render"
	"wingit/internal/store"
	"wingit/internal/tables"
	"wingit/rules"
)

func (a *app) tableCommand() chat.Command {
	ownName := chat.Option{Name: "name", Summary: "The table's name", Required: true, Max: names.MaxLength, Suggest: tables.Suggest(a.store, nil)}
	anyName := tables.Option(a.store, "name")
	anyName.Required = true
	return chat.Command{
		Name:    "table",
		Summary: "This server's own reaction tables",
		Sample: chat.Sample{
			Typed: "/table show name:hiring",
			Reply: chat.Lines(
				"**2 or less** Attacks · 2.8%",
				"**3-5** Hostile · 25.0%",
				"**6-8** Uncertain · 44.4% · again",
				"**9-11** Accepts · 25.0%",
				"**12 or more** Eager, loyalty +3 · 2.8%",
				"Chances are at +0; “again” may be tried again."),
		},
		Guide: "Write each row of your own table like `3-5 Hostile no`: the totals, the result, and if you wish `yes` or `no` for trying again. " +
			"The totals can be written `3-5`, `3 to 5`, `12`, `17+` or `4 or less`. CSV files, cells copied from a spreadsheet and Markdown tables all work.\n" +
			"The rows must cover every total of the dice once. Level counts on 3d6 tables only.",
		Subcommands: []chat.Command{a.tableSetCommand(ownName), {
			Name: "show", Summary: "Show a table's bands",
			Examples: []string{"/table show name:reaction"},
			Options:  []chat.Option{anyName}, Run: chat.WithOptions(a.showTable),
		}, {
			Name: "list", Summary: "List the tables",
			Examples: []string{"/table list"},
			Run:      chat.WithoutOptions(a.listTables),
		}, {
			Name: "delete", Summary: "Delete a table that you loaded",
			Examples: []string{"/table delete name:goblins"},
			Options:  []chat.Option{ownName}, Run: chat.WithOptions(a.deleteTable),
		}},
	}
}

// tableMessage attaches the whole table, in a form that loads again, if its labels don't fit.
func tableMessage(table rules.Table, note chat.Markdown) chat.Reply {
	list, shortened := render.Bands(table, rules.Terms{Step: 3})
	message := chat.Message{Title: chat.Escape(table.Name) + render.Dot + chat.Markdown(table.Dice()), Body: chat.Lines(list, note)}
	if shortened {
		message.File = &chat.File{Name: "table.txt"}
		for i, band := range table.Bands {
			message.File.Data = fmt.Appendf(message.File.Data, "%s | %s | %s\n", render.BandRange(table, i), strings.ReplaceAll(band.Label, "|", `\|`), band.Retry)
		}
	}
	return chat.Send(message)
}

func (a *app) showTable(ctx context.Context, _ *chat.Request, options nameOption) (chat.Reply, error) {
	table, err := tables.ShelfOf(ctx, a.store, access.From(ctx)).Reaction(options.Name)
	if err != nil {
		return chat.Reply{}, err
	}
	note := chat.Markdown("Chances are at +0; “again” may be tried again.")
	if _, builtIn := tables.BuiltIn(table.Name); builtIn && table.UsesLevel() {
		note += " These bands are Wing It's own, not the book's."
	}
	return tableMessage(table, note), nil
}

func (a *app) listTables(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	ownNames, err := a.store.TableNames(ctx, r.Place.Server)
	if err != nil {
		return chat.Reply{}, err
	}
	var own chat.Markdown
	for _, name := range ownNames {
		own = chat.Join(", ", own, chat.Clip(chat.Escape(name), 70))
	}
	body := chat.Format("Built in: %s\nThis server's: %s",
		strings.Join(tables.BuiltInNames(), ", "), cmp.Or(own, "none yet. A referee loads one with `/table set`."))
	return chat.Send(chat.Message{Title: "Tables", Body: body}), nil
}

func refuseBuiltIn(name string) error {
	if _, builtIn := tables.BuiltIn(name); builtIn {
		return chat.Refuse("“%s” is a built-in table, which can't be replaced or deleted.", name)
	}
	return nil
}

func (a *app) deleteTable(ctx context.Context, r *chat.Request, options nameOption) (chat.Reply, error) {
	if err := refuseBuiltIn(options.Name); err != nil {
		return chat.Reply{}, err
	}
	if err := a.store.Apply(ctx, r.ID, store.DeleteTable{Server: r.Place.Server, Name: options.Name, By: r.User}); err != nil {
		return chat.Reply{}, tables.Explain(err, options.Name)
	}
	return chat.Send(chat.Message{Body: chat.Format("Deleted the table “%s”.", options.Name)}), nil
}
