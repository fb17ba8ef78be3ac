package commands

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"strconv"
	"strings"

	"wingit/internal/access"
	"wingit/internal/chat"
	"wingit/internal/store"
	"wingit/internal/tablefile"
	"wingit/internal/tables"
	"wingit/rules"
)

// tableToLoad is a table's name and dice. The dice are zero if none were given.
type tableToLoad struct {
	Count, Sides int
	Name         string
}

const tableForm chat.Action[tableToLoad] = "table"

func (a *app) tableSetCommand(name chat.Option) chat.Command {
	return chat.Command{
		Name: "set", Summary: "Load a table from a file, or paste it into a form (referees)",
		Examples: []string{"/table set name:goblins dice:2d6"},
		Options: []chat.Option{
			name,
			{Name: "file", Summary: "A CSV or text file; leave out to paste", Kind: chat.FileOption},
			{Name: "dice", Summary: "Plain dice such as 2d6 or d100; 3d6 by default", Max: 20},
		},
		Run:     chat.WithOptions(a.setTable),
		Actions: []chat.ActionHandler{tableForm.HandledBy(a.pasteTable)},
	}
}

type tableSetOptions struct {
	nameOption
	File chat.Upload `option:"file"`
	Dice string      `option:"dice"`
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

// mayLoad is asked before the form opens, so that nobody pastes in vain, and again after it.
func (a *app) mayLoad(ctx context.Context, standing *access.Standing, name string) error {
	if !standing.User.ManagesServer {
		if err := standing.Require(access.ToLoadTables); err != nil {
			return err
		}
	}
	old, err := a.store.Table(ctx, standing.Place.Server, name)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return refuseBuiltIn(name)
	case err == nil && !old.MayChange(standing.User):
		return tables.Explain(store.ErrNotYours, name)
	default:
		return err
	}
}

func (a *app) setTable(ctx context.Context, r *chat.Request, options tableSetOptions) (chat.Reply, error) {
	if err := a.mayLoad(ctx, access.From(ctx), options.Name); err != nil {
		return chat.Reply{}, err
	}
	count, sides, err := readTableDice(options.Dice)
	if err != nil {
		return chat.Reply{}, err
	}
	table := tableToLoad{count, sides, options.Name}
	if options.File == nil {
		return chat.Reply{Form: &chat.Form{
			Title: "Paste the table", Action: tableForm.ID(table),
			Fields: []chat.Field{{Name: "rows", Label: "One row a line: range, then label", Hint: "3-5 Hostile\n6-12 Wary\n13+ Friendly", Long: true}},
		}}, nil
	}
	data, err := options.File(ctx, tablefile.MaxBytes)
	if err != nil {
		return chat.Reply{}, err
	}
	return a.loadTable(ctx, r, table, data)
}

type tableFields struct {
	Rows string `option:"rows"`
}

// pasteTable hands a refused paste back, since the form does not keep it.
func (a *app) pasteTable(ctx context.Context, r *chat.Request, table tableToLoad) (reply chat.Reply, err error) {
	pasted := []byte(chat.Decode[tableFields](r).Rows)
	err = a.mayLoad(ctx, access.From(ctx), table.Name)
	if err == nil {
		reply, err = a.loadTable(ctx, r, table, pasted)
	}
	if refusal, ok := errors.AsType[*chat.Refusal](err); ok && len(pasted) > 0 {
		return chat.Send(chat.Message{
			Body: refusal.Text + "\nNothing was changed. Your text is attached.", Tone: chat.Problem, File: &chat.File{Name: "pasted.txt", Data: pasted},
		}), nil
	}
	return reply, err
}

func (a *app) loadTable(ctx context.Context, r *chat.Request, asked tableToLoad, data []byte) (chat.Reply, error) {
	dice := tablefile.Dice{Count: asked.Count, Sides: asked.Sides}
	if asked.Count == 0 {
		dice = tablefile.Dice{Count: 3, Sides: 6, Assumed: true}
	}
	bands, err := tablefile.Read(data, dice)
	if err != nil {
		return chat.Reply{}, err
	}
	table := rules.Table{Name: asked.Name, Count: dice.Count, Sides: dice.Sides, Bands: bands}
	if err := a.store.Apply(ctx, r.ID, store.SaveTable{Server: r.Place.Server, Table: table, By: r.User}); err != nil {
		return chat.Reply{}, tables.Explain(err, table.Name)
	}
	return tableMessage(table, "Saved. Name it as the `table` of `/react` or `/settings set`."), nil
}
