package commands

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"wingit/internal/chat"
	"wingit/internal/store"
)

const (
	addMeAction    chat.ActionName = "referee-me"     // scope, user
	unseatAction   chat.ActionName = "referee-remove" // scope, user, role
	refereesAction chat.ActionName = "referee-list"   // how many to skip
)

func (a *app) refereeCommand() chat.Command {
	options := []chat.Option{{Name: "who", Summary: "A user or a role", Kind: chat.WhoOption, Required: true}, scopeOption()}
	return chat.Command{
		Name:    "referee",
		Summary: "Name who sees hidden rolls",
		Guide: "A channel's referees are those named for it (in a thread, for its parent too); if there are none, those named for the server; " +
			"if there are none, members with Manage Channels. Once a referee is named, being an administrator shows nobody a hidden roll.",
		Subcommands: []chat.Command{
			{Name: "add", Summary: "Name a referee", Options: options, Run: a.seated(a.refereeByOption(false)),
				Actions:  map[chat.ActionName]chat.Handler{addMeAction: a.seated(a.addMe)},
				Examples: []string{"/referee add who:@Ann"}},
			{Name: "remove", Summary: "Remove a referee", Options: options, Run: a.seated(a.refereeByOption(true)),
				Examples: []string{"/referee remove who:@Ann scope:server"}},
			{Name: "list", Summary: "List the referees here", Run: a.seated(a.listReferees),
				Actions:  map[chat.ActionName]chat.Handler{unseatAction: a.seated(a.unseat), refereesAction: a.seated(a.listReferees)},
				Examples: []string{"/referee list"}},
		},
	}
}

func (a *app) refereeByOption(remove bool) handler {
	return func(ctx context.Context, s *seat) (chat.Reply, error) {
		if !s.Place.OnServer() {
			return chat.Reply{}, chat.Refuse("Referees are named on servers. In a DM with me, you are the referee; a group DM has none.")
		}
		scope, err := s.managedScope()
		if err != nil {
			return chat.Reply{}, err
		}
		who := s.Values["who"].Who
		if who == (chat.Who{}) || int64(who.Role) == int64(s.Place.Server) {
			return chat.Reply{}, chat.Refuse("Pick a user or a role. With everyone as a referee, nothing would be secret.")
		}
		return a.changeReferee(ctx, s, store.RefereeChange{Referee: store.Referee{Scope: scope, Who: who}, Remove: remove})
	}
}

func (a *app) unseat(ctx context.Context, s *seat) (chat.Reply, error) {
	referee := store.Referee{Scope: chat.ChannelID(s.Action.Number(0)), Who: chat.Who{User: chat.UserID(s.Action.Number(1)), Role: chat.RoleID(s.Action.Number(2))}}
	if err := s.mustManage(referee.Scope); err != nil {
		return chat.Reply{}, err
	}
	return a.changeReferee(ctx, s, store.RefereeChange{Referee: referee, Remove: true})
}

// addMe also works for someone who has just lost the right to name referees,
// but only until the scope's referees next change, so that it is no back door.
func (a *app) addMe(ctx context.Context, s *seat) (chat.Reply, error) {
	scope := chat.ChannelID(s.Action.Number(0))
	if chat.UserID(s.Action.Number(1)) != s.User.ID {
		return chat.Reply{}, chat.Refuse("That button is for whoever made the change.")
	}
	if refusal := s.mustManage(scope); refusal != nil {
		offer, err := a.store.SeatOffer(ctx, s.Place.Server, scope)
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return chat.Reply{}, err
		}
		lostRole := offer.Role != 0 && !slices.Contains(s.User.Roles, offer.Role)
		if offer.User != s.User.ID || lostRole || !slices.Contains(s.inheritance(s.Place.Channel), scope) {
			return chat.Reply{}, refusal
		}
	}
	return a.changeReferee(ctx, s, store.RefereeChange{Referee: store.Referee{Scope: scope, Who: chat.Who{User: s.User.ID}}})
}

func (a *app) changeReferee(ctx context.Context, s *seat, change store.RefereeChange) (chat.Reply, error) {
	who, where := change.Who.Mention(), scopeName(change.Scope)
	message := chat.Message{To: chat.Public, Body: chat.Format("%s named %s a referee for %s.", s.User.Name, who, where)}
	after := append(slices.Clone(s.named), change.Referee)
	if change.Remove {
		message.Body = chat.Format("%s removed %s as a referee for %s.", s.User.Name, who, where)
		after = slices.DeleteFunc(after, func(named store.Referee) bool { return named == change.Referee })
	}
	if before := s.standingIn(change.Scope, s.named); before.referee && !s.standingIn(change.Scope, after).referee {
		message.Body += chat.Format("\n%s, you are no longer a referee for %s, and won't see hidden rolls there.", s.User.Name, where)
		message.Buttons = []chat.Button{{Label: "Add me too", Action: addMeAction.With(int64(change.Scope), int64(s.User.ID))}}
		if change.Scope != store.WholeServer && before.tier != store.ChannelManagers {
			change.Offer = store.SeatOffer{User: s.User.ID, Role: before.role}
		}
	}
	switch err := a.store.ChangeReferee(ctx, s.Place.Server, change); {
	case errors.Is(err, store.ErrTaken):
		return chat.Reply{}, chat.Refuse("%s is named for %s already.", who, where)
	case errors.Is(err, store.ErrNotFound):
		return chat.Reply{}, chat.Refuse("%s isn't named for %s. `/referee list` shows who is named where.", who, where)
	case errors.Is(err, store.ErrFull):
		return chat.Reply{}, chat.Refuse("At most %d can be named for %s. Name a role instead.", store.MaxReferees, where)
	default:
		return chat.Send(message), err
	}
}

func (a *app) listReferees(_ context.Context, s *seat) (chat.Reply, error) {
	const pageSize = 20
	message := chat.Message{Title: "Referees here"}
	switch {
	case s.Place.Kind == chat.BotDM:
		message.Body = "In a DM with me, you are the referee."
	case s.Place.Kind == chat.GroupDM:
		message.Body = "A group DM has no referee."
	case len(s.named) == 0:
		message.Body = "Nobody is named, so members with Manage Channels are the referees. Name one with `/referee add`."
	}
	slices.SortFunc(s.named, func(a, b store.Referee) int {
		return cmp.Or(cmp.Compare(b.Scope, a.Scope), cmp.Compare(a.Who.Role, b.Who.Role), cmp.Compare(a.Who.User, b.Who.User))
	})
	first := int(s.Action.Number(0))
	if first < 0 || first >= len(s.named) {
		first = 0
	}
	for i := first; i < min(first+pageSize, len(s.named)); i++ {
		referee := s.named[i]
		line := chat.Format("%d\\. %s, for %s", i+1, referee.Who.Mention(), scopeName(referee.Scope))
		if tierOf(referee) > s.tier {
			line += " (but not here, where others are named)"
		}
		message.Body = chat.Lines(message.Body, line)
		if s.mustManage(referee.Scope) == nil {
			action := unseatAction.With(int64(referee.Scope), int64(referee.Who.User), int64(referee.Who.Role))
			message.Buttons = append(message.Buttons, chat.Button{Label: fmt.Sprint("Remove ", i+1), Action: action})
		}
	}
	if first+pageSize < len(s.named) {
		message.Buttons = append(message.Buttons, chat.Button{Label: "More", Action: refereesAction.With(int64(first + pageSize))})
	}
	return chat.Send(message), nil
}
