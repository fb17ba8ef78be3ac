package commands

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"wingit/internal/chat"
	"wingit/internal/store"
	"wingit/internal/tablefile"
	"wingit/rules"
)

const tableForm chat.ActionName = "table" // dice count, sides (0 and 0 if not given); name

func (a *app) tableCommand() chat.Command {
	name := chat.Option{Name: "name", Summary: "The table's name", Required: true, Max: maxName, Suggest: a.suggestTables(nil)}
	anyName := a.tableOption("name")
	anyName.Required = true
	return chat.Command{
		Name:    "table",
		Summary: "This server's own reaction tables",
		Guide: "A row is a range, a label, and optionally `yes` or `no` for trying again: `3-5 Hostile no`. " +
			"Ranges can be `3-5`, `3 to 5`, `12`, `17+` or `4 or less`. CSV, cells copied from a spreadsheet and Markdown tables all work. " +
			"The rows must cover every total of the dice once. Level terms apply to 3d6 tables only.",
		Subcommands: []chat.Command{
			{Name: "set", Summary: "Load a table from a file, or paste it into a form (referees)", Run: a.seated(a.setTable),
				Options: []chat.Option{
					name,
					{Name: "file", Summary: "A CSV or text file; leave out to paste", Kind: chat.FileOption},
					{Name: "dice", Summary: "Plain dice such as 2d6 or d100; 3d6 by default", Max: 20},
				},
				Actions:  map[chat.ActionName]chat.Handler{tableForm: a.seated(a.pasteTable)},
				Examples: []string{"/table set name:goblins dice:2d6"}},
			{Name: "show", Summary: "Show a table's bands", Options: []chat.Option{anyName}, Run: a.showTable,
				Examples: []string{"/table show name:reaction"}},
			{Name: "list", Summary: "List the tables", Run: a.listTables,
				Examples: []string{"/table list"}},
			{Name: "delete", Summary: "Delete a table that you loaded", Options: []chat.Option{name}, Run: a.deleteTable,
				Examples: []string{"/table delete name:goblins"}},
		},
	}
}

var plainDice = regexp.MustCompile(`^(\d*)d(\d+|%)$`)

func readTableDice(text string) (count, sides int, err error) {
	if text == "" {
		return 0, 0, nil
	}
	if match := plainDice.FindStringSubmatch(strings.ToLower(strings.ReplaceAll(text, " ", ""))); match != nil {
		count, _ = strconv.Atoi(cmp.Or(match[1], "1"))
		sides, _ = strconv.Atoi(strings.Replace(match[2], "%", "100", 1))
	}
	if count < 1 || count > 20 || sides < 2 || sides > 1000 || sides == 66 || sides == 666 {
		return 0, 0, chat.Refuse("`dice` must be plain dice that add up: 1 to 20 of them, with 2 to 1000 sides, and not d66 or d666.")
	}
	return count, sides, nil
}

func reservedName(name string) error {
	if _, reserved := builtInTable(name); reserved {
		return chat.Refuse("“%s” is a built-in table, which can't be replaced or deleted.", name)
	}
	return nil
}

// mayLoad is asked before the form opens, so that nobody pastes in vain, and again after it.
func (a *app) mayLoad(ctx context.Context, s *seat, name string) error {
	if !s.User.ManagesServer {
		if err := s.mustBeReferee("load a table"); err != nil {
			return err
		}
	}
	switch old, err := a.store.Table(ctx, s.Place.Server, name); {
	case errors.Is(err, store.ErrNotFound):
		return reservedName(name)
	case err == nil && !old.MayChange(s.User):
		return tableError(store.ErrNotYours, name)
	default:
		return err
	}
}

func (a *app) setTable(ctx context.Context, s *seat) (chat.Reply, error) {
	name := s.Text("name")
	if err := a.mayLoad(ctx, s, name); err != nil {
		return chat.Reply{}, err
	}
	count, sides, err := readTableDice(s.Text("dice"))
	if err != nil {
		return chat.Reply{}, err
	}
	upload := s.Values["file"].File
	if upload == nil {
		return chat.Reply{Form: &chat.Form{
			Title: "Paste the table", Action: tableForm.With(int64(count), int64(sides)).WithText(name),
			Fields: []chat.Field{{Name: "rows", Label: "One row a line: range, then label", Hint: "3-5 Hostile\n6-12 Wary\n13+ Friendly", Long: true}},
		}}, nil
	}
	data, err := upload(ctx, tablefile.MaxBytes)
	if err != nil {
		return chat.Reply{}, err
	}
	return a.loadTable(ctx, s, rules.Table{Name: name, Count: count, Sides: sides}, data)
}

// pasteTable hands a refused paste back, since the form does not keep it.
func (a *app) pasteTable(ctx context.Context, s *seat) (reply chat.Reply, err error) {
	table := rules.Table{Name: s.Action.Text(), Count: int(s.Action.Number(0)), Sides: int(s.Action.Number(1))}
	pasted := []byte(s.Text("rows"))
	if err = a.mayLoad(ctx, s, table.Name); err == nil {
		reply, err = a.loadTable(ctx, s, table, pasted)
	}
	if refusal, ok := errors.AsType[*chat.Refusal](err); ok && len(pasted) > 0 {
		return chat.Send(chat.Message{
			Body: refusal.Text + "\nNothing was changed. Your text is attached.", Tone: chat.Problem, File: &chat.File{Name: "pasted.txt", Data: pasted},
		}), nil
	}
	return reply, err
}

func (a *app) loadTable(ctx context.Context, s *seat, table rules.Table, data []byte) (reply chat.Reply, err error) {
	assumed := table.Count == 0
	if assumed {
		table.Count, table.Sides = 3, 6
	}
	if table.Bands, err = tablefile.Read(data, tablefile.Dice{Count: table.Count, Sides: table.Sides, Assumed: assumed}); err != nil {
		return reply, err
	}
	return tableMessage(table, "Saved. Name it as the `table` of `/react` or `/settings set`."), tableError(a.store.SaveTable(ctx, s.Place.Server, table, s.User), table.Name)
}

// tableMessage attaches the whole table, in a form that loads again, when its labels don't fit.
func tableMessage(table rules.Table, note chat.Markdown) chat.Reply {
	list, shortened := bandList(table, rules.Terms{Step: 3})
	message := chat.Message{Title: chat.Escape(table.Name) + dot + chat.Markdown(table.Dice()), Body: chat.Lines(list, note)}
	if shortened {
		message.File = &chat.File{Name: "table.txt"}
		for i, band := range table.Bands {
			message.File.Data = fmt.Appendf(message.File.Data, "%s | %s | %s\n", bandRange(table, i), strings.ReplaceAll(band.Label, "|", `\|`), band.Retry)
		}
	}
	return chat.Send(message)
}

func (a *app) showTable(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	table, err := a.findTable(ctx, r.Place, r.Text("name"))
	if err != nil {
		return chat.Reply{}, err
	}
	note := chat.Markdown("Chances are at +0; “again” may be tried again.")
	if _, builtIn := builtInTable(table.Name); builtIn && table.UsesLevel() {
		note += " These bands are Wing It's own, not the book's."
	}
	return tableMessage(table, note), nil
}

func (a *app) listTables(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	names, err := a.store.TableNames(ctx, r.Place.Server)
	var own chat.Markdown
	for _, name := range names {
		own = chat.Join(", ", own, chat.Clip(chat.Escape(name), 70))
	}
	return chat.Send(chat.Message{Title: "Tables", Body: chat.Format("Built in: %s\nThis server's: %s",
		strings.Join(builtInTableNames(), ", "), cmp.Or(own, "none yet. A referee loads one with `/table set`."))}), err
}

func (a *app) deleteTable(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	name := r.Text("name")
	if err := reservedName(name); err != nil {
		return chat.Reply{}, err
	}
	return chat.Send(chat.Message{Body: chat.Format("Deleted the table “%s”.", name)}), tableError(a.store.DeleteTable(ctx, r.Place.Server, name, r.User), name)
}
