package commands

import (
	"context"
	"slices"

	"wingit/internal/chat"
	"wingit/internal/store"
)

// seat is a request, with the settings and referees in force where and when it was made.
type seat struct {
	*chat.Request
	standing
	settings []store.Setting
	named    []store.Referee
}

// standing is whether a user is a referee, and by what right.
type standing struct {
	referee bool
	tier    store.Tier
	role    chat.RoleID // that makes them one, if a role does
}

type handler func(context.Context, *seat) (chat.Reply, error)

func (a *app) seated(handle handler) chat.Handler {
	return func(ctx context.Context, r *chat.Request) (chat.Reply, error) {
		s, err := a.seat(ctx, r)
		if err != nil {
			return chat.Reply{}, err
		}
		return handle(ctx, s)
	}
}

func (a *app) seat(ctx context.Context, r *chat.Request) (*seat, error) {
	settings, named, err := a.store.Setup(ctx, r.Place)
	if err != nil {
		return nil, chat.Explain(err, "I can't reach my database, so nothing was rolled or changed. Please try again.")
	}
	s := &seat{Request: r, settings: settings, named: named}
	s.standing = s.standingIn(r.Place.Channel, named)
	return s, nil
}

// inheritance lists the scopes that apply in scope, nearest first.
func (s *seat) inheritance(scope chat.ChannelID) []chat.ChannelID {
	scopes := []chat.ChannelID{s.Place.Channel, s.Place.Parent, store.WholeServer}
	if s.Place.Kind != chat.Thread {
		scopes = slices.Delete(scopes, 1, 2)
	}
	return scopes[slices.Index(scopes, scope):]
}

// standingIn finds the user's standing in this channel, its parent or the server.
func (s *seat) standingIn(scope chat.ChannelID, named []store.Referee) standing {
	if !s.Place.OnServer() {
		return standing{referee: s.Place.Kind == chat.BotDM, tier: store.NamedForChannel}
	}
	found := standing{referee: s.User.ManagesChannel, tier: store.ChannelManagers}
	for _, referee := range named {
		if !slices.Contains(s.inheritance(scope), referee.Scope) {
			continue
		}
		if tier := tierOf(referee); tier < found.tier {
			found = standing{tier: tier}
		} else if tier > found.tier {
			continue
		}
		if referee.Who.User == s.User.ID {
			found.referee, found.role = true, 0
		} else if !found.referee && slices.Contains(s.User.Roles, referee.Who.Role) {
			found.referee, found.role = true, referee.Who.Role
		}
	}
	return found
}

func tierOf(referee store.Referee) store.Tier {
	if referee.Scope == store.WholeServer {
		return store.NamedForServer
	}
	return store.NamedForChannel
}

func (s *seat) mustBeReferee(to chat.Markdown) error {
	switch {
	case s.referee:
		return nil
	case s.Place.Kind == chat.GroupDM:
		return chat.Refuse("Only a referee can %s, and a group DM has none.", to)
	default:
		return chat.Refuse("Only a referee can %s. `/referee list` shows who they are.", to)
	}
}

func scopeOption() chat.Option {
	return chat.Option{Name: "scope", Summary: "Where: here (the default), this thread's parent channel, or the server", Choices: []string{"here", "parent", "server"}}
}

// scope reads the scope option.
func (s *seat) scope() (chat.ChannelID, error) {
	switch s.Text("scope") {
	case "parent":
		if s.Place.Kind != chat.Thread {
			return 0, chat.Refuse("`scope:parent` works only in a thread. Leave it out to change this channel.")
		}
		return s.Place.Parent, nil
	case "server":
		if !s.Place.OnServer() {
			return 0, chat.Refuse("A DM has no server. Leave `scope` out.")
		}
		return store.WholeServer, nil
	default:
		return s.Place.Channel, nil
	}
}

// mustManage guards a scope's settings and referees. A thread's referee has no say over its parent.
func (s *seat) mustManage(scope chat.ChannelID) error {
	switch {
	case s.Place.Kind == chat.GroupDM:
		return chat.Refuse("A group DM has no referee, so its settings can't be changed.")
	case !slices.Contains(s.inheritance(s.Place.Channel), scope):
		return chat.Refuse("That belongs to another channel.")
	case scope == store.WholeServer && !s.User.ManagesServer:
		return chat.Refuse("Changing the whole server needs Manage Server.")
	case scope != store.WholeServer && !s.User.ManagesChannel && !s.standingIn(scope, s.named).referee:
		return chat.Refuse("Only a referee of %s, or a member with Manage Channels, can change it.", scopeName(scope))
	}
	return nil
}

func (s *seat) managedScope() (chat.ChannelID, error) {
	scope, err := s.scope()
	if err != nil {
		return 0, err
	}
	return scope, s.mustManage(scope)
}

func scopeName(scope chat.ChannelID) chat.Markdown {
	if scope == store.WholeServer {
		return "the server"
	}
	return scope.Mention()
}
