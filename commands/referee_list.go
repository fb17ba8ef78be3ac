package commands

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"wingit/internal/access"
	"wingit/internal/chat"
	"wingit/internal/store"
)

type listedReferee struct {
	Scope chat.ChannelID
	User  chat.UserID
	Role  chat.RoleID
}

// listPosition is where a page of a list starts.
type listPosition struct{ Skip int }

const (
	removeRefereeButton chat.Action[listedReferee] = "referee-remove"
	refereePage         chat.Action[listPosition]  = "referee-list"
	refereePageSize                                = 20
)

func (a *app) refereeListCommand() chat.Command {
	return chat.Command{
		Name: "list", Summary: "List the referees here",
		Examples: []string{"/referee list"},
		Run: chat.WithoutOptions(func(ctx context.Context, r *chat.Request) (chat.Reply, error) {
			return listReferees(ctx, r, listPosition{})
		}),
		Actions: []chat.ActionHandler{refereePage.HandledBy(listReferees), removeRefereeButton.HandledBy(a.removeListedReferee)},
	}
}

func listReferees(ctx context.Context, r *chat.Request, from listPosition) (chat.Reply, error) {
	standing := access.From(ctx)
	message := chat.Message{Title: "Referees here"}
	switch {
	case r.Place.Kind == chat.BotDM:
		message.Body = "In a DM with me, you are the referee."
	case r.Place.Kind == chat.GroupDM:
		message.Body = "A group DM has no referee."
	case len(standing.Named) == 0:
		message.Body = "Nobody is named, so members with Manage Channels are the referees. Name one with `/referee add`."
	}
	named := slices.SortedFunc(slices.Values(standing.Named), func(a, b store.Referee) int {
		return cmp.Or(cmp.Compare(b.Scope, a.Scope), cmp.Compare(a.Who.Role, b.Who.Role), cmp.Compare(a.Who.User, b.Who.User))
	})
	if from.Skip < 0 || from.Skip >= len(named) {
		from.Skip = 0
	}
	end := min(from.Skip+refereePageSize, len(named))
	for i := from.Skip; i < end; i++ {
		referee, number := named[i], i+1
		line := chat.Markdown("%d\\. %s, for %s")
		if access.TierOf(referee) > standing.Viewer.Tier {
			line = "%d\\. %s, for %s (but not here, where others are named)"
		}
		message.Body = chat.Lines(message.Body, chat.Format(line, number, referee.Who.Mention(), access.ScopeName(referee.Scope)))
		if standing.RequireToManage(referee.Scope) == nil {
			listed := listedReferee{referee.Scope, referee.Who.User, referee.Who.Role}
			message.Buttons = append(message.Buttons, removeRefereeButton.Button(fmt.Sprint("Remove ", number), listed))
		}
	}
	if end < len(named) {
		message.Buttons = append(message.Buttons, refereePage.Button("More", listPosition{end}))
	}
	return chat.Send(message), nil
}

func (a *app) removeListedReferee(ctx context.Context, _ *chat.Request, listed listedReferee) (chat.Reply, error) {
	if err := access.From(ctx).RequireToManage(listed.Scope); err != nil {
		return chat.Reply{}, err
	}
	referee := store.Referee{Scope: listed.Scope, Who: chat.Who{User: listed.User, Role: listed.Role}}
	return a.changeReferee(ctx, store.ChangeReferee{Referee: referee, Remove: true})
}
