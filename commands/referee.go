package commands

import (
	"context"
	"errors"
	"slices"

	"wingit/internal/access"
	"wingit/internal/chat"
	"wingit/internal/roll"
	"wingit/internal/store"
)

// formerReferee is a user who has just lost their place as a referee of a scope.
type formerReferee struct {
	Scope chat.ChannelID
	User  chat.UserID
}

const addMeButton chat.Action[formerReferee] = "referee-me"

func (a *app) refereeCommand() chat.Command {
	options := []chat.Option{{Name: "who", Summary: "A user or a role", Kind: chat.WhoOption, Required: true}, access.ScopeOption()}
	return chat.Command{
		Name:    "referee",
		Summary: "Name who sees hidden rolls",
		Sample: chat.Sample{
			Typed: "/referee list",
			Reply: "Nobody is named, so members with Manage Channels are the referees. Name one with `/referee add`.",
		},
		Guide: "A channel's referees are the users and roles named for it. A thread has those of its parent channel too. " +
			"If nobody is named there, the referees are those named for the server. If nobody is named at all, they are the members with the Manage Channels permission.\n" +
			"Once a referee is named, being an administrator does not let anyone see a hidden roll.",
		Subcommands: []chat.Command{{
			Name: "add", Summary: "Name a referee",
			Examples: []string{"/referee add who:@Ann"},
			Options:  options, Run: chat.WithOptions(a.addReferee),
			Actions: []chat.ActionHandler{addMeButton.HandledBy(a.addMe)},
		}, {
			Name: "remove", Summary: "Remove a referee",
			Examples: []string{"/referee remove who:@Ann scope:server"},
			Options:  options, Run: chat.WithOptions(a.removeReferee),
		}, a.refereeListCommand()},
	}
}

type refereeOptions struct {
	Who chat.Who `option:"who"`
	scopeOption
}

// referee gives whom the options name, if the user may add or remove them.
func (o refereeOptions) referee(standing *access.Standing) (store.Referee, error) {
	if !standing.Place.OnServer() {
		return store.Referee{}, chat.Forbid("Referees are named on servers. In a DM with me, you are the referee; a group DM has none.")
	}
	scope, err := standing.ManagedScope(o.Scope)
	if err != nil {
		return store.Referee{}, err
	}
	everyone := chat.RoleID(standing.Place.Server) // Discord gives this role the server's own ID.
	if o.Who == (chat.Who{}) || o.Who.Role == everyone {
		return store.Referee{}, chat.Refuse("Pick a user or a role. With everyone as a referee, nothing would be secret.")
	}
	return store.Referee{Scope: scope, Who: o.Who}, nil
}

func (a *app) addReferee(ctx context.Context, _ *chat.Request, options refereeOptions) (chat.Reply, error) {
	referee, err := options.referee(access.From(ctx))
	if err != nil {
		return chat.Reply{}, err
	}
	return a.changeReferee(ctx, store.ChangeReferee{Referee: referee})
}

func (a *app) removeReferee(ctx context.Context, _ *chat.Request, options refereeOptions) (chat.Reply, error) {
	referee, err := options.referee(access.From(ctx))
	if err != nil {
		return chat.Reply{}, err
	}
	return a.changeReferee(ctx, store.ChangeReferee{Referee: referee, Remove: true})
}

// addMe also works for someone who has just lost the right to name referees.
// That lasts only until the scope's referees next change, so that it is no back door.
func (a *app) addMe(ctx context.Context, r *chat.Request, former formerReferee) (chat.Reply, error) {
	if former.User != r.User.ID {
		return chat.Reply{}, chat.Refuse("That button is for whoever made the change.")
	}
	if refusal := access.From(ctx).RequireToManage(former.Scope); refusal != nil {
		offer, err := a.store.ReturnOffer(ctx, r.Place.Server, former.Scope)
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return chat.Reply{}, err
		}
		lostRole := offer.Role != 0 && !slices.Contains(r.User.Roles, offer.Role)
		if offer.User != r.User.ID || lostRole || !slices.Contains(r.Place.Scopes(), former.Scope) {
			return chat.Reply{}, refusal
		}
	}
	return a.changeReferee(ctx, store.ChangeReferee{Referee: store.Referee{Scope: former.Scope, Who: chat.Who{User: r.User.ID}}})
}

// changeReferee makes and announces a change that the user has a right to. If
// it costs them their own place as a referee, it offers them the way back.
func (a *app) changeReferee(ctx context.Context, change store.ChangeReferee) (chat.Reply, error) {
	standing := access.From(ctx)
	user, who, where := standing.User, change.Who.Mention(), access.ScopeName(change.Scope)
	before, after := ranksAround(standing, change)
	losesPlace := before.Referee && !after.Referee
	if losesPlace && change.Scope != chat.WholeServer && before.Tier != roll.ChannelManagers {
		change.Offer = store.ReturnOffer{User: user.ID, Role: before.Role}
	}
	change.Server = standing.Place.Server
	err := a.store.Apply(ctx, standing.ID, change)
	switch {
	case errors.Is(err, store.ErrTaken):
		return chat.Reply{}, chat.Refuse("%s is named for %s already.", who, where)
	case errors.Is(err, store.ErrNotFound):
		return chat.Reply{}, chat.Refuse("%s isn't named for %s. `/referee list` shows who is named where.", who, where)
	case errors.Is(err, store.ErrFull):
		return chat.Reply{}, chat.Refuse("At most %d can be named for %s. Name a role instead.", store.MaxReferees, where)
	case err != nil:
		return chat.Reply{}, err
	}
	message := chat.Message{To: chat.Public, Body: chat.Format("%s named %s a referee for %s.", user.Name, who, where)}
	if change.Remove {
		message.Body = chat.Format("%s removed %s as a referee for %s.", user.Name, who, where)
	}
	if losesPlace {
		message.Body += chat.Format("\n%s, you are no longer a referee for %s, and won't see hidden rolls there.", user.Name, where)
		message.Buttons = []chat.Button{addMeButton.Button("Add me too", formerReferee{change.Scope, user.ID})}
	}
	return chat.Send(message), nil
}

// ranksAround gives the user's rank before a change and after it. It gives the
// same if an earlier delivery of the interaction has made the change already.
func ranksAround(standing *access.Standing, change store.ChangeReferee) (before, after access.Rank) {
	others := slices.DeleteFunc(slices.Clone(standing.Named), func(named store.Referee) bool { return named == change.Referee })
	without := standing.RankIn(change.Scope, others)
	with := standing.RankIn(change.Scope, append(others, change.Referee))
	if change.Remove {
		return with, without
	}
	return without, with
}
