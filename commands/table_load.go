package commands

import (
	"context"
	"errors"
	"slices"
	"strings"

	"wingit/internal/access"
	"wingit/internal/budget"
	"wingit/internal/chat"
	"wingit/internal/render"
	"wingit/internal/shelf"
	"wingit/internal/store"
	"wingit/internal/table"
	"wingit/internal/tableio"
)

// loadTables reads a file, saves all its tables or none, and says what was understood.
func (a *app) loadTables(ctx context.Context, editor store.TableEditor, options tableSetOptions, data []byte) (chat.Reply, error) {
	budget.Charge(ctx, budget.ForStoring(len(data)/2)) // Tables have limits of their own, so they count half.
	file, err := tableio.Read(data, tableio.Options{Name: options.Name, Dice: options.Dice})
	if err != nil {
		return chat.Reply{}, err
	}
	standing := access.From(ctx)
	change := store.SaveTables{
		Server: standing.Place.Server, Load: standing.ID, By: editor,
		Access: standing.TableAccess(options.Access == forReferees), KeepSecret: options.Access == "",
	}
	for _, loaded := range file.Tables {
		change.Tables = append(change.Tables, loaded.Table)
	}
	err = a.store.Apply(ctx, standing.ID, change)
	if len(file.Tables) > 1 && (errors.Is(err, store.ErrTaken) || errors.Is(err, store.ErrNotYours)) {
		return chat.Reply{}, chat.Refuse("The tables in that file would be called “%s” and their headings, and one of those names can't be used. Choose another name.", options.Name)
	}
	if err != nil {
		return chat.Reply{}, shelf.Explain(err, options.Name)
	}
	message, err := a.describeLoad(ctx, standing, file, change.Tables)
	if err != nil {
		return chat.Reply{}, chat.Explain(err, "The table is saved, but I couldn't read it back. `/table show` will.")
	}
	return chat.Send(message), nil
}

func (a *app) describeLoad(ctx context.Context, standing *access.Standing, file tableio.File, saved []table.Table) (chat.Message, error) {
	first := saved[0]
	info, err := a.store.TableInfo(ctx, standing.Place.Server, first.Name)
	if err != nil {
		return chat.Message{}, err
	}
	missing, err := a.tables.Shelf(ctx, standing).Missing(saved)
	if err != nil {
		return chat.Message{}, err
	}
	rows, next, _, err := render.TablePage{MaxRows: 5, MaxEntry: 120, Room: 800}.Rows(first)
	if err != nil {
		return chat.Message{}, err
	}
	budget.Charge(ctx, 2*budget.ForCounting(first.OddsWork()))
	message := chat.Message{Title: chat.Escape(first.Name)}
	if next < len(first.Rows) {
		message.Buttons = append(message.Buttons, tablePage.Button("All rows", tablePosition{0, first.Name}))
	}
	message.Buttons = append(message.Buttons, switchAccessButton(info))

	notes := slices.Concat(file.Tables[0].Notes, file.Skipped, missingNote(missing), otherTables(file.Tables[1:]))
	listed, whole := asManyAsFit(notes, 2800)
	if !whole {
		message.File = &chat.File{Name: "notes.md", Data: []byte(chat.Lines(notes...) + "\n")}
	}
	message.Body = chat.Lines(render.TableSummary(first), rows, listed, "Saved. "+describeAccess(info))
	return message, nil
}

func missingNote(missing []string) []chat.Markdown {
	const maxListed = 30
	if len(missing) == 0 {
		return nil
	}
	list := chat.Clip(chat.Escape(strings.Join(missing[:min(len(missing), maxListed)], ", ")), 1000)
	if len(missing) > maxListed {
		list += chat.Format(" and %d more", len(missing)-maxListed)
	}
	return []chat.Markdown{chat.Format("Not loaded yet, and shown as text until they are: %s.", list)}
}

func otherTables(others []tableio.Loaded) (lines []chat.Markdown) {
	for _, other := range others {
		lines = append(lines, chat.Join(" ", append([]chat.Markdown{chat.Format("Also loaded: %s (%s).", other.Table.Name, render.TableSummary(other.Table))}, other.Notes...)...))
	}
	return lines
}

// asManyAsFit joins lines up to so many characters, and reports whether that was all of them.
func asManyAsFit(lines []chat.Markdown, room int) (text chat.Markdown, whole bool) {
	for _, line := range lines {
		if text.Len()+line.Len() > room {
			return chat.Lines(text, "The file has the rest of these notes."), false
		}
		text = chat.Lines(text, line)
	}
	return text, true
}
