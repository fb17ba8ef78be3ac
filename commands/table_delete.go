package commands

import (
	"context"
	"errors"
	"slices"

	"wingit/internal/access"
	"wingit/internal/chat"
	"wingit/internal/names"
	"wingit/internal/shelf"
	"wingit/internal/store"
)

// loadedTable is a table as one interaction loaded it, so that an old button never deletes a newer one.
type loadedTable struct {
	Load chat.InteractionID
	Name string
}

const deleteAnyway chat.Action[loadedTable] = "table-delete"

func (a *app) tableDeleteCommand(name chat.Option) chat.Command {
	return chat.Command{
		Name: "delete", Summary: "Delete a table that you loaded",
		Examples: []string{"/table delete name:goblins"},
		Options:  []chat.Option{name}, Run: chat.WithOptions(a.deleteTable),
		Actions: []chat.ActionHandler{deleteAnyway.HandledBy(a.deleteTableInUse)},
	}
}

func (a *app) deleteTable(ctx context.Context, r *chat.Request, options nameOption) (chat.Reply, error) {
	if err := refuseBuiltIn(options.Name); err != nil {
		return chat.Reply{}, err
	}
	editor, err := a.tables.Shelf(ctx, access.From(ctx)).Editor()
	if err != nil {
		return chat.Reply{}, err
	}
	err = a.store.Apply(ctx, r.ID, store.DeleteTable{Server: r.Place.Server, Name: options.Name, By: editor})
	scopes, inUse := errors.AsType[store.TableInUse](err)
	if inUse && !slices.Contains(scopes, chat.WholeServer) {
		return a.offerToDeleteAnyway(ctx, r, options.Name, scopes)
	}
	if errors.Is(err, store.ErrNotFound) && slices.Contains(shelf.BuiltInNames(), names.Key(options.Name)) {
		return chat.Reply{}, chat.Refuse("“%s” is a built-in table, which can't be deleted.", options.Name)
	}
	if err != nil {
		return chat.Reply{}, shelf.Explain(err, options.Name)
	}
	return chat.Send(chat.Message{Body: chat.Format("Deleted the table “%s”.", options.Name)}), nil
}

// offerToDeleteAnyway is the way out when a channel has been deleted, since nobody can change its settings then.
func (a *app) offerToDeleteAnyway(ctx context.Context, r *chat.Request, name string, channels store.TableInUse) (chat.Reply, error) {
	info, err := a.store.TableInfo(ctx, r.Place.Server, name)
	if err != nil {
		return chat.Reply{}, shelf.Explain(err, name)
	}
	button := deleteAnyway.Button("Delete anyway", loadedTable{info.Load, info.Name})
	button.Danger = true
	return chat.Send(chat.Message{
		Body: chat.Lines(shelf.InUse(name, channels), "If you can't, as in a channel that is gone, Delete anyway clears that setting too."),
		Tone: chat.Problem, Buttons: []chat.Button{button},
	}), nil
}

func (a *app) deleteTableInUse(ctx context.Context, r *chat.Request, loaded loadedTable) (chat.Reply, error) {
	editor, err := a.tables.Shelf(ctx, access.From(ctx)).Editor()
	if err != nil {
		return chat.Reply{}, err
	}
	err = a.store.Apply(ctx, r.ID,
		store.UnsetTable{Server: r.Place.Server, Name: loaded.Name, Load: loaded.Load},
		store.DeleteTable{Server: r.Place.Server, Name: loaded.Name, By: editor})
	if errors.Is(err, store.ErrNotFound) {
		return chat.Reply{}, chat.Refuse("“%s” has been replaced or deleted since. `/table list` shows the tables.", loaded.Name)
	}
	if err != nil {
		return chat.Reply{}, shelf.Explain(err, loaded.Name)
	}
	body := chat.Format("Deleted the table “%s”. The channels that used it go back to the table that they inherit.", loaded.Name)
	return chat.Send(chat.Message{To: chat.PrivateUpdate, Body: body}), nil
}
