package commands

import (
	"context"
	"slices"

	"wingit/internal/access"
	"wingit/internal/chat"
	"wingit/internal/shelf"
	"wingit/internal/store"
)

// tableAccess is the value of the access option.
type tableAccess string

const (
	forEveryone tableAccess = "everyone"
	forReferees tableAccess = "referees"
)

func accessOf(info store.TableInfo) tableAccess {
	if info.Access.RefereesOnly {
		return forReferees
	}
	return forEveryone
}

func describeAccess(info store.TableInfo) chat.Markdown {
	if info.Access.RefereesOnly {
		return chat.Format("Only its author and the referees of %s know of it.", info.Access.Channel.Mention())
	}
	return "Everyone on this server can read it."
}

type namedTable struct{ Name string }

// Each button says what it makes the table, so pressing a stale one twice does no harm.
const (
	hideTable  chat.Action[namedTable] = "table-referees"
	shareTable chat.Action[namedTable] = "table-everyone"
)

func switchAccessButton(info store.TableInfo) chat.Button {
	if info.Access.RefereesOnly {
		return shareTable.Button("Open to everyone", namedTable{info.Name})
	}
	return hideTable.Button("Referees only", namedTable{info.Name})
}

func (a *app) accessActions() []chat.ActionHandler {
	switchTo := func(to tableAccess) func(context.Context, *chat.Request, namedTable) (chat.Reply, error) {
		return func(ctx context.Context, _ *chat.Request, named namedTable) (chat.Reply, error) {
			return a.switchAccess(ctx, named.Name, to)
		}
	}
	return []chat.ActionHandler{hideTable.HandledBy(switchTo(forReferees)), shareTable.HandledBy(switchTo(forEveryone))}
}

func (a *app) switchAccess(ctx context.Context, name string, to tableAccess) (chat.Reply, error) {
	standing := access.From(ctx)
	editor, err := a.tables.Shelf(ctx, standing).Editor()
	if err != nil {
		return chat.Reply{}, err
	}
	info, err := a.store.TableInfo(ctx, standing.Place.Server, name)
	if err == nil {
		info.Access = standing.TableAccess(to == forReferees)
		err = a.store.Apply(ctx, standing.ID, store.SetTableAccess{Server: info.Server, Name: name, By: editor, Access: info.Access})
	}
	if err != nil {
		return chat.Reply{}, shelf.Explain(err, name)
	}
	all, err := a.store.Tables(ctx, info.Server)
	if err != nil {
		return chat.Reply{}, err
	}
	body := describeAccess(info)
	if len(slices.DeleteFunc(all, func(other store.TableInfo) bool { return !other.CameWith(info) })) > 1 {
		body += " The same goes for the other tables of its file."
	}
	return chat.Send(chat.Message{Title: chat.Escape(info.Name), Body: body, Buttons: []chat.Button{switchAccessButton(info)}}), nil
}
